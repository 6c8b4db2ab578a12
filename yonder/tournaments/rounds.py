"""Pairing a round: preview, swap, publish and unpair."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from multiprocessing import get_context

from django.db.models import Q
from django.utils import timezone

from records.match.refusal import Refusal
from records.models import Event
from yonder.accounts.models import User
from yonder.notices.telling import tell
from yonder.pairing import round_robin, schedules, swiss, tables
from yonder.pairing.crosstable import Player, Table, Unpairable
from yonder.tournaments import access, byes, deciding, legs, rating
from yonder.tournaments.boards import Board
from yonder.tournaments.models import Entry, Pairing, Round
from yonder.tournaments.progress import Progress, seat_counts

LARGE_FIELD = 64
CHANGED = "The rounds have changed meanwhile."


def pair(user: User, tournament_id: str, number: int, publish: bool = True, seen: str | None = None) -> bool:
    """Returns whether anything was new. A preview that is there is published as it stands."""
    with access.changing(tournament_id) as progress:
        access.check_organiser(user, progress.tournament)
        if number <= progress.paired or (not publish and number == len(progress.rounds)):
            return False
        access.check_seen(seen, progress.version, CHANGED)
        pair_next(user, progress, number, publish)
        return True


def pair_next(
    user: User | None, progress: Progress, number: int, publish: bool = True, quietly: bool = False
) -> None:
    _check_may_pair(progress, number)
    if not progress.has_preview:
        progress = _seeded(progress)
        try:
            paired = _tables(progress)
        except Unpairable as reason:
            raise Refusal("cannot_pair", str(reason)) from None
        store(progress, Round.objects.create(tournament=progress.tournament, number=number), paired)
    if publish:
        _publish(user, progress := Progress(progress.tournament), number)
        if not quietly and progress.format != "arena":
            _tell_players(progress, number)


def _check_may_pair(progress: Progress, number: int) -> None:
    if number > progress.paired + 1:
        raise Refusal("cannot_pair", f"Round {progress.paired + 1} comes first.")
    if progress.paired and (progress.is_over(timezone.now()) or number > progress.planned):
        raise Refusal("cannot_pair", f"There is no round {number}: the last was round {progress.paired}.")
    if (missing := progress.pending) and not progress.tournament.is_division:
        boards = "; ".join(f"board {board.number}, {board.title}" for board in missing[:5])
        more = f"; and {len(missing) - 5} more" * (len(missing) > 5)
        raise Refusal("cannot_pair", f"A result of round {progress.paired} is missing: {boards}{more}.")
    if len(progress.field) < 2 and not progress.paired:
        who = "players who have checked in" if progress.tournament.check_in else "players"
        raise Refusal("cannot_pair", f"A round needs at least two {who}.")


def _seeded(progress: Progress) -> Progress:
    if progress.paired or progress.tournament.is_division:
        return progress
    _renumber(progress, by_rating=progress.tournament.seeding == "rating")
    return Progress(progress.tournament)


def _renumber(progress: Progress, by_rating: bool) -> None:
    """Or in the order of entry. It also stores the ratings as they are now."""
    entries = sorted(progress.entries.values(), key=lambda entry: entry.pk)
    if by_rating:
        entries.sort(key=lambda entry: -(entry.rating or 0))
    for number, entry in zip(sorted(progress.by_number), entries, strict=True):
        entry.number = number
    Entry.objects.bulk_update(entries, ["number", "rating"])


def forbidden(progress: Progress) -> list[Table]:
    return [tuple(progress.entries[pk].number for pk in pair) for pair in progress.tournament.forbidden]


def _tables(progress: Progress) -> list[Table]:
    number, size, players = progress.paired + 1, progress.table_size, progress.players
    entries = progress.active if progress.paired else progress.field
    if progress.tournament.is_division and size > 2 and len(entries) < min(seat_counts(progress.games) - {1}):
        return [(entry.number,) for entry in entries]  # leavers must not hold up a league
    if progress.format == "arena":
        return tables.arena(
            [players[entry.number] for entry in entries], size, forbidden(progress), may_repeat=True
        )
    if progress.is_all_play_all:
        return _next_of_round_robin(progress)
    if size == 2 and progress.format == "knockout":
        return _next_of_bracket(progress)
    if progress.format == "knockout":
        entries = sorted(
            (e for e in progress.survivors if e.status == "active"), key=lambda entry: entry.number
        )
    present = [entry.number for entry in entries if str(number) not in entry.byes]
    if size == 2:
        return _dutch([*players.values()], present, progress.planned, forbidden(progress))
    seated, plan = (
        [players[one] for one in present],
        tables.sizes(len(present), size, seat_counts(progress.games)),
    )
    if progress.format == "knockout":
        return tables.snake(seated, plan) if plan else [tuple(present)] * bool(present)
    return tables.spread(seated, plan, forbidden(progress), by_score=progress.format == "swiss")


def _next_of_round_robin(progress: Progress) -> list[Table]:
    seeds = [entry.number for entry in progress.field]
    gone = {entry.number for entry in progress.field if entry.status != "active"}
    is_double = progress.scheduled > schedules.round_robin_rounds(len(seeds), 2)
    paired = round_robin.next_round(seeds, progress.history, is_double, gone)
    return [table for table in paired if table[1:] or table[0] not in gone]


def _dutch(players: list[Player], present: list[int], planned: int, barred: list[Table]) -> list[Table]:
    """A large field can take many seconds, for which a thread would slow down every move in this process."""
    if len(present) < LARGE_FIELD:
        return swiss.pair(players, present, planned, barred)
    with ProcessPoolExecutor(1, get_context("spawn")) as elsewhere:
        return elsewhere.submit(swiss.pair, players, present, planned, barred).result()


def _next_of_bracket(progress: Progress) -> list[Table]:
    """An empty table keeps the place of a part of the bracket that has nobody left."""
    slots = schedules.bracket([entry.number for entry in progress.field])
    if progress.paired:
        winners = {
            b.number: e.number for b in progress.of_round(progress.paired) for e in progress.going_on(b)
        }
        slots = [winners.get(board + 1) for board in range(len(slots) >> progress.paired)]
    pairs = (sorted(filter(None, slots[place : place + 2])) for place in range(0, len(slots), 2))
    paired = [tables.seated_fairly([progress.players[one] for one in pair]) for pair in pairs]
    byes_of_leavers = {(entry.number,) for entry in progress.field if entry.status != "active"}
    return [() if table in byes_of_leavers else table for table in paired]


def store(progress: Progress, into: Round, paired: Sequence[Table], first_board: int = 1) -> list[Board]:
    pairings = Pairing.objects.bulk_create(
        Pairing(round=into, board=board, entries=[progress.by_number[one].pk for one in table])
        for board, table in enumerate(paired, start=first_board)
        if table
    )
    return [Board(p.pk, into.number, p.board, [progress.entries[pk] for pk in p.entries]) for p in pairings]


def _publish(user: User | None, progress: Progress, number: int) -> None:
    tournament = progress.tournament
    absentees = []
    if number == 1:
        starters = {entry.pk for entry in progress.field}
        absentees = [entry for entry in progress.active if entry.pk not in starters]
        for entry in absentees:
            entry.status = "withdrawn"
        Entry.objects.bulk_update(absentees, ["status"])
        tournament.entries.update(is_starter=Q(pk__in=starters))
    Round.objects.filter(tournament=tournament, number=number).update(
        published_at=timezone.now(),
        absentees=[entry.pk for entry in absentees],
        lapsed_byes=byes.lapse(progress, number),
    )
    tournament.status, tournament.trouble = "running", ""
    for board in progress.of_round(number):
        gone = [entry for entry in board.entries if entry.status != "active"]
        if gone and len(board.entries) == 2:
            deciding.exclude(user, progress, board, gone[0], f"{gone[0].name} is {gone[0].status}.")
        elif not progress.is_by_appointment(board):
            legs.make(progress, board)


def is_over_the_board(board: Board) -> bool:
    """No match is made where a player has no account."""
    return len(board.entries) > 1 and not all(entry.plays_online for entry in board.entries)


def _tell_players(progress: Progress, number: int) -> None:
    tournament = progress.tournament
    for board in progress.of_round(number):
        if all(entry.status == "active" for entry in board.entries):
            told = f"is {board.title}" if board.entries[1:] else "is your bye"
            if is_over_the_board(board):
                told += ", over the board. An arbiter enters the result"
            path = f"{tournament.get_absolute_url()}rounds/{number}/"
            if tournament.is_division and board.entries[1:]:
                path = legs.path(tournament, board)
            users = [user for entry in board.entries for user in entry.users]
            tell(users, "pairing", f"pairing:{board.id}", f"{tournament.name}: round {number} {told}.", path)


def swap(user: User, tournament_id: str, number: int, names: Sequence[str], seen: str | None = None) -> None:
    """Two players of a preview change places. Within one pairing, they change sides."""
    with access.changing(tournament_id) as progress:
        access.check_organiser(user, progress.tournament)
        if not progress.has_preview or number != len(progress.rounds):
            raise Refusal(
                "not_in_play", f"Round {number} has no preview. Players are swapped before it is published."
            )
        access.check_seen(seen, progress.version, CHANGED)
        one, other = (progress.named(name) for name in names)
        boards = [board for board in progress.of_round(number) if {one, other} & set(board.entries)]
        if one == other or not {one, other} <= {entry for board in boards for entry in board.entries}:
            raise Refusal("bad_request", "players: Name two different players of this round.")
        for board in boards:
            swapped = [{one: other, other: one}.get(entry, entry).pk for entry in board.entries]
            Pairing.objects.filter(pk=board.id).update(entries=swapped)
        access.record(
            progress.tournament, user, "swap", f"Round {number}: {one.name} and {other.name} are swapped."
        )


def warnings(progress: Progress, number: int) -> list[str]:
    """The rules that a preview breaks."""
    if number <= progress.paired:
        return []
    boards, barred, found = progress.of_round(number), set(map(frozenset, forbidden(progress))), []
    for board in boards:
        pairs = (
            pair for pair in combinations(board.entries, 2) if frozenset(e.number for e in pair) in barred
        )
        found += [f"{one.name} and {other.name} are a forbidden pair." for one, other in pairs]
        if progress.table_size == 2 and progress.format == "swiss":
            found += swiss.faults(board.table, progress.players)
    if progress.table_size == 2 and progress.format in ("round_robin", "knockout"):
        proper = set(map(frozenset, _tables(progress)))
        strays = (board for board in boards if frozenset(board.table) not in proper)
        found += [
            f"{board.title} is not what the seeds give, so others may meet twice, late, or too soon."
            for board in strays
        ]
    return found


def unpair(user: User, tournament_id: str, number: int, seen: str | None = None) -> None:
    """Only the last round, and only while nobody has played in it."""
    with access.changing(tournament_id) as progress:
        tournament, boards = progress.tournament, progress.of_round(number)
        access.check_organiser(user, tournament)
        if tournament.is_division:
            raise Refusal("not_allowed", "A division's rounds stay. Void a fixture instead.")
        access.check_seen(seen, progress.version, CHANGED)
        if not number or number not in (len(progress.rounds), progress.paired):
            raise Refusal(
                "not_in_play", f"Only the last round can be unpaired, and that is not round {number}."
            )
        for board in boards:
            legs.call_off(board)
        # Asked after they are called off, so that no move can slip in. A refusal undoes that too.
        events = Event.objects.filter(match__in=[leg.match_id for board in boards for leg in board.legs])
        moved = (
            events.filter(kind__in=("move", "resign", "draw", "adjudicate"))
            .exclude(actor="chance")
            .exclude(actor="referee")
        )
        entered = tournament.decisions.filter(
            kind="played", pairing_number__in=[board.id for board in boards]
        )
        if moved.exclude(data__has_key="forced").exists() or entered.exists():
            raise Refusal("not_in_play", f"Play has begun in round {number}. Correct its results instead.")
        Round.objects.filter(tournament=tournament, number__gte=number).delete()
        if number == progress.paired:
            _undo_publishing(user, progress, progress.rounds[number - 1])
        if number == 1:
            _renumber(progress, by_rating=False)


def _undo_publishing(user: User, progress: Progress, undone: Round) -> None:
    tournament, number = progress.tournament, undone.number
    byes.restore(progress, number, undone.lapsed_byes)
    for board in progress.of_round(number):
        rating.lift_ruling(board)
        for leg in (leg for leg in board.legs if leg.outcome):
            rating.strike(leg.match_id)
    # But for any who have come back since and left again, or whom the organiser has withdrawn.
    tournament.entries.filter(
        pk__in=undone.absentees, status="withdrawn", checked_in=False, is_taken_out=False
    ).update(status="active")
    tournament.round_minutes = None  # or the schedule would at once pair it again
    tournament.status = "running"
    if number == 1:
        tournament.status, tournament.starts_at, tournament.rests_score = "registration", None, False
        tournament.entries.update(is_starter=False, is_struck=False)
    decision = access.record(tournament, user, "unpair", f"Round {number} is unpaired.")
    users = {user for board in progress.of_round(number) for entry in board.entries for user in entry.users}
    text = f"{tournament.name}: round {number} is unpaired, and its games are called off."
    tell(users, "pairing", f"decision:{decision.pk}", text, tournament.get_absolute_url())
