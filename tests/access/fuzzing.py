"""Schemathesis, with the ids and names of the table's rows so that it gets past the 404s."""

import re
from collections import Counter

import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis.errors import SerializationError

from tests.access.stage import File
from tests.access.table import TABLE
from tests.access.things import Things

POSITIVE = schemathesis.GenerationMode.POSITIVE


class Fuzzer:
    def __init__(self, stage):
        self.stage, self.kept, self.http = stage, Things(stage), requests.Session()
        self.http.trust_env = False
        config = schemathesis.Config()
        config.projects.default.generation.update(with_security_parameters=False)
        described = self.http.get(f"{stage.club.url}/api/v1/schema/").json()
        schema = schemathesis.openapi.from_dict(described, config=config)
        self.operations = [result.ok() for result in schema.get_all_operations()]

    def statuses(self, operation, examples, series):
        """Of the replies to requests that fit the schema, and to requests that just miss it."""
        pattern = re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", operation.path)
        rule = next(
            rule
            for rule in TABLE
            if rule.who and rule.method == operation.method.upper()
            if re.fullmatch(pattern, rule.path.partition("?")[0])
        )
        # Never the admin, who alone could point a webhook at an address that was made up here.
        caller = self.stage.cast["player" if "player" in rule.who else "owner"]
        things = self.kept if rule.method == "GET" else Things(self.stage)
        things.me = caller.name
        ids = re.match(pattern, things.fill(rule.path)).groupdict()
        sound = {name: value for name, value in things.fill(rule.body).items() if not isinstance(value, File)}
        modes = schemathesis.GenerationMode if operation.body or operation.query else [POSITIVE]
        cases = st.one_of(operation.as_strategy(mode, path_parameters=ids) for mode in modes)
        seen = Counter()

        @seed(series)
        @settings(
            max_examples=examples,
            phases=[Phase.generate],
            suppress_health_check=HealthCheck,
            derandomize=False,
        )
        @given(cases, st.lists(st.sampled_from([*sound, None]), max_size=2))
        def send(case, made_up):
            if isinstance(case.body, dict):  # no made-up name is a member's or a game's
                case.body |= {name: value for name, value in sound.items() if name not in made_up}
            try:
                reply = case.call(self.stage.club.url, self.http, caller.headers(), allow_redirects=False)
            except SerializationError:
                return
            seen[reply.status_code] += 1
            case.validate_response(reply, checks=[schemathesis.checks.not_a_server_error])
            assert reply.status_code < 400 or reply.json().keys() == {"code", "detail"}

        send()
        return seen
