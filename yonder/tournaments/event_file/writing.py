"""Writes the file. It names each field that goes in, so that a new private one stays out."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any, NamedTuple

import orjson
from django.contrib.auth.models import AnonymousUser
from django.http import StreamingHttpResponse

from records.formats import json_record
from records.formats.forms import JSON
from records.formats.record import Record
from records.log import Log
from records.match.events import stamp, to_time
from records.match.refusal import Refusal
from records.models import Match
from yonder.study import exports
from yonder.study.queries import readings
from yonder.tournaments import queries
from yonder.tournaments.event_file import checksums, shape
from yonder.tournaments.models import Decision, Entry, PastResult
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.progress import Progress
from yonder.tournaments.seats import names_at

NOT_FINISHED = "Only a finished event has a file to check. This one has rounds or games to come."


class MatchHead(NamedTuple):
    seq: int
    hash: str


class EventWriter:
    """All but the records is read at once. They follow one at a time."""

    def __init__(self, progress: Progress, **more: Any) -> None:
        if any(pairing.open_legs for pairing in progress.published):  # which may have secrets yet
            raise Refusal("not_in_play", NOT_FINISHED)
        self.progress, tournament = progress, progress.tournament
        self.seated = dict(self._seated())
        rows = Match.objects.filter(id__in=self.seated).values_list("id", "seq", "head")
        self.heads = {match_id: MatchHead(seq, head) for match_id, seq, head in rows}
        self.fields: dict[str, Any] = {
            "format": shape.EVENT_FORMAT,
            **more,
            "id": tournament.id,
            "settings": {name: getattr(tournament, name) for name in shape.SETTINGS},
            "entries": list(map(_entry, progress.entries.values())),
            "rounds": [
                {"number": one.number, "published_at": _time(one.published_at)}
                for one in progress.rounds
                if one.published_at
            ],
            "pairings": list(map(self._pairing, progress.published)),
            "decisions": list(map(_decision, queries.trail(tournament, AnonymousUser(), private_to=None))),
            "standings": queries.standings(progress),
        }
        for row in (row for part in checksums.SUMMED for row in self.fields[part]):
            row["checksum"] = checksums.of_row(row)
        self.fields["digest"] = checksums.of_event(self.fields)

    def _seated(self) -> Iterator[tuple[str, list[str | None] | None]]:
        """Each match, with its players' names. A history's game keeps those of its own file."""
        for pairing in self.progress.published:
            for leg in filter(None, [*pairing.legs, pairing.sheet]):
                yield leg.match_id, names_at(self.progress, pairing, leg.number)
            for row in pairing.past:
                yield from ((match_id, None) for match_id in self.progress.attached(row))

    def _match(self, match_id: str) -> dict[str, str]:
        return {"match": match_id, "head": self.heads[match_id].hash}

    def _pairing(self, pairing: PairingState) -> dict[str, Any]:
        progress = self.progress
        has_lineups = progress.tournament.has_teams and pairing.legs
        lineups = [progress.lineup(pairing, entry) for entry in pairing.entries] if has_lineups else []
        return {
            "id": pairing.id,
            "round": pairing.round,
            "board": pairing.number,
            "entries": list(pairing.table),
            "lineups": [[one and one.name for one in lineup] for lineup in lineups],
            "games": [{"leg": leg.number} | self._match(leg.match_id) for leg in pairing.legs],
            "scoresheet": pairing.sheet and self._match(pairing.sheet.match_id),
            "past": list(map(self._past, pairing.past)),
            "result": result_of(progress, pairing),
        }

    def _past(self, row: PastResult) -> dict[str, Any]:
        return {name: getattr(row, name) for name in shape.PAST_COLUMNS} | {
            "players": [one and one.name for one in (row.first, row.second)],
            "games": list(map(self._match, self.progress.attached(row))),
        }

    def parts(self) -> Iterator[bytes]:
        yield opening(self.fields, "records")
        for place, record in enumerate(filter(None, map(self._record, self.seated))):
            yield (b",\n" if place else b"\n") + json_record.write(record).rstrip()
        yield b"\n]}"

    def _record(self, match_id: str) -> Record | None:
        """Without notes or tags, and only as far as the head, as a slow reader's match may be rewound."""
        if not (table := readings.read_aside(match_id)):
            return None
        log = Log()
        for step in table.log.history[: self.heads[match_id].seq]:
            log.adopt(step)
        names, event = self.seated[match_id] or table.names, self.progress.tournament.name
        return Record.of(log, table.seed, names, id=match_id, event=event, imported=table.is_import)


def result_of(progress: Progress, pairing: PairingState) -> dict[str, Any] | None:
    if not (result := pairing.result):
        return None
    return {
        "kind": result.kind,
        "winners": [pairing.table[place] for place in result.winners],
        "points": [round(points, 6) for points in progress.points(pairing)],
    }


def _time(moment: datetime) -> str:
    return stamp(to_time(moment))


def _entry(entry: Entry) -> dict[str, Any]:
    columns = {name: getattr(entry, name) for name in shape.ENTRY_COLUMNS}
    return {"name": entry.name, "players": [player.name for player in entry.players]} | columns


def _decision(decision: Decision) -> dict[str, Any]:
    return {
        "at": _time(decision.at),
        "by": decision.by and decision.by.username,
        "kind": decision.kind,
        "summary": decision.text,
        "reason": decision.why,
        "pairing": decision.pairing_number,
        "leg": decision.board,
        "legs": decision.legs,
        "ranks": decision.ranks,
        "scores": decision.scores,
    }


def opening(fields: Mapping[str, Any], last: str) -> bytes:
    """Of an object whose last field is a list, up to that list's first item."""
    return orjson.dumps({**fields, last: []}).removesuffix(b"]}")


def download(name: str, parts: Iterator[bytes]) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        exports.streamed(parts), headers=exports.attachment(name, JSON, "event.json")
    )


def of_event(progress: Progress) -> StreamingHttpResponse:
    if queries.status(progress) != "finished":
        raise Refusal("not_in_play", NOT_FINISHED)
    return download(progress.tournament.name, EventWriter(progress).parts())
