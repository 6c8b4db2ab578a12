"""The league routes of the API."""
