"""The lobby, each game's pages, and the match page."""
