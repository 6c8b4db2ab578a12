"""The service: pages, API, sockets and workers, and the command that runs them."""
