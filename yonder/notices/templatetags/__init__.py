"""The bell, for the frame of every page."""
