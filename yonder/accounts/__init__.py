"""Members, guests, passwords and API tokens."""
