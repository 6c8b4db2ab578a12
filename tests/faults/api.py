"""Requests to whichever web process answers, sent again as a person would after "Try again"."""

import asyncio
from collections import Counter
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

import httpx


class Surprise(Exception):
    """The club has answered, or failed to, in a way that no fault explains."""


class Answer(NamedTuple):
    status: int
    body: Any
    is_repeat: bool  # so an earlier try may have been stored


class Api:
    def __init__(self, cluster):
        self.webs, self.turns = cluster.webs, count()
        self.headers = {member.name: member.headers for member in cluster.members}
        self.open_writes = Counter()  # by web process and member
        fresh = httpx.Limits(max_keepalive_connections=0)
        self.http = httpx.AsyncClient(timeout=30, limits=fresh, trust_env=False, verify=False)

    async def send(self, web, name, request, body=None):
        method, route = request.split()
        address = f"{self.webs[web].url}/api/v1/{route}"
        self.open_writes[web, name] += method != "GET"
        try:
            return await self.http.request(method, address, json=body, headers=self.headers[name])
        finally:
            self.open_writes[web, name] -= method != "GET"

    async def try_once(self, name, request, body=None, refusals=()):
        """None if there was no answer, or only "Try again"."""
        with suppress(httpx.TransportError):
            reply = await self.send(next(self.turns) % len(self.webs), name, request, body)
            if reply.is_success or reply.status_code in refusals:
                return Answer(reply.status_code, reply.json() if reply.content else None, is_repeat=False)
            if reply.status_code != 503:
                raise Surprise(f"{name}'s {request} {body} got a {reply.status_code}: {reply.text}")
        return None

    async def insist(self, name, request, body=None, refusals=()):
        """`refusals` are the statuses that the caller is ready for."""
        tries = 0
        while not (answer := await self.try_once(name, request, body, refusals)):
            tries += 1
            await asyncio.sleep(0 if tries % 2 else 0.3)
        return answer._replace(is_repeat=tries > 0)

    async def read(self, name, route):
        return (await self.insist(name, f"GET {route}")).body
