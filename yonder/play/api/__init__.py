"""The match routes of /api/v1/."""
