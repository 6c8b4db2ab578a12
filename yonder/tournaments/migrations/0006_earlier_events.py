"""Fills the new columns for the events of release 0.1.0, from what it stored."""

from itertools import product
from typing import Any

from django.db import migrations

DAY = 24 * 60  # minutes
USUAL_NO_SHOW = 10
USUAL_TIEBREAKS = {
    "swiss": ["direct_encounter", "buchholz", "buchholz_cut1", "sonneborn_berger", "wins"],
    "round_robin": ["direct_encounter", "sonneborn_berger", "wins"],
    "knockout": [],
    "arena": ["wins", "sonneborn_berger"],
}


def fill(apps: Any, schema_editor: Any) -> None:
    rounds, pairings = (apps.get_model("tournaments", name).objects for name in ("Round", "Pairing"))
    changes = apps.get_model("ratings", "Change").objects
    for tournament in apps.get_model("tournaments", "Tournament").objects.iterator():
        published = list(rounds.filter(tournament=tournament, published_at__isnull=False))
        tables = list(pairings.filter(round__in=published).values_list("round__number", "entries"))
        if tournament.format == "round_robin":
            _keep_figures(tournament, published, tables)
        if not tournament.is_division:
            _find_defaults(tournament)
            entries = list(tournament.entries.all())
            absentees = _absentees(tournament, entries) if published else []
            rounds.filter(tournament=tournament, number=1).update(absentees=absentees)
            for entry in entries:
                # Who withdrew them was not stored, so a closed event takes them back only by its organiser.
                entry.is_taken_out = entry.status != "active" and entry.pk not in absentees
                entry.is_rating_set = entry.rating not in _club_ratings(changes, tournament, entry)
                if entry.byes:
                    entry.given_byes = _given_byes(tournament, entry)
                    _drop_byes_after_leaving(tournament, entry, published, tables)
                entry.save()
        tournament.save()
    # A restore runs all migrations in one transaction, and a table with checks pending cannot be altered.
    schema_editor.connection.check_constraints()


def _keep_figures(tournament: Any, published: list[Any], tables: list[tuple[int, list[int]]]) -> None:
    tournament.rests_score = any(len(entries) == 1 for _, entries in tables)
    if tournament.status == "finished" and tournament.decisions.filter(kind="swap").exists():
        tournament.rounds = len(published)  # or it would run on until all have met


def _find_defaults(tournament: Any) -> None:
    clock, minutes = tournament.clock or {}, tournament.no_show_minutes
    if "initial" in clock:
        usual, is_of_another_clock = USUAL_NO_SHOW, minutes > 0 and minutes % DAY == 0
    else:
        usual, is_of_another_clock = sum(clock.values()) * DAY, bool(clock) and minutes == USUAL_NO_SHOW
    if minutes == usual or (is_of_another_clock and tournament.status != "finished"):
        tournament.no_show_minutes = usual
        tournament.defaulted.append("no_show_minutes")
    if tournament.tiebreaks == USUAL_TIEBREAKS[tournament.format]:
        tournament.defaulted.append("tiebreaks")


def _absentees(tournament: Any, entries: list[Any]) -> list[int]:
    unseen = (entry for entry in entries if not entry.checked_in and not entry.is_starter)
    return [entry.pk for entry in unseen if tournament.check_in and entry.status == "withdrawn"]


def _club_ratings(changes: Any, tournament: Any, entry: Any) -> set[int | None]:
    """All that the entry can have been given without its organiser."""
    histories = [
        {round(mu) for mu in changes.filter(game=tournament.game, user=user).values_list("mu", flat=True)}
        for user in (entry.user_id, entry.partner_id)
        if user and entry.rating
    ]
    averages = {sum(ratings) // len(ratings) for ratings in product(*histories) if ratings}
    return averages.union([None], *histories)


def _given_byes(tournament: Any, entry: Any) -> list[int]:
    """Those whose points a player could not have got by asking."""
    worth = {int(number): points for number, points in entry.byes.items()}
    halves = [number for number, points in worth.items() if points == 0.5]
    last = tournament.rounds or (tournament.entries.count() - 1).bit_length()
    could_ask = {*halves[:1], *(n for n, points in worth.items() if not points and (halves or n >= last))}
    return sorted(worth.keys() - could_ask)


def _drop_byes_after_leaving(
    tournament: Any, entry: Any, published: list[Any], tables: list[tuple[int, list[int]]]
) -> None:
    """Where it is certain: the time of a withdrawal was not stored, but that of a disqualification was."""
    if entry.status == "active":
        return
    seated = [number for number, entries in tables if entry.pk in entries]
    ruled = tournament.decisions.filter(kind="disqualify", summary=f"{entry.name} is disqualified.").last()
    was_there = bool(seated) or entry.is_starter
    is_gone = not was_there and not entry.checked_in
    for one in published:
        key = str(one.number)
        is_gone |= bool(entry.status == "disqualified" and ruled and ruled.at < one.published_at)
        # Left out of a round without a bye, and never paired again.
        is_gone |= was_there and one.number > max(seated, default=0) and key not in entry.byes
        if is_gone and key in entry.byes:
            one.lapsed_byes[str(entry.pk)] = entry.byes.pop(key)
            one.save(update_fields=["lapsed_byes"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0005_deletable_before_play"), ("ratings", "0002_scores")]

    operations = [migrations.RunPython(fill)]
