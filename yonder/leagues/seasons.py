"""Starting a season, and closing it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.leagues import access, following, outcomes, tables, terms, webhook
from yonder.leagues.draft import Draft
from yonder.leagues.models import Division, League, Place, Season
from yonder.leagues.sides import people
from yonder.notices.telling import tell
from yonder.pairing import divisions
from yonder.pairing.timetable import days_after, start_after
from yonder.tournaments import access as tournaments
from yonder.tournaments import appointments
from yonder.tournaments.deadline import settle
from yonder.tournaments.models import Entry, Pairing, Tournament
from yonder.tournaments.progress import Progress
from yonder.tournaments.setting_up import USUAL_TIEBREAKS
from yonder.web import sizes

INHERITED = ("clock", "rated", "vacations", "cycles", "no_show_minutes", "deadline_rule", "leaver_rule")


def start(user: User, league_id: str, number: int) -> bool:
    """Closes the season before. Returns whether anything was new."""
    access.check_organiser(user, access.find(league_id))
    _settle_overdue(league_id)
    with access.changing(league_id) as league:
        last, now = league.latest_season(), timezone.now()
        done = last.number if last else 0
        if number <= done:
            return False
        if number > done + 1:
            raise Refusal("cannot_pair", f"Season {done + 1} comes first.")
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
        raise Refusal("cannot_pair", f"A result of season {last.number} is missing: {_listed(missing)}.")
    draft = Draft(league)
    if len(draft.field) < draft.fewest:
        raise Refusal("cannot_pair", draft.too_few)
    if last:
        outcomes.mark(last, draft.field)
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
    Tournament.objects.filter(division__season=season).exclude(deadline__lte=now).update(deadline=now)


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
        number=number, started_at=began, round_days=league.round_days, deadline=deadline
    )


def _tournament(league: League, season: Season, level: int, size: int) -> Tournament:
    first, *rotation = terms.games_in_season(league, season.number)
    suffix = f", season {season.number}, division {level}"
    tournament = Tournament.objects.create(
        name=league.name[: sizes.TITLE - len(suffix)] + suffix,
        organiser_id=league.organiser_id,
        format="round_robin",
        rounds=terms.rounds_for(league, size),
        tiebreaks=USUAL_TIEBREAKS["round_robin"],
        is_open=False,
        is_division=True,
        rotation=rotation,
        has_teams=bool(league.boards),
        legs=league.boards or league.legs,
        deadline=season.deadline,
        **first,
        **{name: getattr(league, name) for name in INHERITED},
    )
    tournament.arbiters.set(league.arbiters.all())
    return tournament


def _fill(draft: Draft, division: Division, field: list[int]) -> None:
    league, tournament, sides = draft.league, division.tournament, [draft.field[pk] for pk in field]
    for number, side in enumerate(sides, start=1):
        entry = Entry.objects.create(
            tournament=tournament,
            number=number,
            name=draft.sides.name(side),
            rating=draft.ratings.get(side.pk),
            user_id=side.captain_id,
            partner_id=side.players[1] if side.players[1:] and not side.team else None,
            squad=draft.sides.able(side) if side.team else [],
        )
        Place.objects.create(division=division, side=side, entry=entry, rank=number)
        if side.moved_to:
            summary = f"{entry.name} was moved to this division in the draft."
            tournaments.record(tournament, league.organiser, "move", summary)
    users = [user for side in sides for user in people(side)]
    text = (
        f"{league.name}: season {division.season.number} has begun, and you are in division {division.level}."
    )
    tell(users, "pairing", f"division:{division.pk}", text, tournament.get_absolute_url())


def close(user: User, league_id: str, number: int) -> None:
    """Brings the deadline forward to now."""
    set_deadline(user, league_id, number, None)
    _settle_overdue(league_id)
    with access.changing(league_id) as league:
        if not (season := access.season_of(league, number)).closed_at:
            following.follow(league, season, timezone.now(), thoroughly=True)


def last_agreed_time(season: Season) -> datetime | None:
    """Of the fixtures that lie ahead."""
    ahead = Pairing.objects.filter(round__tournament__division__season=season, starts_at__gt=timezone.now())
    return ahead.order_by("starts_at").values_list("starts_at", flat=True).last()


def set_deadline(user: User, league_id: str, number: int, deadline: datetime | None) -> list[str]:
    """Returns what it is too early for."""
    with access.changing(league_id) as league:
        access.check_organiser(user, league)
        season, now = access.season_of(league, number), timezone.now()
        if deadline and deadline <= now:
            raise Refusal("bad_request", "deadline: That time has passed.")
        if season.closed_at or (season.deadline and season.deadline <= now):
            if deadline:
                raise Refusal("not_in_play", f"Season {number} is over.")
            return []
        if deadline and deadline == season.deadline:
            return []
        season.deadline, cut_off = deadline or now, []
        season.save()
        for division in following.locked(season):
            with tournaments.changing(division.tournament_id) as progress:
                progress.tournament.deadline = season.deadline
                summary = "The deadline is moved." if deadline else "The season is closed by the organiser."
                tournaments.record(progress.tournament, user, "deadline", summary)
                if deadline:
                    cut_off += _announce_deadline(user, season, progress, deadline)
        if cut_off:
            text = f"{league.name}: the new deadline of season {number} cuts off {_listed(cut_off)}."
            key, path = f"season:{season.pk}:cut:{now}", f"{league.get_absolute_url()}desk/"
            tell(filter(None, {user.pk, league.organiser_id}), "league", key, text, path)
        return cut_off


def _announce_deadline(user: User, season: Season, progress: Progress, deadline: datetime) -> list[str]:
    users = [player for entry in progress.active for player in entry.users]
    text = f"{season.league.name}: the deadline of season {season.number} is now"
    tell(users, "league", f"season:{season.pk}:{timezone.now()}", text, season.get_absolute_url(), deadline)
    dropped = appointments.drop_times_after(user, progress, deadline)
    late = [n for n in range(progress.paired + 1, progress.planned + 1) if season.round_due(n) >= deadline]
    level = progress.tournament.division.level
    return [f"the time agreed for {board.title}" for board in dropped] + [
        f"round {number} of division {level}" for number in late
    ]


def _listed(things: Sequence[str]) -> str:
    shown = "; ".join(things[:5])
    return f"{shown}; and {len(things) - 5} more" if things[5:] else shown
