"""What runs on a process's event loop: matches in play, sockets, news and housekeeping. It knows no app."""
