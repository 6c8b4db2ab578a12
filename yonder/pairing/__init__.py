"""Pairing systems, standings and their files, as pure functions over a crosstable. Needs no Django."""
