"""Starting a season, and closing it."""

from datetime import datetime, timedelta

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.accounts.phrases import Phrase
from yonder.leagues import queries, terms
from yonder.leagues.actions import divisions, following, solo, tables, webhook
from yonder.leagues.actions.base import changing, check_organiser
from yonder.leagues.draft import SeasonDraft
from yonder.leagues.models import Division, League, Season, Side
from yonder.leagues.phrases import LEAGUE, LeagueNews, LeagueTrail
from yonder.leagues.sides import able
from yonder.notices.actions.notices import NoticeOrder, notify_all
from yonder.pairing.timetable import days_after, start_after
from yonder.tournaments import slow_pairing
from yonder.tournaments.actions import appointments, entries, managed
from yonder.tournaments.actions import base as tournaments
from yonder.tournaments.actions.base import message, tell
from yonder.tournaments.actions.deadline import settle
from yonder.tournaments.models import Entry, Tournament
from yonder.tournaments.phrases import PAIRING
from yonder.tournaments.progress import Progress
from yonder.web.wording import first_few


def start(user: User, league_id: str, number: int) -> bool:
    """Closes the season before. Returns whether anything was new."""
    check_organiser(user, queries.league_of(league_id))
    _settle_overdue(league_id)
    return slow_pairing.run(lambda: _start(user, league_id, number))


def _start(user: User, league_id: str, number: int) -> bool:
    with changing(league_id) as league:
        last, now = league.latest_season(), timezone.now()
        done = league.number_after(last) - 1
        if number < league.first_season and not league.seasons.filter(number=number).exists():
            raise Refusal(
                "cannot_pair", "Its first season here is season {number}.", number=league.first_season
            )
        if number <= done:
            return False
        if number > done + 1:
            raise Refusal("cannot_pair", "Season {number} comes first.", number=done + 1)
        start_next(user, league, now)
        return True


def _settle_overdue(league_id: str) -> None:
    """The divisions' own job does this too, but an organiser should not have to wait for it."""
    running = Division.objects.filter(season__league=league_id, season__closed_at=None)
    for tournament_id in running.values_list("tournament", flat=True):
        settle(tournament_id, timezone.now())
    following.catch_up(league_id)


def start_next(by: User | None, league: League, now: datetime) -> None:
    last = league.latest_season()
    if last and (missing := following.follow(league, last, now, thoroughly=True)):
        raise Refusal(
            "cannot_pair",
            "A result of season {number} is missing: {missing}.",
            number=last.number,
            missing=first_few(missing),
        )
    draft = SeasonDraft(league)
    if draft.obstacle:
        raise Refusal("cannot_pair", draft.obstacle)
    if last:
        tables.mark(last, draft.field)
        tables.seal(last, now)
    season = _timed(draft, league.next_at if not by else None, now)
    messages = []
    for division, field in draft.divisions_of(season):
        divisions.create(division, divisions.settings_for(league, season, len(field)))
        messages.append(_news_of_start(league, division, [draft.field[pk] for pk in field]))
        _begin(draft, division, field, now)
    notify_all(messages)
    if not (league.webhook or league.boards):  # with no posts or stand-ins, its job would find nothing to do
        managed.pass_over_news(Tournament.objects.filter(division__season=season))
    solo.close_list(league, draft.field.values())
    league.sides.update(moved_to=None)
    league.sides.filter(pk__in=draft.field).update(is_imported=False)
    if league.opt_in:
        league.sides.filter(pk__in=draft.field).update(status="out")
    league.trouble = ""
    webhook.post_season(league, season, "season_started")


def _timed(draft: SeasonDraft, planned: datetime | None, now: datetime) -> Season:
    """A start that is a little late keeps to the schedule. One off it skips the next, if that is too near."""
    league = draft.league
    days, final_days = terms.stage_lengths(league)
    half = timedelta(days=days or 0) / 2
    began = planned if planned and now - planned < half else now
    deadline = days_after(began, days, league.zone) if days else None
    league.next_at = None
    if league.starts_at and league.every_days and deadline:
        last_round = timedelta(days=league.round_days * (terms.rounds_for(league, league.division_size) - 1))
        # The last round gets at least half of its usual time.
        earliest = began + half + (last_round + timedelta(days=final_days or 0)) / 2
        league.next_at = start_after(earliest, league.starts_at, league.every_days, league.zone)
        deadline = min(deadline, league.next_at)
    return league.seasons.create(
        number=draft.number,
        started_at=began,
        round_days=league.round_days,
        deadline=deadline,
        rule_book=league.rule_book,
        conduct={name: getattr(league, name) for name in queries.CONDUCT},
        final=league.final if draft.has_final else "",
        final_days=final_days,
    )


def _news_of_start(league: League, division: Division, sides: list[Side]) -> NoticeOrder:
    number, users = division.season.number, [user for side in sides for user in side.users]
    told = (
        LeagueNews.BEGUN_IN(season=number, name=division.name)
        if division.is_group
        else LeagueNews.BEGUN(season=number, level=division.level)
    )
    path = division.tournament.get_absolute_url()
    return message(league, users, PAIRING, f"division:{division.pk}", told, path)


