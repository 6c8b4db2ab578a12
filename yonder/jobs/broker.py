"""Celery's way to Redis, with the same connection arguments as every other client.

Left to read the URL itself, kombu checks no certificate, and takes other options than redis-py does.
"""

from typing import Any

from django.conf import settings
from kombu.transport import redis


class Channel(redis.Channel):
    def _connparams(self, asynchronous: bool = False) -> dict[str, Any]:
        wanted = dict(settings.REDIS_CONNECTION)
        self.connection_class = wanted.pop("connection_class", redis.Channel.connection_class)
        arguments: dict[str, Any] = super()._connparams(asynchronous)  # type: ignore[misc]
        if "path" in wanted:
            for name in "host", "port", "socket_keepalive", "socket_keepalive_options":
                del arguments[name]
        return arguments | wanted


class Transport(redis.Transport):
    Channel = Channel
