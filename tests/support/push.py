"""A push service on loopback, with the browsers behind it.

It decrypts and verifies by the RFCs, and not with the libraries that the club uses.
"""

import json
import os
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encoded(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(text + "==")


def point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Phone:
    """One subscription. `answer` gives the push service's status, and may take its time."""

    def __init__(self, origin, club_key=None):
        self.origin, self.path, self.club_key = origin, f"/push/{os.urandom(8).hex()}", club_key
        self.key, self.secret = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.posts, self.answer = [], lambda: 201

    @property
    def subscription(self):
        keys = {"p256dh": encoded(self.public), "auth": encoded(self.secret)}
        return {"endpoint": self.origin + self.path, "keys": keys}

    def pushes(self):
        for headers, _ in self.posts:
            self._verify(headers)
        return [self._decrypt(body) for _, body in self.posts]

    def kinds(self):
        return [push["kind"] for push in self.pushes()]

    def _verify(self, headers):
        signed, signature, key = re.fullmatch(
            r"vapid t=(.+)\.(.+), ?k=(.+)", headers["Authorization"]
        ).groups()
        assert key == self.club_key
        r, s = (int.from_bytes(decoded(signature)[start : start + 32]) for start in (0, 32))
        point(decoded(key)).verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
        head, claims = (json.loads(decoded(part)) for part in signed.split("."))
        assert (head["alg"], claims["aud"], claims["sub"][:8]) == ("ES256", self.origin, "https://")
        assert claims["exp"] <= time.time() + 24 * 3600
        assert (headers["Content-Encoding"], int(headers["TTL"]) > 0) == ("aes128gcm", True)

    def _decrypt(self, body):
        assert len(body) <= 4096
        salt, sender, record = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), point(sender))
        material = HKDF(SHA256(), 32, self.secret, b"WebPush: info\0" + self.public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        plain = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert plain[-1] == 2
        return json.loads(plain[:-1])


@contextmanager
def push_service():
    """Yields a function that makes a Phone. A redirect of its leads to the same address again."""
    phones = {}

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            phone = phones[self.path]
            phone.posts.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(phone.answer())
            self.send_header("Location", self.path)
            self.end_headers()

        def log_message(self, *_):
            pass

    def new_phone(club_key=None):
        phone = Phone(f"http://127.0.0.1:{server.server_port}", club_key)
        phones[phone.path] = phone
        return phone

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False) as server:
        server.request_queue_size = 64
        server.server_bind()
        server.server_activate()
        Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield new_phone
        finally:
            server.shutdown()
