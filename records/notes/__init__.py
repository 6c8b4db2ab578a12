"""Comments and variations. They hang on a log, and never touch it."""
