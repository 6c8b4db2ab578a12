"""The one reading of REDIS_URL. It is redis-py's, and yonder/jobs/broker.py makes Celery follow it."""

import re
from typing import Any
from urllib.parse import parse_qs, urlsplit

from django.core.exceptions import ImproperlyConfigured
from redis.connection import parse_url

from yonder.local.errors import ESCAPE

# Those that suit every client. Others, such as `decode_responses`, would break some of them.
OPTIONS = {
    "client_name",
    "db",
    "health_check_interval",
    "password",
    "protocol",
    "retry_on_timeout",
    "socket_connect_timeout",
    "socket_timeout",
    "username",
}
TCP_OPTIONS = OPTIONS | {"socket_keepalive"}
TLS_OPTIONS = TCP_OPTIONS | {
    "ssl_ca_certs",
    "ssl_ca_path",
    "ssl_cert_reqs",
    "ssl_certfile",
    "ssl_check_hostname",
    "ssl_ciphers",
    "ssl_keyfile",
    "ssl_min_version",
    "ssl_password",
}
OPTIONS_BY_SCHEME = {"unix": OPTIONS, "redis": TCP_OPTIONS, "rediss": TLS_OPTIONS}
MALFORMED = f"REDIS_URL must look like redis://:password@host:6379/0. {ESCAPE}"


def read(url: str) -> dict[str, Any]:
    """The arguments of a connection pool. No refusal quotes the URL, any part of which can be a password."""
    try:
        parts, arguments = urlsplit(url), dict(parse_url(url))  # type: ignore[no-untyped-call]
    except ValueError:
        raise ImproperlyConfigured(MALFORMED) from None
    path = r"/.+" if parts.scheme == "unix" else r"/?\d*/?"
    if parts.fragment or not re.fullmatch(path, parts.path):
        raise ImproperlyConfigured(MALFORMED)
    if parse_qs(parts.query).keys() - (known := OPTIONS_BY_SCHEME[parts.scheme]):
        raise ImproperlyConfigured(
            f"REDIS_URL has an option that Yonder does not take. With {parts.scheme}://, it takes "
            f"{', '.join(sorted(known))}."
        )
    if arguments.get("protocol", 2) not in (2, 3):
        raise ImproperlyConfigured("The protocol in REDIS_URL must be 2 or 3.")
    return arguments
