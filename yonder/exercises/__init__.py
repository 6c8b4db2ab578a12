"""Solving exercises, and training on one's own mistakes."""
