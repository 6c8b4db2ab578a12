"""Telling members what waits for them, in the page, by mail and by push."""
