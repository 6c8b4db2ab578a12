"""The lobby, the match page, the match API, live sockets and the bots' tasks."""
