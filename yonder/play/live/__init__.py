"""All that runs on a process's event loop: sockets, the news between processes, and timers."""
