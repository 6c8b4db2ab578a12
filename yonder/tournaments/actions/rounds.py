"""Pairing a round: preview, swap, publish and unpair."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from itertools import chain, count

from django.db.models import Q
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.notices.actions.notices import notify_all
from yonder.pairing.crosstable import Seating, Unpairable
from yonder.play.actions import chat
from yonder.tournaments import fixtures, marks, slow_pairing, titles
from yonder.tournaments.actions import byes, legs, ratings, results
from yonder.tournaments.actions.base import changing, check_organiser, check_seen, message, record, tell
from yonder.tournaments.facts import TournamentFacts
from yonder.tournaments.models import Entry, Pairing, Round, Tournament
from yonder.tournaments.pairings import PairingState
from yonder.tournaments.phrases import PAIRING, TournamentNews, Trail
from yonder.tournaments.progress import Progress

CHANGED = "The rounds have changed meanwhile."


def pair(
    user: User,
    tournament_id: str,
    number: int,
    publish: bool = True,
    seen: str | None = None,
    background: bool = False,
) -> bool:
    """Returns whether anything was new. A preview that is there is published as it stands.

    With `background`, a field that is slow to pair is left to the tournament's job.
    """

    def attempt() -> bool:
        with changing(tournament_id) as progress:
            check_organiser(user, tournament := progress.tournament)
            if number <= progress.paired or (not publish and number == len(progress.rounds)):
                return False
            check_seen(seen, progress.version, CHANGED)
            if background and not progress.has_preview and progress.format.is_slow_to_pair:
                progress.format.check_may_pair(number, now := timezone.now())
                tournament.pairing_since = tournament.pairing_since or now
                tournament.pairing_publishes, tournament.trouble = publish, ""
            else:
                pair_next(user, progress, number, publish)
            return True

    return slow_pairing.run(attempt)


def pair_next(
    user: User | None, progress: Progress, number: int, publish: bool = True, quietly: bool = False
) -> None:
    progress.tournament.pairing_since = None
    progress.format.check_may_pair(number, timezone.now())
    if not progress.has_preview:
        progress = _seeded(progress)
        paired = _next_tables(assumed := _with_provisional_results(progress))
        made = Round.objects.create(tournament=progress.tournament, number=number)
        store(assumed, made, paired, boards_for(assumed, paired))
    if publish:
        _publish(user, progress := Progress(progress.tournament), number)
        if not quietly and not progress.format.is_continuous:
            tell_players(progress, progress.of_round(number))


def publish_all(tournament: Tournament, field: Iterable[Entry]) -> Progress:
    """Every round of a new division whose rounds all start together. Its league tells the players."""
    entries, now = {entry.pk: entry for entry in field}, timezone.now()
    tournament.entries.update(is_starter=True)
    for entry in entries.values():
        entry.is_starter = True
    times = _times(tournament, now)
    every = Round.objects.bulk_create(
        Round(tournament=tournament, number=n + 1, **times) for n in range(tournament.rounds or 0)
    )
    # Each round is paired after the one before, and then all are stored at once.
    draft, rows = Progress(tournament, TournamentFacts(entries, [], {}, [])), list[Pairing]()
    for made in every:
        draft.format.check_may_pair(made.number, now)
        paired = _next_tables(draft)
        new = _rows(draft, made, paired, boards_for(draft, paired))
        draft.add_round(made, [_state(draft, row, n) for n, row in enumerate(new, start=len(rows))])
        rows += new
    stored = {row.pk: _state(draft, row, row.pk) for row in Pairing.objects.bulk_create(rows)}
    progress = Progress(tournament, TournamentFacts(entries, every, stored, []))
    tournament.status = "running"
    legs.make_all(progress, [one for one in progress.published if not progress.is_by_appointment(one)])
    return progress


def _next_tables(progress: Progress) -> list[Seating]:
    try:
        return progress.format.pair()
    except Unpairable as reason:
        raise Refusal("cannot_pair", str(reason)) from None


def _times(tournament: Tournament, now: datetime) -> dict[str, datetime | None]:
    """Of a round that is published now."""
    return {
        "published_at": now,
        "contact_by": now + timedelta(hours=tournament.contact_hours) if tournament.contact_hours else None,
        "play_by": now + timedelta(hours=tournament.play_hours) if tournament.play_hours else None,
    }


def _with_provisional_results(progress: Progress) -> Progress:
    if not any(pairing.provisional for pairing in progress.pending):
        return progress
    assumed = Progress(progress.tournament)
    for pairing in assumed.pairings.values():
        pairing.result = pairing.result or marks.MARKS.get(pairing.provisional)
    return assumed


def _seeded(progress: Progress) -> Progress:
    if progress.paired or progress.tournament.is_managed:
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


def boards_for(
    progress: Progress, paired: Sequence[Seating], taken: Collection[int] = (), freed: Sequence[int] = ()
) -> list[int]:
    """The freed ones first. Whoever is fixed to a table gets it, unless boards are a bracket's places."""
    fixed: dict[int, int] = {}
    for place, table in enumerate(() if progress.format.has_bracket else paired):
        wishes = (progress.by_number[one].table for one in table if table[1:])
        if wish := next((one for one in wishes if one and one not in (*taken, *fixed.values())), None):
            fixed[place] = wish
    start, used = max([*taken, *freed], default=0) + 1, {*taken, *fixed.values()}
    free = (number for number in chain(freed, count(start)) if number not in used)
    return [fixed.get(place) or next(free) for place in range(len(paired))]


