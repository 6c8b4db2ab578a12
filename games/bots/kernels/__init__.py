"""Alpha-beta over a game's kernel (`games.core.kernel`): as machine code if that is ready, else as Python."""
