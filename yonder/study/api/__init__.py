"""The routes for replays, notes, studies and files."""
