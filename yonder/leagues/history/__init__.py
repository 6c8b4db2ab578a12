"""Seasons that were played elsewhere: what a file of them would change, and the file that holds them."""
