"""What the pages and the API of every app share: errors, limits, headers and JSON."""
