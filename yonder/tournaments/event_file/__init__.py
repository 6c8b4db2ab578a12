"""A finished event or season as one file that anyone can check. docs/event-file.md describes it."""
