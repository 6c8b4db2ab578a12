"""The routes for tournaments."""
