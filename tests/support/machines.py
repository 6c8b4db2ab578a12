"""What the state machines of tournaments and leagues share."""

import logging
from collections import Counter
from contextlib import contextmanager

from rest_framework.test import APIClient

DONE = Counter()  # how often each route has succeeded
CLIENT = APIClient(SERVER_NAME="localhost")  # only one, as each takes long to set up

logging.disable(logging.WARNING)  # each refusal, and all news that no server is there to take


class Caller:
    """Acts through the API, in process. A subclass has `users`, `route`, `rng` and `steps`."""

    def client(self, by="boss"):
        CLIENT.force_authenticate(self.users[by])
        return CLIENT

    def call(self, method, route, by="boss", **body):
        send = getattr(self.client(by), method)
        reply = send(f"/api/v1/{route}", body, format=None if method == "get" else "json")
        assert reply.status_code < 500, reply.content
        if method != "get":
            self.steps.append(f"{by}: {method} {route} {body} -> {reply.status_code}")
            name = next(part for part in reversed(route.split("/")) if part and not part.isdecimal())
            DONE[name if method == "post" else f"{method} {name}"] += reply.status_code < 300
        return reply

    def get(self, route):
        return self.call("get", route).json()

    def post(self, route, by="boss", **body):
        return self.call("post", self.route + route, by, **body)

    def export(self, route, form):
        return self.call("get", f"{route}export/", **{"as": form}).content.decode("utf-8-sig")

    def pick(self, things):
        return self.rng.choice([*things] or [None])

    @contextmanager
    def telling_steps(self, seed):
        try:
            yield
        except Exception as error:
            error.add_note(f"Seed {seed}, after:\n" + "\n".join(self.steps))
            raise


def has_scored_in_play(name, pairings):
    played = (one for one in pairings if one["result"] and one["result"]["kind"] == "played")
    return any(dict(zip(one["players"], one["result"]["points"], strict=True)).get(name) for one in played)
