"""Leagues: seasons of divisions, each of which is a tournament."""
