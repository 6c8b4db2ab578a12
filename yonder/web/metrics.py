"""Each process counts in its own memory, and leaves a copy in Redis, so that any one can report for all."""

import os
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, cast

import orjson
from django.conf import settings
from kombu.transport.redis import PRIORITY_STEPS, Channel
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, Metric, ProcessCollector
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from yonder.celery import BOTS, JOBS, WORDS
from yonder.web.middleware import Application

SHARE_EVERY, FORGOTTEN_AFTER = 5, 20  # seconds
BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

own = CollectorRegistry()
MOVES = Counter("yonder_moves", "Moves that were stored.", registry=own)
MOVE_SECONDS = Histogram(
    "yonder_move_seconds", "From taking up a move to its commit.", buckets=BUCKETS, registry=own
)
SOCKETS = Gauge("yonder_sockets", "Open WebSockets.", registry=own)
ProcessCollector(registry=own)

_sharing = threading.Lock()  # or an older copy could land on a newer, and a counter would fall


def count_move(seconds: float) -> None:
    MOVES.inc()
    MOVE_SECONDS.observe(seconds)


def counting_sockets(application: Application) -> Application:
    async def counted(scope: Any, receive: Any, send: Any) -> None:
        with SOCKETS.track_inprogress():
            await application(scope, receive, send)

    return counted


def keep_sharing() -> None:
    def loop() -> None:
        while True:
            time.sleep(SHARE_EVERY)
            with suppress(RedisError):  # `yonder_redis_up` says so
                _share()

    threading.Thread(target=loop, name="metrics", daemon=True).start()


class WholeClub(Collector):
    def collect(self) -> Iterator[Metric]:
        try:
            _share()
            copies, queues = _all_copies(), [_queue_depths()]
        except RedisError:
            copies, queues = {_process(): _copy()}, []
        yield GaugeMetricFamily("yonder_redis_up", "Without Redis, this process reports alone.", len(queues))
        yield from queues
        families: dict[str, Metric] = {}
        for process, copy in copies.items():
            for name, meaning, kind, samples in orjson.loads(copy):
                family = families.setdefault(name, Metric(name, meaning, kind))
                for sample, labels, value in samples:
                    family.add_sample(sample, labels | {"process": process}, value)
        yield from families.values()


@cache
def _redis() -> Redis:
    return Redis.from_url(
        settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 1)
    )


def _key(process: str = "") -> str:
    return f"{settings.REDIS_PREFIX}metrics:{process}"


def _process() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def _copy() -> bytes:
    def samples(family: Metric) -> list[tuple[Any, ...]]:
        return [sample[:3] for sample in family.samples if not sample.name.endswith("_created")]

    return orjson.dumps([(one.name, one.documentation, one.type, samples(one)) for one in own.collect()])


def _share() -> None:
    with _sharing, _redis().pipeline() as batch:
        batch.set(_key(_process()), _copy(), ex=FORGOTTEN_AFTER)
        batch.zadd(_key(), {_process(): time.time()})
        batch.zremrangebyscore(_key(), 0, time.time() - FORGOTTEN_AFTER)
        batch.execute()


def _all_copies() -> dict[str, bytes]:
    processes = sorted(name.decode() for name in cast(list[bytes], _redis().zrange(_key(), 0, -1)))
    copies = cast(list[bytes | None], _redis().mget(map(_key, processes)))
    return {process: copy for process, copy in zip(processes, copies, strict=True) if copy}


def _queue_depths() -> Metric:
    """Celery keeps a list for each priority of a queue."""
    depths = GaugeMetricFamily("yonder_queue_depth", "Tasks that no worker has taken yet.", labels=["queue"])
    for queue in BOTS, WORDS, JOBS:
        lists = [f"{queue}{Channel.sep}{step}" if step else queue for step in PRIORITY_STEPS]
        lengths = [_redis().llen(settings.REDIS_PREFIX + name) for name in lists]
        depths.add_metric([queue], sum(lengths))
    return depths
