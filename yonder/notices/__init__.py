"""Telling members what waits for them, in the page and by mail."""
