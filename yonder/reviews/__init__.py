"""Engine help: reviews of finished matches, the best move in a position, and hints against a bot."""
