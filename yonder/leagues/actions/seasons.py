"""Starting a season, and closing it."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.accounts.phrases import Phrase
from yonder.leagues import queries, terms
from yonder.leagues.actions import following, tables, webhook
from yonder.leagues.actions.base import changing, check_organiser
from yonder.leagues.draft import SeasonDraft
from yonder.leagues.models import Division, League, Place, Season
from yonder.leagues.phrases import LEAGUE, LeagueNews, LeagueTrail
from yonder.leagues.sides import able
from yonder.pairing import divisions
from yonder.pairing.timetable import days_after, start_after
from yonder.tournaments.actions import appointments, entries, managed
from yonder.tournaments.actions import base as tournaments
from yonder.tournaments.actions.base import tell
from yonder.tournaments.actions.deadline import settle
from yonder.tournaments.models import Tournament
from yonder.tournaments.phrases import PAIRING
from yonder.tournaments.progress import Progress
from yonder.web import sizes
from yonder.web.wording import first_few

POLICY = {"has_fixtures": True, "leavers_forfeit": True}  # of its divisions
INHERITED = (
    *("format", "clock", "rated", "vacations", "cycles", "scoring", "points"),
    *queries.RULES,
)


def start(user: User, league_id: str, number: int) -> bool:
    """Closes the season before. Returns whether anything was new."""
    check_organiser(user, queries.league_of(league_id))
    _settle_overdue(league_id)
    with changing(league_id) as league:
        last, now = league.latest_season(), timezone.now()
        done = league.number_after(last) - 1
        if number < league.first_season:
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
    if len(draft.field) < draft.fewest:
        raise Refusal("cannot_pair", draft.too_few)
    if last:
        tables.mark(last, draft.field)
        _seal(last, now)
    season = _timed(league, draft.number, league.next_at if not by else None, now)
    drawn = divisions.playable(draft.divisions, draft.fewest)
    promotions = divisions.promotions([*map(len, drawn)], league.promote)
    for level, (field, up) in enumerate(zip(drawn, promotions, strict=True), start=1):
        tournament = _tournament(league, season, level, len(field))
        division = Division.objects.create(season=season, level=level, tournament=tournament, up=up)
        _fill(draft, division, field)
        following.publish_due(season, division, now)
        tables.refresh(division, Progress(tournament))
    league.sides.update(moved_to=None)
    if league.opt_in:
        league.sides.filter(pk__in=draft.field).update(status="out")
    league.trouble = ""
    webhook.post_season(league, season, "season_started")


def _seal(season: Season, now: datetime) -> None:
    """From here on, a corrected result no longer changes the draw."""
    Place.objects.filter(division__season=season).update(drawn_rank=F("rank"), drawn_move=F("move"))
    managed.end_by(Tournament.objects.filter(division__season=season), now)


def _timed(league: League, number: int, planned: datetime | None, now: datetime) -> Season:
    """A start that is a little late keeps to the schedule. One off it skips the next, if that is too near."""
    days = terms.length(league)
    half = timedelta(days=days or 0) / 2
    began = planned if planned and now - planned < half else now
    deadline = days_after(began, days, league.zone) if days else None
    league.next_at = None
    if league.starts_at and league.every_days and deadline:
        last_round = timedelta(days=league.round_days * (terms.rounds_for(league, league.division_size) - 1))
        # The last round gets at least half of its usual time.
        league.next_at = start_after(
            began + half + last_round / 2, league.starts_at, league.every_days, league.zone
        )
        deadline = min(deadline, league.next_at)
    return league.seasons.create(
        number=number,
        started_at=began,
        round_days=league.round_days,
        deadline=deadline,
        rule_book=league.rule_book,
    )


def _tournament(league: League, season: Season, level: int, size: int) -> Tournament:
    first, *rotation = terms.games_in_season(league, season.number)
    suffix = f", season {season.number}, division {level}"
    return managed.create(
        league,
        league.tiebreaks,
        name=league.name[: sizes.TITLE - len(suffix)] + suffix,
        rounds_overlap=not league.is_swiss,
        rounds=terms.rounds_for(league, size),
        rotation=rotation,
        has_teams=bool(league.boards),
        legs=league.boards or league.legs,
        deadline=season.deadline,
        **first,
        **POLICY,
        **{name: getattr(league, name) for name in INHERITED},
    )


def _fill(draft: SeasonDraft, division: Division, field: list[int]) -> None:
    league, tournament, sides = draft.league, division.tournament, [draft.field[pk] for pk in field]
    if league.is_swiss:  # its pairing counts on seeds by strength
        sides.sort(key=lambda side: -draft.ratings.get(side.pk, 0))
    for number, side in enumerate(sides, start=1):
        entry = entries.of_players(able(side), tournament=tournament, number=number, team=side.team)
        entry.rating, entry.captain = draft.ratings.get(side.pk), side.captain if side.team else None
        entries.store(entry)
        Place.objects.create(division=division, side=side, entry=entry, rank=number)
        if side.moved_to:
            tournaments.record(tournament, league.organiser, "move", LeagueTrail.MOVED(who=entry))
    users = [user for side in sides for user in side.users]
    told = LeagueNews.BEGUN(season=division.season.number, level=division.level)
    tell(league, users, PAIRING, f"division:{division.pk}", told, tournament.get_absolute_url())


def close(user: User, league_id: str, number: int) -> None:
    """Brings the deadline forward to now."""
    set_deadline(user, league_id, number, None)
    _settle_overdue(league_id)
    with changing(league_id) as league:
        if not (season := queries.season_of(league, number)).closed_at:
            following.follow(league, season, timezone.now(), thoroughly=True)


def set_deadline(user: User, league_id: str, number: int, deadline: datetime | None) -> list[Phrase]:
    """Returns what it is too early for."""
    with changing(league_id) as league:
        check_organiser(user, league)
        season, now = queries.season_of(league, number), timezone.now()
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
        for division in following.locked(season):
            with tournaments.changing(division.tournament_id) as progress:
                what = LeagueTrail.DEADLINE_MOVED() if deadline else LeagueTrail.CLOSED()
                managed.set_deadline(user, progress, season.deadline, what)
                if deadline:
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
    return [LeagueNews.AGREED_TIME(pairing=pairing) for pairing in dropped] + [
        LeagueNews.ROUND(round=number, level=progress.tournament.division.level) for number in late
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
