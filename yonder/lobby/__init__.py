"""Finding a game: seeks, following, and who is online."""
