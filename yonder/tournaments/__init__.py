"""Tournaments. Entries, pairings and decisions are stored; results and standings follow from them."""
