"""A webhook's receiver on loopback."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread


@contextmanager
def receiving(failures=0, before_reply=lambda: None):
    """Yields its address, and the path, headers and body of each post. It fails the first few."""
    posts = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append((self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
            before_reply()
            self.send_response(204 if posts[failures:] else 500)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/results?key=1", posts
        finally:
            server.shutdown()
