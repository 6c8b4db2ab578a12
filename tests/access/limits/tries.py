import html
import re

from tests.access.stage import File
from tests.access.table import CUP
from tests.access.things import Things


class Tries(Things):
    """Each way of trying something returns the complaint, or nothing."""

    def post(self, route, method="POST", by="owner", **body):
        reply = self.stage.cast[by].send(method, self.fill(f"/api/v1/{route}"), body)
        return reply.json()["detail"] if reply.status >= 400 else ""

    def submit(self, page, by="owner", **fields):
        reply = self.stage.cast[by].send("POST", page, fields)
        return html.unescape("".join(re.findall(r'class="errorlist.*?</ul>', reply.text)))

    def new_match(self, **terms):
        return self.post("matches/", **{"game": "chess", "seats": [{"user": "owner"}] * 2} | terms)

    def new_note(self, **fields):
        return self.post("matches/{finished}/notes/", seq=3, **fields)

    def new_tournament(self, **terms):
        return self.post("tournaments/", **CUP | terms)

    def new_league(self, **terms):
        return self.post("leagues/", name="Ladder", game="chess", **terms)

    def team(self, **terms):
        return self.post(f"leagues/{self._league(players=[], arbiters=[], boards=1)}/join/", **terms)

    def upload(self, content):
        route = self.fill("tournaments/{tournament}/entries/import/")
        with self.stage.over_http():
            return self.post(route, file=File(content))

    def crowd(self, size):
        return self.stage.backstage("crowd", size)

    def copy(self, table, row, total, **changes):
        """Fills a table with copies of a row, which is far quicker than asking for each."""
        changes = {"id": f"nextval(pg_get_serial_sequence('{table}', 'id'))"} | changes
        fields = ", ".join(f"'{name}', {value}" for name, value in changes.items())
        copies = f"jsonb_populate_record(one, jsonb_build_object({fields}))"
        self.stage.sql(
            f"WITH made AS MATERIALIZED (SELECT {copies} AS copy FROM {table} AS one,"
            f" generate_series(2, %s) AS n WHERE id = %s) INSERT INTO {table} SELECT (copy).* FROM made",
            total,
            row,
        )
