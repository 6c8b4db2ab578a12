class IllegalMove(ValueError):
    """The message says why, in a player's words."""
