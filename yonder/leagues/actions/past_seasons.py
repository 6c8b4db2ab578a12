"""Storing the seasons of a history's plan."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import mean
from typing import Any

from yonder.accounts.actions import players
from yonder.leagues.actions import divisions, tables
from yonder.leagues.history.names import PastNames, PastPerson, PastSide
from yonder.leagues.history.plan import PlannedDivision, PlannedGame, PlannedPairing, PlannedSeason
from yonder.leagues.models import Division, FinalFormat, HistoryImport, NameSpelling, Season, Side
from yonder.spreadsheets.results import written
from yonder.tournaments.actions import entries, past, ratings
from yonder.tournaments.actions.past import PastPairing
from yonder.tournaments.models import Entry, PastResult, PointsFor
from yonder.tournaments.progress import Progress


def store_names(names: PastNames) -> None:
    players.store_new(person.player for person in dict.fromkeys(names.people.values()))
    new = [one for one in dict.fromkeys((*names.sides.values(), *names.teams.values())) if not one.side.pk]
    for one in new:
        one.side.players = [person.player for person in one.people]
        one.side.captain = one.side.players[0] if one.people else None
    Side.store_players(*Side.objects.bulk_create(one.side for one in new))
    spellings = [
        NameSpelling(league=names.league, name=key, team=names.teams[key].side)
        if is_team
        else NameSpelling(league=names.league, name=key, player=names.people[key].player)
        for is_team, key in names.listed
        if key in names.corrected
    ]
    names.league.spellings.filter(name__in=[one.name for one in spellings]).delete()
    NameSpelling.objects.bulk_create(spellings)


def store(imported: HistoryImport, planned: PlannedSeason) -> Iterator[tuple[int, list[str]]]:
    """After each division, yields how many rows it had, and the keys of its games on profiles."""
    league, now = imported.league, imported.at
    final = next((one for one in planned.divisions if planned.has_groups and one.level == 1), None)
    is_knockout = final and league.final == FinalFormat.KNOCKOUT and _is_knockout(final.in_order())
    season = league.seasons.create(
        number=planned.number,
        imported=imported,
        digest=planned.digest,
        started_at=now,
        deadline=now,
        closed_at=now,
        round_days=0,
        final="knockout" if is_knockout else "round_robin" if planned.has_groups else "",
        final_started_at=now if planned.has_groups else None,
    )
    for one in planned.divisions:
        keys = _store_division(season, one, season.final if one is final else league.division_format)
        yield sum(max(1, len(pairing.games)) for pairing in one.pairings), keys


def _store_division(season: Season, planned: PlannedDivision, form: str) -> list[str]:
    pairings = planned.in_order()
    field = _field(pairings)
    division = Division(
        season=season, level=planned.level, own_name=planned.own_name, up=season.league.promote
    )
    divisions.create(division, _settings(season, pairings, len(field)) | {"format": form})
    played = [
        PastPairing(one.round, [field[side] for side in one.sides], list(map(_result, one.games)))
        for one in pairings
        if one.points is None
    ]
    past.store(division.tournament, [*field.values()], played)
    progress = Progress(division.tournament)
    tables.create(division, {entry.pk: one.side.pk for one, entry in field.items()}, progress)
    return ratings.count_past(progress, progress.published)


def _settings(season: Season, pairings: Sequence[PlannedPairing], size: int) -> dict[str, Any]:
    """The league's points and tie-breaks. Where its fixtures are single games, each game counts."""
    league = season.league
    return divisions.settings_for(league, season, size) | {
        "game": league.game,
        "options": league.options,
        "rotation": [],
        "rounds": pairings[-1].round,
        "legs": max(1, *(one.length for one in pairings)),
        "scoring": league.scoring if league.boards or league.legs > 1 else PointsFor.GAME,
        "rated": False,
        "leaver_rule": "forfeit",
        "status": "finished",
        "is_imported": True,
    }


def _field(pairings: Sequence[PlannedPairing]) -> dict[PastSide, Entry]:
    """In the order in which they first appear. A team has its players in the order of their usual boards."""
    boards: dict[PastSide, dict[PastPerson, list[int]]] = {}
    for pairing in pairings:
        for place, side in enumerate(pairing.sides):
            own = boards.setdefault(side, defaultdict(list))
            for number, game in enumerate(pairing.games):
                if game.boards and (person := game.boards[place ^ game.is_swapped]):
                    own[person].append(number)
    field = {}
    for side, own in boards.items():
        people = side.people or sorted(own, key=lambda person: mean(own[person]))
        field[side] = entries.of_players((person.player for person in people), team=side.side.team)
    for pairing in pairings:
        if pairing.points is not None:
            field[pairing.sides[0]].byes[str(pairing.round)] = pairing.points
            field[pairing.sides[0]].given_byes.append(pairing.round)
    return field


def _result(game: PlannedGame) -> PastResult:
    listed = game.listed
    first, second = [person.player if person else None for person in game.boards] or (None, None)
    return PastResult(
        is_swapped=game.is_swapped,
        kind=listed.kind,
        scores=list(game.scores),
        written=written(listed.kind, listed.scores),
        date=listed.date,
        first=first,
        second=second,
    )


def _is_knockout(pairings: Sequence[PlannedPairing]) -> bool:
    """Whether nobody plays on after a loss, and it ends in one game that has a winner."""
    out: set[PastSide] = set()
    for pairing in pairings:
        if not out.isdisjoint(pairing.sides):
            return False
        lead = sum(game.scores[game.is_swapped] - game.scores[not game.is_swapped] for game in pairing.games)
        if lead:
            out.add(pairing.sides[lead > 0])
    last = [one for one in pairings if one.round == pairings[-1].round]
    return len(last) == 1 and len(out.intersection(last[0].sides)) == 1
