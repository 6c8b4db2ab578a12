"""The log of every match, and what is read from it."""