def store(
    progress: Progress, into: Round, paired: Sequence[Seating], boards: Iterable[int]
) -> list[PairingState]:
    rows = Pairing.objects.bulk_create(_rows(progress, into, paired, boards))
    return [_state(progress, row, row.pk) for row in rows]


def _rows(progress: Progress, into: Round, paired: Sequence[Seating], boards: Iterable[int]) -> list[Pairing]:
    return [
        Pairing(round=into, board=number, entries=[progress.by_number[one].pk for one in table])
        for number, table in zip(boards, paired, strict=False)
        if table
    ]


def _state(progress: Progress, row: Pairing, pk: int) -> PairingState:
    seated, is_online = (
        [progress.entries[one] for one in row.entries],
        not progress.tournament.is_over_the_board,
    )
    return PairingState(pk, row.round.number, row.board, seated, is_online=is_online)


def _publish(user: User | None, progress: Progress, number: int) -> None:
    tournament = progress.tournament
    absentees = []
    if number == 1:
        starters = {
            entry.pk for entry in (progress.active if progress.format.has_attendance else progress.field)
        }
        absentees = [entry for entry in progress.active if entry.pk not in starters]
        for entry in absentees:
            entry.status = "withdrawn"
        Entry.objects.bulk_update(absentees, ["status"])
        tournament.entries.update(is_starter=Q(pk__in=starters))
    if progress.format.has_attendance:
        tournament.entries.filter(bot=None).update(checked_in=False)
    Round.objects.filter(tournament=tournament, number=number).update(
        **_times(tournament, timezone.now()),
        absentees=[entry.pk for entry in absentees],
        lapsed_byes=byes.lapse(progress, number),
    )
    tournament.status, tournament.trouble = "running", ""
    playing = []
    for pairing in progress.of_round(number):
        gone = [entry for entry in pairing.entries if entry.status != "active"]
        if gone and len(pairing.entries) == 2:
            why = Trail.WITHDRAWN if gone[0].status == "withdrawn" else Trail.DISQUALIFIED
            results.exclude(user, progress, pairing, gone[0], why(who=gone[0]))
        elif not progress.is_by_appointment(pairing):
            playing.append(pairing)
    legs.make_all(progress, playing)


def tell_players(progress: Progress, pairings: Iterable[PairingState]) -> None:
    tournament, messages = progress.tournament, []
    for pairing in pairings:
        number = pairing.round
        if all(entry.status == "active" for entry in pairing.entries):
            told, path = TournamentNews.BYE(round=number), f"{tournament.get_absolute_url()}rounds/{number}/"
            if pairing.entries[1:]:
                kind = TournamentNews.PAIRED
                if pairing.is_over_the_board and tournament.has_fixtures:
                    kind = TournamentNews.PAIRED_UNCLAIMED
                elif pairing.is_over_the_board:
                    kind = TournamentNews.PAIRED_OVER_THE_BOARD
                told, path = (
                    kind(round=number, pairing=pairing),
                    fixtures.fixture_path(tournament, pairing) if tournament.has_fixtures else path,
                )
            messages.append(message(tournament, pairing.users, PAIRING, f"pairing:{pairing.id}", told, path))
    notify_all(messages)


