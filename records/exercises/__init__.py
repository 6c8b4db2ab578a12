"""Exercises: how one is read from a chapter's tree, and how a try is judged. It is pure."""
