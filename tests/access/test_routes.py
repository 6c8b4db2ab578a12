"""Every route, socket and admin action: who gets through, and that no input breaks it."""

import os
import random
import re
import socket
from collections import Counter

import pytest

from tests.access.fuzzing import Fuzzer
from tests.access.poisoning import POISONS, faults
from tests.access.table import TABLE
from tests.access.walking import Walk

EFFORT, SERIES = int(os.environ.get("FUZZ_EFFORT", 1)), int(os.environ.get("FUZZ_SEED", 0))


def is_worth_spoiling(rule):
    """With the least effort: forms and sockets, but of the slow forms with a password only two."""
    if EFFORT > 1:
        return rule.body or "?" in rule.path or "{" in rule.path
    if "password" in str(rule.body):
        return rule.path in ("/accounts/signup/", "/accounts/login/")
    is_elsewhere = rule.path.startswith(("/api/", "/admin/")) or rule.path.endswith("/settings/")  # as `new/`
    return (rule.body or "?" in rule.path) and not is_elsewhere


SPOILT = [rule for rule in TABLE if rule.who and is_worth_spoiling(rule)]


@pytest.fixture(scope="module")
def walk(stage):
    return Walk(stage)


def test_the_table_lacks_no_route_socket_or_admin_action(stage):
    requests = [
        (rule.method, re.sub(r"\{.*?\}", "1", rule.path.partition("?")[0]), rule.body if rule.who else {})
        for rule in TABLE
    ]
    requests = [
        (method, path, {k: body.get(k) for k in ("type", "action")}) for method, path, body in requests
    ]
    doors = set(stage.backstage("doors"))
    assert {door.split()[0] for door in doors} >= {"GET", "POST", "PATCH", "DELETE", "WS", "frame", "action"}
    assert sorted(doors - set(stage.backstage("doors_of", requests))) == []


@pytest.mark.parametrize("rule", TABLE, ids=lambda rule: rule.request)
@pytest.mark.thorough
def test_only_those_whom_the_table_names_get_through(walk, rule):
    for visibility, allowed in rule.by_visibility().items():
        found, wanted = walk.outcomes(rule, visibility, allowed)
        assert found == wanted, visibility


@pytest.mark.parametrize("rule", SPOILT, ids=lambda rule: rule.request)
@pytest.mark.thorough
def test_no_bad_value_is_a_servers_error(stage, rule):
    rng = random.Random(f"{SERIES} {rule.request}")
    count = min(EFFORT, 3 if "password" in str(rule.body) else len(POISONS))  # hashing one is slow
    assert list(faults(stage, rule, lambda: rng.sample(POISONS, count))) == []


def test_no_bad_header_or_deep_nest_is_a_servers_error(stage):
    nest = b'{"visibility": ' + b"[" * 1000 + b"]" * 1000 + b"}"
    with stage.over_http():
        assert stage.cast["owner"].send("POST", "/api/v1/studies/", nest).status == 400
        for name in "Cookie", "Authorization", "Content-Type", "Host", "X-Forwarded-For":
            for value in 'sessionid="abcdefgh\\000"', "Token \xff", "multipart/form-data; charset=hex":
                for path in "/", "/api/v1/account/":
                    assert stage.cast["visitor"].send("GET", path, **{name: value}).status < 500, (
                        name,
                        value,
                    )


def test_a_reply_without_content_leaves_nothing_on_its_connection(stage):
    request = (
        "DELETE /api/v1/blocks/north/ HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n"
        f"Authorization: Token {stage.cast['stranger'].token}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", stage.club.port), 60) as connection:
        connection.sendall(request.encode())
        head, _, rest = connection.makefile("rb").read().partition(b"\r\n\r\n")
    assert (head.split()[1], rest) == (b"204", b"")


def test_schemathesis_finds_no_servers_error(stage, subtests):
    fuzzer, seen = Fuzzer(stage), Counter()
    for operation in fuzzer.operations:
        with subtests.test(operation.label):
            statuses = fuzzer.statuses(operation, 1 + 2 * EFFORT, SERIES)
            assert statuses.keys() - {401, 404}
            seen += statuses
    print(f"{len(fuzzer.operations)} operations: {dict(sorted(seen.items()))}")
