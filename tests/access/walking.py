"""Sends a row of the table as each role, and says who got through."""

import json
from contextlib import suppress

from websockets.exceptions import InvalidStatus

from tests.access.rules import ROLES
from tests.access.things import Things
from tests.access.things.studies import SECRET
from tests.support import schema

OUTSIDERS = {"visitor", "guest", "stranger", "rival", "suspended"}
LOGIN = ("/accounts/login/", "/admin/login/")
HIDDEN = ("match", "finished", "study", "imported", "challenge")


class Walk:
    def __init__(self, stage):
        self.stage = stage
        self.kept = {
            visibility: Things(stage, visibility) for visibility in ("public", "unlisted", "private")
        }
        # In this order, as a chapter copies its maker's notes.
        self.kept["public"].fill("{bot} {chapter} {secret_note}")
        self.secrets = [SECRET, *(self.kept[v][name] for v in ("unlisted", "private") for name in HIDDEN)]
        suspended = stage.cast["suspended"]
        self.callers = {role: stage.cast[role] for role in ROLES}
        self.callers["suspended"] = suspended._replace(token=None)
        self.callers["suspended's token"] = suspended._replace(session=None)

    def outcomes(self, rule, visibility, allowed):
        """By role. Those who must be refused go first, so the same request then shows that it was sound."""
        allowed = allowed | ({"suspended"} if "visitor" in allowed else set())
        tried = [role for role in self.callers if role not in needless(rule, visibility, allowed)]
        refused = [role for role in tried if role not in allowed]
        let_in = [role for role in tried if role in allowed][: 1 if rule.once else None]
        is_reading = rule.method == "GET" or (rule.method == "WS" and not rule.body)
        things = self.kept[visibility] if is_reading or not allowed else Things(self.stage, visibility)
        found, wanted = {}, dict.fromkeys(refused, "refused") | dict.fromkeys(let_in, "through")
        for role in wanted:
            found[role] = self.attempt(rule, role, things)
            if role in allowed and not (is_reading or rule.repeatable):
                things = Things(self.stage, visibility)
        return found, wanted

    def attempt(self, rule, role, things):
        caller = self.callers[role]
        if rule.stand_in and role in ROLES[1:]:
            caller = self.stage.account(like=role)
        things.me = caller.name
        path, body = things.fill(rule.path), things.fill(rule.body)
        if rule.method == "WS":
            return over_socket(caller, path, body)
        reply = caller.send(rule.method, path, body, **rule.headers)
        assert schema.faults(rule.method, path.partition("?")[0], reply.status, lambda: reply.text) == []
        if role in OUTSIDERS and things.visibility == "public":
            assert not [secret for secret in self.secrets if secret in reply.text], f"{role} sees a secret"
        return judged(rule, caller, reply)


def needless(rule, visibility, allowed):
    """The roles that would only repeat what another shows."""
    roles = set() if rule.path.startswith(("/api/v1/", "/ws/")) else {"suspended's token"}
    if "stranger" in allowed:
        roles |= {"helper", "owner", "admin"}
    if rule.path.startswith(("/admin/", "/club/")):
        roles |= {"helper", "owner"}  # who are no more there than the stranger and the rival
    if visibility == "unlisted":
        roles |= {"guest", "rival", "suspended", "suspended's token", "admin"}
    return roles


def judged(rule, caller, reply):
    leads_to = reply.leads_to
    asks_to_log_in = leads_to.startswith(LOGIN) and "next=" in leads_to
    says_no = leads_to == rule.refusal if leads_to else rule.refusal and rule.refusal in reply.text
    if reply.status in (401, 403, 404, 405) or asks_to_log_in or says_no:
        return "refused"
    text = reply.text
    if leads_to and rule.shows:
        told = [f"{name}={value}" for name, value in reply.cookies.items() if name.startswith("messages")]
        text = caller.send("GET", "/accounts/login/", Cookie="; ".join(told)).text
    is_form_again = rule.method == "POST" and not rule.path.startswith("/api/") and not leads_to
    is_done = not is_form_again if rule.shows is None else rule.shows in text
    return "through" if reply.status < 400 and is_done else f"{reply.status}: {gist(text)}"


def gist(text):
    return " ".join(text.partition("<main")[2].split())[:600] or text[:600]


def over_socket(caller, path, frame):
    with suppress(InvalidStatus), caller.socket(path) as socket:
        if not frame:
            return "through"
        socket.send(json.dumps(frame))
        answer = answer_on(socket)
        return {None: "through", "no_seat": "refused"}.get(answer.get("code"), answer)
    return "refused"


def answer_on(socket):
    frames = (json.loads(socket.recv(60)) for _ in iter(int, 1))
    return next(frame for frame in frames if frame["type"] in ("ack", "error"))
