"""A match as a fold over its events. Pure: no database, no clock and no randomness of its own."""
