"""Making a tournament, changing its settings, and taking one in from a TRF file."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from django.db import transaction
from django.utils import timezone

import games
from records.match.clocks import DAY, SECOND
from records.match.refusal import Refusal
from yonder.accounts.members import members_named
from yonder.accounts.models import User
from yonder.pairing import swiss, trf
from yonder.pairing.crosstable import DRAW, WIN, Cell
from yonder.pairing.standings import TIEBREAKS
from yonder.tournaments import access, entering
from yonder.tournaments.models import Decision, Entry, Pairing, Round, Tournament
from yonder.tournaments.progress import Progress
from yonder.web import limits, sizes

USUAL_TIEBREAKS = {
    "swiss": list(TIEBREAKS),
    "round_robin": ["direct_encounter", "sonneborn_berger", "wins"],
    "knockout": [],
    "arena": ["wins", "sonneborn_berger"],
}
FIXED_AT_START = ("game", "options", "format", "legs", "rated", "seeding")
SETTINGS_OF_A_DIVISION = {"name", "arbiters", "tiebreaks", "edition"}
USUAL_NO_SHOW = 10  # minutes, on a live clock


@transaction.atomic
def create(user: User, fields: Mapping[str, Any]) -> Tournament:
    access.check_may_create(user)
    limits.TOURNAMENTS.hit(user.pk)
    settings = dict(fields)
    players = settings.pop("players", ())
    tournament = Tournament(
        organiser=user, tiebreaks=USUAL_TIEBREAKS[fields["format"]], due_at=timezone.now()
    )
    _apply(tournament, settings)
    if "no_show_minutes" not in fields:
        clock = tournament.clock or {}
        tournament.no_show_minutes = (
            USUAL_NO_SHOW if "initial" in clock else sum(clock.values()) * DAY // SECOND // 60
        )
        tournament.save()
    entering.enter_all(Progress(tournament), players)
    return tournament


def change(user: User, tournament_id: str, fields: Mapping[str, Any]) -> None:
    with access.changing(tournament_id) as progress:
        tournament = progress.tournament
        access.check_organiser(user, tournament)
        if tournament.is_division and (theirs := sorted(fields.keys() - SETTINGS_OF_A_DIVISION)):
            raise Refusal("not_allowed", f"{theirs[0]}: In a division, that is set by the league.")
        changed = [
            name
            for name, value in fields.items()
            if getattr(tournament, name) != value and name != "arbiters"
        ]
        if fixed := [
            name for name in changed if name in FIXED_AT_START and (progress.rounds or name == "game")
        ]:
            raise Refusal("not_in_play", f"{fixed[0]}: It is too late to change that.")
        _apply(tournament, fields)
        if "format" in changed:
            tournament.entries.update(byes={})
        if progress.paired and Progress(tournament).planned < len(progress.rounds):
            raise Refusal("not_in_play", f"rounds: {len(progress.rounds)} have been paired already.")
        if progress.paired and changed:
            access.record(
                tournament, user, "settings", f"Settings changed: {', '.join(changed).replace('_', ' ')}."
            )


def _apply(tournament: Tournament, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        if name != "arbiters":
            setattr(tournament, name, value)
    try:
        game = games.load(tournament.game, tournament.options)
    except ValueError as error:
        raise Refusal("bad_request", str(error)) from None
    tournament.options = game.options
    if not tournament.is_division:  # whose other games may need the clock
        tournament.clock = None if game.is_race else tournament.clock or game.live_clock
    faults = {
        "A tournament needs at least two seats at a table.": game.seats < 2,
        "The game is already over in that position.": game.outcome(game.start()),
        f"{game.name} is played on a live clock.": game.live_clock and "days" in (tournament.clock or {}),
        "minutes: Say how long the arena runs.": tournament.format == "arena" and not tournament.minutes,
        "tiebreaks: Name each only once.": len(set(tournament.tiebreaks)) < len(tournament.tiebreaks),
    }
    if fault := next((detail for detail, holds in faults.items() if holds), None):
        raise Refusal("bad_request", fault)
    tournament.save()
    if "arbiters" in fields:
        tournament.arbiters.set(members_named(fields["arbiters"]))


def delete(user: User, tournament_id: str) -> None:
    with transaction.atomic():
        with access.changing(tournament_id) as progress:
            access.check_organiser(user, progress.tournament)
            if progress.paired or progress.tournament.decisions.exists():
                raise Refusal("not_in_play", "A tournament with an audit trail stays. Shorten it instead.")
        progress.tournament.delete()


def warnings(progress: Progress) -> list[str]:
    count, most = len(progress.active), swiss.most_rounds(len(progress.active))
    most *= 2 if progress.format == "round_robin" else 1
    is_limited = progress.format in ("swiss", "round_robin") and progress.table_size == 2
    told = [progress.tournament.trouble]
    if is_limited and count >= 2 and progress.planned > max(most, progress.paired):
        told.append(f"{progress.planned} rounds are too many for {count} players, who can play {most}.")
    return list(filter(None, told))


@transaction.atomic
def import_report(user: User, file: trf.File, game: str) -> Tournament:
    """Its players are names only, and it is never rated. It can be carried on from where it stands."""
    if len(file.players) > sizes.ENTRIES or max(file.paired, file.planned or 0) > sizes.ROUNDS:
        raise Refusal(
            "too_large", f"A tournament has at most {sizes.ENTRIES:,} players and {sizes.ROUNDS} rounds."
        )
    if any(cell.kind == "bye" and cell.points != WIN for player in file.players for cell in player.cells):
        raise Refusal("bad_request", "In this file a pairing's bye is not worth 1 point, as it is here.")
    if file.is_accelerated and file.paired < (file.planned or 0):
        raise Refusal("bad_request", "Its next rounds need accelerated pairings, which Yonder does not make.")
    fields = {
        "name": file.name[: sizes.TITLE] or "Imported tournament",
        "game": game,
        "format": "swiss" if file.is_swiss else "round_robin",
        "rounds": max(file.planned or 0, file.paired) or None,
        "is_open": False,
    }
    tournament = create(user, fields)
    taken: set[str] = set()
    entries = {}
    for player in file.players:
        name = player.name or "Player"
        name += f" ({player.number})" * (name.upper() in taken)
        taken.add(name.upper())
        byes = {
            str(n): c.points
            for n, c in enumerate(player.cells, start=1)
            if c.kind == "absent" and (c.points or (player.number, n) in file.absent)
        }
        status = "withdrawn" if (player.number, 0) in file.absent else "active"
        entries[player.number] = Entry(
            tournament=tournament,
            number=player.number,
            name=name,
            rating=player.rating,
            byes=byes,
            status=status,
            is_starter=True,
        )
    Entry.objects.bulk_create(entries.values())
    for number in range(1, file.paired + 1):
        _import_round(user, tournament, number, {p.number: p.cells[-1] for p in file.after(number)}, entries)
    groups = (table for table, during in file.forbidden if during.stop > file.paired + 1)
    tournament.forbidden = [
        pair for table in groups for pair in combinations([entries[n].pk for n in table], 2)
    ]
    tournament.status = "running" if file.paired else "registration"
    tournament.save()
    return tournament


def _import_round(
    user: User, tournament: Tournament, number: int, cells: dict[int, Cell], entries: dict[int, Entry]
) -> None:
    made = Round.objects.create(tournament=tournament, number=number, published_at=timezone.now())
    games_of = ((n, *cell.against) for n, cell in cells.items() if cell.against and n < min(cell.against))
    tables = [table[::-1] if cells[table[0]].seat == 1 else table for table in games_of]
    tables += [(n,) for n, cell in cells.items() if cell.kind == "bye"]
    pairings = Pairing.objects.bulk_create(
        Pairing(round=made, board=board, entries=[entries[n].pk for n in table])
        for board, table in enumerate(tables, start=1)
    )
    decisions = []
    for pairing, table in zip(pairings, tables, strict=True):
        kind, points = cells[table[0]].kind, [cells[n].points for n in table]
        if kind in ("played", "forfeit"):
            is_whole = sum(points) == WIN
            if kind == "played" and not is_whole:
                raise Refusal(
                    "bad_request",
                    f"In round {number}, {table[0]} and {table[1]} share less than a point, "
                    "which Yonder cannot score.",
                )
            summary = (
                f"Round {number}, {' – '.join(entries[n].name for n in table)}: {points[0]:g}–{points[1]:g}."
            )
            ruling = {"pairing_number": pairing.pk, "ranks": [1 if own >= DRAW else 2 for own in points]}
            decisions.append(
                Decision(
                    tournament=tournament,
                    by=user,
                    kind=kind,
                    summary=summary,
                    reason="From a TRF file.",
                    **ruling,
                )
            )
    Decision.objects.bulk_create(decisions)