def to_swap(progress: Progress, number: int, names: Sequence[str]) -> tuple[Entry, Entry, list[PairingState]]:
    """The two players, and their pairings."""
    one, other = (progress.named(name) for name in names)
    pairings = [pairing for pairing in progress.of_round(number) if {one, other} & set(pairing.entries)]
    if one == other or not {one, other} <= {entry for pairing in pairings for entry in pairing.entries}:
        raise Refusal("bad_request", "Name two different players of this round.", field="players")
    return one, other, pairings


def swap_in_preview(user: User, progress: Progress, names: Sequence[str], seen: str | None) -> None:
    """Two players change places. Within one pairing, they change sides."""
    check_organiser(user, progress.tournament)
    check_seen(seen, progress.version, CHANGED)
    one, other, pairings = to_swap(progress, number := len(progress.rounds), names)
    for pairing in pairings:
        swapped = [{one: other, other: one}.get(entry, entry).pk for entry in pairing.entries]
        Pairing.objects.filter(pk=pairing.id).update(entries=swapped)
    record(progress.tournament, user, "swap", Trail.SWAPPED(round=number, who=[one, other]))


def unpair(user: User, tournament_id: str, number: int, seen: str | None = None) -> None:
    """Only the last round, and only while nobody has played in it."""
    with changing(tournament_id) as progress:
        tournament, pairings = progress.tournament, progress.of_round(number)
        check_organiser(user, tournament)
        if tournament.is_managed:
            raise Refusal("not_allowed", "A division's rounds stay. Void a fixture instead.")
        check_seen(seen, progress.version, CHANGED)
        if not number or number not in (len(progress.rounds), progress.paired):
            raise Refusal(
                "not_in_play",
                "Only the last round can be unpaired, and that is not round {number}.",
                number=number,
            )
        for pairing in pairings:
            legs.call_off(pairing.open_legs)
        # Asked after they are called off, so that no move can slip in. A refusal undoes that too.
        events = titles.events_of_people([leg.match_id for pairing in pairings for leg in pairing.legs])
        moved = events.filter(kind__in=("move", "resign", "draw", "adjudicate"))
        entered = tournament.decisions.filter(
            kind="played", pairing_number__in=[pairing.id for pairing in pairings]
        )
        if (
            moved.exclude(data__has_key="forced").exists()
            or entered.exists()
            or any(one.sheet for one in pairings)
        ):
            raise Refusal(
                "not_in_play", "Play has begun in round {number}. Correct its results instead.", number=number
            )
        Round.objects.filter(tournament=tournament, number__gte=number).delete()
        tournament.pairing_since = None
        chat.clear(pairing.room for pairing in pairings)
        if number == progress.paired:
            _undo_publishing(user, progress, progress.rounds[number - 1])
        if number == 1:
            _renumber(progress, by_rating=False)


def _undo_publishing(user: User, progress: Progress, undone: Round) -> None:
    tournament, number = progress.tournament, undone.number
    byes.restore(progress, number, undone.lapsed_byes)
    for pairing in progress.of_round(number):
        ratings.lift_ruling(pairing)
        for leg in (leg for leg in pairing.legs if leg.outcome):
            ratings.strike(leg.match_id)
    # But for any who have come back since and left again, or whom the organiser has withdrawn.
    tournament.entries.filter(
        pk__in=undone.absentees, status="withdrawn", checked_in=False, is_taken_out=False
    ).update(status="active")
    if progress.format.has_attendance:
        came = [entry.pk for pairing in progress.of_round(number) for entry in pairing.entries]
        tournament.entries.filter(pk__in=came).update(checked_in=True)
    tournament.round_minutes = None  # or the schedule would at once pair it again
    tournament.status = "running"
    if number == 1:
        tournament.status, tournament.starts_at, tournament.rests_score = "registration", None, False
        tournament.entries.update(is_starter=False, is_struck=False)
    decision = record(tournament, user, "unpair", Trail.UNPAIRED(round=number))
    users = {user for pairing in progress.of_round(number) for user in pairing.users}
    told = TournamentNews.UNPAIRED(round=number)
    tell(tournament, users, PAIRING, f"decision:{decision.pk}", told, tournament.get_absolute_url())
