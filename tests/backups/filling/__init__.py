"""Fills the club that is pinned, through its pages and its API."""
