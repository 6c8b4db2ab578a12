"""Attaching the games of a file to the results of a league's history."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from records.formats.choices import FileChoices
from records.match.refusal import Refusal
from records.models import Match
from yonder.accounts.models import User
from yonder.leagues.actions.base import changing, check_organiser
from yonder.leagues.history.names import words_of
from yonder.leagues.models import Division, GameFile, League
from yonder.leagues.sides import Sides, people_of
from yonder.study.actions import imports
from yonder.tournaments.actions import past
from yonder.tournaments.models import PastResult
from yonder.tournaments.progress import Progress

SEASON = re.compile(r"\b(?:season ?#?|saison ?|s)([0-9]{1,4})\b", re.IGNORECASE)


class OpenResult(NamedTuple):
    """A past result that a game may belong to."""

    row: PastResult
    season: int
    round: int
    first: set[int]  # its first side's players
    games: list[str]  # attached so far


def begin(user: User, league_id: str, content: bytes, season: int | None, choices: FileChoices) -> None:
    """The games become the user's public imports. A job attaches them when all are read."""
    with changing(league_id) as league:
        check_organiser(user, league)
        imported = league.seasons.exclude(imported=None)
        if not (imported.filter(number=season) if season else imported).exists():
            raise Refusal("not_in_play", "Import the results of the season first.")
        if GameFile.objects.filter(league=league, is_done=False).exists():
            raise Refusal("not_in_play", "Another file is being imported. Let it end first.")
        GameFile.objects.filter(league=league).delete()
        source = imports.begin(user, content, "public", None, choices)
        GameFile.objects.create(league=league, source=source, season=season)


def attach(league_id: str) -> None:
    with changing(league_id) as league:
        waiting = GameFile.objects.filter(league=league, is_done=False).exclude(source__status="running")
        if not (file := waiting.first()):
            return
        people, results, changed = _people(league), _results(league, file.season), {}
        matches = Match.objects.filter(id__in=file.source.results.values("match")).prefetch_related("seats")
        for match in matches.order_by("created_at").iterator(chunk_size=500):
            seated = [people.get(words_of(seat.alias), 0) for seat in match.seats.all()]
            found = _result_of(match, seated, results.get(frozenset(seated), []))
            if isinstance(found, str):
                file.left[match.id] = found
                continue
            file.attached += 1
            if match.id not in found.games:
                found.games.append(match.id)
                found.row.matches, changed[found.row.pk] = found.games, found.row
        past.attach(changed.values())
        file.is_done = True
        file.save()


def _people(league: League) -> dict[str, int]:
    """Players' ids, by the name that they have now or had on the roster or in a history."""
    known = people_of(Sides(league)).values()
    return {words_of(name): one.player_id for one in known for name in (one.player.name, one.name)} | {
        words_of(name): pk for name, pk in league.spellings.values_list("name", "player") if pk
    }


def _results(league: League, season: int | None) -> dict[frozenset[int], list[OpenResult]]:
    """By their players."""
    found, imported = (
        defaultdict(list),
        Division.objects.filter(season__league=league, tournament__is_imported=True),
    )
    for division in (imported.filter(season__number=season) if season else imported).select_related(
        "tournament", "season"
    ):
        progress = Progress(division.tournament)
        for pairing in progress.published:
            for row in (one for one in pairing.past if one.kind == "played"):
                first, second = ({player.pk for player in side} for side in pairing.players_of(row))
                result = OpenResult(row, division.season.number, pairing.round, first, progress.attached(row))
                found[frozenset(first | second)].append(result)
    return found


def _result_of(match: Match, seated: Sequence[int], between: Sequence[OpenResult]) -> OpenResult | str:
    """Or else why it has none. A game's own tags only choose among the results that fit it."""
    if held := next((one for one in between if match.id in one.games), None):
        return held
    if named := SEASON.search(match.event):
        between = [one for one in between if one.season == int(named[1])]
    if not between:
        return "names"
    if not (fitting := [one for one in between if _has_outcome(one, match, seated)]):
        return "result"
    stage = re.match("[0-9]{1,6}", match.event_round)
    hints: list[Callable[[OpenResult], object]] = [
        lambda one: seated[0] in one.first,
        lambda one: match.played_on and one.season == match.played_on.year,
        lambda one: stage and one.round == int(stage[0]),
    ]
    for hint in hints:
        fitting = list(filter(hint, fitting)) or fitting
    if len({one.season for one in fitting}) > 1:
        return "season"
    return next((one for one in fitting if len(one.games) < len(one.row.shares(0))), "taken")


def _has_outcome(result: OpenResult, match: Match, seated: Sequence[int]) -> bool:
    """A score of several games does not say how each went, and a record may stop before the end."""
    if not match.outcome or len(shares := result.row.shares(0)) > 1:
        return True
    winners = {seated[seat] for seat in match.outcome["winners"]}
    return shares[0] == (0.5 if not winners else 1 if winners <= result.first else 0)
