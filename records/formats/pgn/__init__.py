"""PGN and BPGN, for any game that has a scoresheet."""
