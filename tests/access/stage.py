"""A club with one person in each role, and a thin client that sends exactly what it is given."""

import http.client
import json
import re
import socket
import subprocess
from contextlib import closing, contextmanager
from itertools import count
from typing import NamedTuple
from urllib.parse import urlencode

from urllib3 import encode_multipart_formdata
from websockets.sync.client import connect

from tests.support.club import Club

CSRF = "c" * 32
METRICS_TOKEN = "for-the-scraper-alone"
CAST = {
    "guest": {"is_guest": True},
    "stranger": {},
    "player": {},
    "rival": {"is_organiser": True},
    "suspended": {"is_organiser": True},
    "helper": {},
    "owner": {"is_organiser": True},
    "admin": {"is_staff": True, "is_superuser": True},
    "north": {},
    "south": {},
}


class File(NamedTuple):
    content: bytes


class Reply(NamedTuple):
    status: int
    text: str
    leads_to: str
    cookies: dict

    def json(self):
        return json.loads(self.text)


class Caller(NamedTuple):
    """Keeps no cookie that it is sent, so a visitor stays one."""

    stage: "Stage"
    name: str = "visitor"
    id: int | None = None
    session: str | None = None
    token: str | None = None

    def headers(self):
        cookies = f"csrftoken={CSRF}" + f"; sessionid={self.session}" * bool(self.session)
        token = {"Authorization": f"Token {self.token}"} if self.token else {}
        return {"Cookie": cookies, "X-CSRFToken": CSRF, "Origin": self.stage.club.url} | token

    def send(self, method, path, body=None, **headers):
        """The body goes as JSON to the API, as a form to a page, and in parts if it has a file."""
        content, kind = (b"", "") if method == "GET" else _encoded(path, {} if body is None else body)
        headers = self.headers() | {"Content-Type": kind} | headers
        if self.stage.is_direct:
            return Reply(*self.stage.backstage("answer", method, path, headers, content.decode("latin-1")))
        with closing(
            http.client.HTTPConnection("127.0.0.1", self.stage.club.port, timeout=120)
        ) as connection:
            connection.request(method, path, content, headers)
            reply = connection.getresponse()
            cookies = dict(re.findall(r"(?im)^set-cookie: (\w+)=([^;]*)", str(reply.headers)))
            text = reply.read().decode(errors="replace")
            return Reply(reply.status, text, reply.getheader("Location", ""), cookies)

    def api(self, route, method="POST", /, **body):
        """For what has to succeed."""
        reply = self.send(method, f"/api/v1/{route}", body)
        assert reply.status < 300, (route, reply.text)
        return reply.text and reply.json()

    def socket(self, path):
        address = self.stage.club.url.replace("http", "ws") + path
        return connect(address, additional_headers=self.headers(), proxy=None)


def _encoded(path, body):
    if isinstance(body, bytes):
        return body, "application/json"
    if any(isinstance(value, File) for value in body.values()):
        parts = {k: ("file", v.content) if isinstance(v, File) else raw(v) for k, v in body.items()}
        return encode_multipart_formdata(parts)
    if path.startswith("/api/"):
        return json.dumps(body).encode(), "application/json"
    return urlencode({k: raw(v) for k, v in body.items()}).encode(), "application/x-www-form-urlencoded"


def raw(value):
    return (value if isinstance(value, str) else json.dumps(value)).encode(errors="surrogatepass")


class Stage:
    is_direct = True  # requests go to Django in the backstage process, and only sockets to the web process

    def __init__(self, club):
        self.club, self.numbers, self.database = club, count(1), club.database()
        command = [club.program, "manage", "shell", "--no-imports", "--command"]
        self.clerk = subprocess.Popen(
            [*command, "from tests.access import backstage; backstage.serve()"],
            env=club.environment,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=club.log,
        )
        self.first_admin_link = club.admin_link().split("/")[-2]
        assert "Welcome" in club.visitor().sign_up("admin", page=club.admin_link()).text
        self.cast = {"visitor": Caller(self)} | {name: self.account(name, name) for name in CAST}
        suspended = self.cast["suspended"]
        done = self.cast["admin"].send("POST", f"/club/members/{suspended.id}/", {"reason": "Rude"})
        assert done.status == 302

    def close(self):
        self.database.close()
        self.clerk.communicate()

    def backstage(self, *call):
        print(json.dumps(call), file=self.clerk.stdin, flush=True)
        answer = self.clerk.stdout.readline()
        assert answer, self.club.output()
        return json.loads(answer)

    def account(self, like="stranger", name=None):
        name = name or f"{like}{next(self.numbers)}"
        return Caller(self, name, *self.backstage("account", name, CAST[like]))

    def sql(self, query, *values):
        """The first value that it gives, if any."""
        cursor = self.database.execute(query, values)
        return cursor.fetchone()[0] if cursor.description else None

    @contextmanager
    def over_http(self):
        was, self.is_direct = self.is_direct, False
        try:
            yield
        finally:
            self.is_direct = was

    @contextmanager
    def before_the_suspension(self):
        """So that the suspended member has a part in everything, and only the suspension keeps them out."""
        change = "UPDATE accounts_user SET is_active = %s WHERE username = 'suspended'"
        self.sql(change, True)
        try:
            yield
        finally:
            self.sql(change, False)


@contextmanager
def staged(folder, template=None, rates="off"):
    """It has no worker, so nothing changes by itself and no webhook is called."""
    with socket.create_server(("127.0.0.1", 0)) as post_office, Club(folder, template=template) as club:
        with socket.create_server(("127.0.0.1", 0)) as spare:
            club.port = spare.getsockname()[1]
        club.environment |= {
            "YONDER_RATE_LIMITS": rates,
            "YONDER_METRICS_TOKEN": METRICS_TOKEN,
            "YONDER_URL": club.url,
            "YONDER_SMTP_URL": f"smtp://127.0.0.1:{post_office.getsockname()[1]}",
        }
        with closing(Stage(club.start("web"))) as stage:
            yield stage
        assert "Traceback" not in club.output(), club.output()
