"""The files in which matches are exchanged."""
