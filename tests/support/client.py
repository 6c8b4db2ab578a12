import json
import re
import time
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

PASSWORD = "a long enough phrase"


class Client:
    """Someone at the API with a token, or at the pages with cookies."""

    transports = {}  # by address, of the clubs that run in this process
    hooks = {"response": []}

    def __init__(self, url, name=None, token=None):
        self.url, self.name, self.token = url, name, token
        self.headers = {"Authorization": f"Token {token}"} if token else {}
        fresh = httpx.Limits(max_keepalive_connections=0)  # so that a restart of the club breaks nothing
        self.http = httpx.Client(
            base_url=url,
            headers=self.headers,
            timeout=30,
            limits=fresh,
            trust_env=False,
            verify=False,
            transport=self.transports.get(url),
            event_hooks=self.hooks,
        )

    def at(self, club):
        return Client(club.url, self.name, self.token)

    def get(self, route, **query):
        return self.http.get(f"/api/v1/{route}", params=query)

    def post(self, route, **body):
        return self.http.post(f"/api/v1/{route}", json=body)

    def patch(self, route, **body):
        return self.http.patch(f"/api/v1/{route}", json=body)

    def put(self, route, **body):
        return self.http.put(f"/api/v1/{route}", json=body)

    def delete(self, route):
        return self.http.delete(f"/api/v1/{route}")

    def note(self, match, chapter="", **fields):
        made = self.post(f"matches/{match}/notes/?chapter={chapter}", **fields)
        assert made.status_code == 201, made.text
        return made.json()

    def notes(self, match, **query):
        return self.get(f"matches/{match}/notes/", **query).json()["results"]

    def start_import(self, content, **fields):
        return self.http.post("/api/v1/imports/", files={"file": ("games", content)}, data=fields)

    def imported(self, content, **fields):
        """The job, once it has ended."""
        started = self.start_import(content, **fields)
        assert started.status_code == 202, started.text
        return self.end_of(started.json()["id"])

    def end_of(self, job):
        for number in range(300):
            if (found := self.get(f"imports/{job}/").json())["status"] != "running":
                return found
            time.sleep(min(0.05 + number / 50, 0.4))  # asking takes time from the import
        raise AssertionError(f"still running: {found}")

    def create(self, *others, game="drop-four", **terms):
        """This client takes seat 0. The others are clients, who join, or seats as the API has them."""
        seats = [{"user": seat.name} if isinstance(seat, Client) else seat for seat in (self, *others)]
        made = self.post("matches/", game=game, seats=seats, **terms)
        assert made.status_code == 201, made.text
        match = made.json()["id"]
        for other in others:
            if isinstance(other, Client):
                assert other.post(f"matches/{match}/join/").status_code == 200
        return match

    def state(self, match, **query):
        reply = self.get(f"matches/{match}/", **query)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def events(self, match, **query):
        return self.get(f"matches/{match}/events/", **query).json()["results"]

    def move(self, match, move, **fields):
        return self.post(f"matches/{match}/moves/", move=move, **fields)

    def act(self, match, action, **fields):
        return self.post(f"matches/{match}/actions/", action=action, **fields)

    def socket(self, match, query="", **headers):
        return self.socket_at(f"matches/{match}/{query}", **headers)

    @contextmanager
    def socket_at(self, path, **headers):
        address = f"{self.url.replace('http', 'ws')}/ws/{path}"
        with connect(address, additional_headers=self.headers | headers, proxy=None) as connection:
            yield Socket(connection)

    def submit(self, page, to=None, **fields):
        """Posts a form as a browser would, and follows the redirect."""
        shown = self.http.get(page, follow_redirects=True)
        csrf = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', shown.text)[1]
        return self.http.post(
            to or shown.url, data={"csrfmiddlewaretoken": csrf} | fields, follow_redirects=True
        )

    def sign_up(self, name, page="/accounts/signup/", **fields):
        self.name = name
        return self.submit(page, **{"username": name, "password": PASSWORD} | fields)

    def log_in(self, name, password=PASSWORD):
        return self.submit("/accounts/login/", username=name, password=password)


class Socket:
    def __init__(self, connection):
        self.connection, self.frames = connection, []

    def send(self, **frame):
        self.connection.send(json.dumps(frame))

    def wait_for(self, wanted, seconds=20):
        """The next frame of a type, or for which a function is true."""
        while True:
            self.frames.append(frame := json.loads(self.connection.recv(seconds)))
            if wanted(frame) if callable(wanted) else frame["type"] == wanted:
                return frame

    def answer(self):
        return self.wait_for(lambda frame: frame["type"] in ("ack", "error"))

    def state_when(self, check):
        return self.wait_for(lambda frame: "state" in frame and check(frame["state"]))["state"]

    @property
    def seqs(self):
        return [frame["event"]["seq"] for frame in self.frames if frame["type"] == "event"]


def refusal(reply):
    assert reply.json().keys() == {"code", "detail"}
    return reply.status_code, reply.json()["code"]
