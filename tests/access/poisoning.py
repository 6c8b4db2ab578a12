"""Takes the sound requests of the table, and spoils one value at a time."""

import json
import re
from urllib.parse import quote, urlencode

from urllib3 import encode_multipart_formdata
from websockets.exceptions import InvalidStatus

from tests.access.stage import File, raw
from tests.access.things import Things
from tests.access.walking import answer_on

TEXTS = ["a\0b", "\ud800", "", "x" * 5000, "²", "\r\n:", "NaN", "%s{0}\\'"]
NUMBERS = [-1, 2**31, 2**63, 10**30, 1e308, "9" * 5000]
DATES = ["0001-01-01T00:00+23:59", "9999-12-31T23:59-23:59", "9999-12-31"]
TYPES = [None, True, [], [[]], {}, {"\0": "\0"}, "[" * 2000]
POISONS = [*TEXTS, *NUMBERS, *DATES, *TYPES]
SURROGATE = "+2AA-"  # in UTF-7, which a request can name as its charset
IN_PATH = re.compile(r"\{.*?\}|(?<=/)\d+(?=[/.])|(?<==)[^&]*")


def variants(value):
    """For each part of a value, a function that puts something else in its place."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:

        def put(new, key=key):
            copy = value.copy()
            copy[key] = new
            return copy

        yield put
        yield from (lambda new, put=put, inner=inner: put(inner(new)) for inner in variants(value[key]))


def spoilt(rule, things, choose):
    """Paths and bodies. `choose` picks the poisons for one place."""
    path, body = things.fill(rule.path), things.fill(rule.body)
    for found in IN_PATH.finditer(rule.path):
        before, after = things.fill(rule.path[: found.start()]), things.fill(rule.path[found.end() :])
        yield from ((before + quote(raw(poison), safe="") + after, body) for poison in choose())
    for put in variants(body):
        yield from ((path, put(poison)) for poison in choose())


def faults(stage, rule, choose):
    """What was answered with a server's error."""
    role = next(role for role in ("player", "owner", "admin", "stranger") if role in rule.who)
    caller, things = stage.account(role) if rule.stand_in else stage.cast[role], Things(stage)
    things.me = caller.name
    for path, body in spoilt(rule, things, choose):
        if fault := (_of_socket if rule.method == "WS" else _of_request)(caller, rule.method, path, body):
            yield f"{fault}: {path[:120]} {body!a:.300}"
    if rule.method != "WS" and not rule.path.startswith("/api/") and "password" not in str(rule.body):
        yield from _in_another_charset(caller, rule.method, things.fill(rule.path), things.fill(rule.body))


def _of_request(caller, method, path, body):
    if path.startswith("/api/") and not any(isinstance(value, File) for value in body.values()):
        body = json.dumps(body).encode()
    status = caller.send(method, path, body).status
    return status if status >= 500 else None


def _in_another_charset(caller, method, path, body):
    for spoilt_name in list(body)[:1]:
        fields = {name: raw(value) for name, value in (body | {spoilt_name: SURROGATE}).items()}
        content, kind = encode_multipart_formdata(fields)
        if caller.send(method, path, content, **{"Content-Type": f"{kind}; charset=utf-7"}).status >= 500:
            yield f"UTF-7: {path} {spoilt_name}"
    for name in re.findall(r"[?&]([^=]+)=", path):
        asked = f"{path}&{urlencode({name: SURROGATE})}"
        if caller.send("GET", asked, **{"Content-Type": "text/plain; charset=utf-7"}).status >= 500:
            yield f"UTF-7: {asked}"


def _of_socket(caller, _, path, frame):
    try:
        with caller.socket(path) as socket:
            if frame:
                socket.send(json.dumps(frame))
                return "server_error" if answer_on(socket).get("code") == "server_error" else None
    except InvalidStatus as refused:
        return None if refused.response.status_code == 403 else refused.response.status_code
    return None