def _begin(draft: SeasonDraft, division: Division, field: list[int], now: datetime) -> None:
    league, tournament, sides = draft.league, division.tournament, [draft.field[pk] for pk in field]
    if league.is_swiss:  # its pairing counts on seeds by strength
        sides.sort(key=lambda side: -draft.ratings.get(side.pk, 0))
    entered = {side.pk: _entry(side, draft.ratings.get(side.pk)) for side in sides}
    divisions.begin(division, entered, now)
    for side in sides:
        if side.moved_to:
            tournaments.record(tournament, league.organiser, "move", LeagueTrail.MOVED(who=entered[side.pk]))


def _entry(side: Side, rating: int | None) -> Entry:
    captain = side.captain if side.team else None
    return entries.of_players(able(side), team=side.team, captain=captain, rating=rating)


def close(user: User, league_id: str, number: int, stage: str | None = None) -> None:
    """Brings the deadline forward to now. Groups then go on to their final."""
    set_deadline(user, league_id, number, None, stage)
    _settle_overdue(league_id)
    with changing(league_id) as league:
        if not (season := queries.season_of(league, number)).closed_at:
            following.follow(league, season, timezone.now(), thoroughly=True)


def set_deadline(
    user: User, league_id: str, number: int, deadline: datetime | None, stage: str | None = None
) -> list[Phrase]:
    """Returns what it is too early for."""
    with changing(league_id) as league:
        check_organiser(user, league)
        season, now = queries.season_of(league, number), timezone.now()
        if stage == "groups" and season.final_started_at:
            raise Refusal("stale", "The groups have ended, and the final has begun. Nothing was done.")
        if deadline and deadline <= now:
            raise Refusal("bad_request", "That time has passed.", field="deadline")
        if season.closed_at or (season.deadline and season.deadline <= now):
            if deadline:
                raise Refusal("not_in_play", "Season {number} is over.", number=number)
            return []
        if deadline and deadline == season.deadline:
            return []
        season.deadline, cut_off = deadline or now, []
        season.save()
        held = following.locked(season)
        running = [one.tournament for one in held if not (season.final_started_at and one.is_group)]
        what = LeagueTrail.DEADLINE_MOVED() if deadline else LeagueTrail.CLOSED()
        managed.set_deadline(user, running, season.deadline, what)
        if deadline:
            for progress in Progress.of_all(running):
                cut_off += _announce_deadline(user, season, progress, deadline)
        if cut_off:
            things = [*cut_off[:5], LeagueNews.MORE(count=len(cut_off) - 5)] if cut_off[5:] else cut_off
            told = LeagueNews.CUT_OFF(season=number, things=things)
            key, path = f"season:{season.pk}:cut:{now}", f"{league.get_absolute_url()}desk/"
            tell(league, {user.pk, *league.organiser_ids()}, LEAGUE, key, told, path)
        return cut_off


def _announce_deadline(user: User, season: Season, progress: Progress, deadline: datetime) -> list[Phrase]:
    users = [player for entry in progress.active for player in entry.users]
    key, told = f"season:{season.pk}:{timezone.now()}", LeagueNews.NEW_DEADLINE(season=season.number)
    tell(season.league, users, LEAGUE, key, told, season.get_absolute_url(), deadline)
    dropped = appointments.drop_times_after(user, progress, deadline)
    late = [n for n in range(progress.paired + 1, progress.planned + 1) if season.round_due(n) >= deadline]
    name = progress.tournament.division.name_in_sentence
    return [LeagueNews.AGREED_TIME(pairing=pairing) for pairing in dropped] + [
        LeagueNews.ROUND_OF(round=number, name=name) for number in late
    ]


def move_in_draft(user: User, league_id: str, name: str, level: int | None) -> None:
    """None undoes it."""
    with changing(league_id) as league:
        check_organiser(user, league)
        draft = SeasonDraft(league)
        if (side := draft.sides.named(name)).pk not in draft.field:
            raise Refusal("not_in_play", "{side} is not in the draft.", side=side.name)
        if level and level > len(draft.drawn) + 1:
            raise Refusal(
                "bad_request",
                "The lowest is {number}, for a new division.",
                field="level",
                number=len(draft.drawn) + 1,
            )
        is_as_drawn = level and side.pk in [*draft.drawn, []][level - 1]
        side.moved_to = None if is_as_drawn else level
        side.save()


def check_may_reopen(tournament_id: str) -> None:
    """Refuses to have a division's game played on once places have been given by its result."""
    division = Division.objects.select_related("season").get(tournament=tournament_id)
    if division.season.closed_at:
        raise Refusal(
            "not_in_play",
            "Season {number} is closed, and its places rest on this game. Correct the result instead.",
            number=division.season.number,
        )
    if division.is_group and division.season.final_started_at:
        raise Refusal("not_in_play", "The final was drawn from this group. Correct the result instead.")
