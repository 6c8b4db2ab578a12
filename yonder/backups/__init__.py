"""`yonder backup` and `yonder restore`. docs/record.md describes the file."""
