"""The viewer, and the pages that lead to it."""
