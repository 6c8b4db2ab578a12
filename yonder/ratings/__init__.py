"""Ratings, profiles and leaderboards. All of it can be rebuilt."""
