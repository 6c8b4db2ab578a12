"""The routes for reviews and advice."""
