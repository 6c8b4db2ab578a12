"""`yonder backup` and `yonder restore`. docs/backups.md describes the file."""
