"""The Web Push protocol: encryption (RFC 8291) and the club's signature (RFC 8292).

Its libraries take memory, so they are imported only when a club first needs them.
"""

import time
from base64 import b64decode, urlsafe_b64encode
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

import orjson
from django.conf import settings
from django.utils.crypto import salted_hmac

from records.match.refusal import Refusal
from yonder.web import outbound

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

TIMEOUT = 10  # seconds
SIGNATURE_LASTS = 12 * 60 * 60
POINT_BYTES, SECRET_BYTES = 65, 16
CURVE_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551  # of P-256


class PushSubscription(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str


class PushMessage(NamedTuple):
    content: Mapping[str, object]
    topic: str  # while a device is off, its push service keeps only the latest of each
    seconds: int  # for which it is worth keeping


def _private_key() -> "EllipticCurvePrivateKey":
    """It follows from the secret key, which all of a club's machines share, and which its backups hold."""
    from cryptography.hazmat.primitives.asymmetric import ec

    number = int.from_bytes(salted_hmac("web push", "VAPID", algorithm="sha512").digest())
    return ec.derive_private_key(number % (CURVE_ORDER - 1) + 1, ec.SECP256R1())


def public_key() -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def _decoded(text: str) -> bytes:
    """Empty if it is not base64."""
    text = text.rstrip("=")
    try:
        return b64decode(text + "=" * (-len(text) % 4), b"-_", validate=True)
    except ValueError:
        return b""


def check_keys(subscription: PushSubscription) -> None:
    if not _is_on_the_curve(_decoded(subscription.p256dh)):
        raise Refusal(
            "bad_request", "It must be an uncompressed point of P-256, in base64url.", field="keys.p256dh"
        )
    if len(_decoded(subscription.auth)) != SECRET_BYTES:
        raise Refusal("bad_request", "It must be 16 bytes, in base64url.", field="keys.auth")


def _is_on_the_curve(point: bytes) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return len(point) == POINT_BYTES


def send(subscription: PushSubscription, message: PushMessage, is_trusted: bool) -> outbound.PostResult:
    """It does not use the database, so any thread can call it."""
    import http_ece
    from cryptography.hazmat.primitives.asymmetric import ec
    from py_vapid import Vapid02, VapidException

    try:
        signature = Vapid02(_private_key()).sign(_claims(subscription.endpoint))
    except VapidException as error:
        return outbound.PostResult(None, f"The push cannot be signed: {error}")
    body = http_ece.encrypt(
        orjson.dumps(message.content),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=_decoded(subscription.p256dh),
        auth_secret=_decoded(subscription.auth),
    )
    headers = signature | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(message.seconds),
        "Topic": salted_hmac("push topic", message.topic, algorithm="sha256").hexdigest()[:32],
        "Urgency": "high",  # or a phone that sleeps is told only when it next wakes
    }
    return outbound.post(subscription.endpoint, body, headers, is_trusted, TIMEOUT)


def _claims(endpoint: str) -> dict[str, object]:
    """The audience is the push service's origin, and the subject tells it who is sending."""
    parts, club = urlsplit(endpoint), urlsplit(settings.CLUB_URL).hostname or ""
    origin = f"{parts.scheme}://{parts.netloc.lower()}".removesuffix(f":{outbound.PORTS[parts.scheme]}")
    return {
        "aud": origin,
        "sub": f"https://{club if '.' in club else 'localhost'}",
        "exp": int(time.time()) + SIGNATURE_LASTS,
    }
