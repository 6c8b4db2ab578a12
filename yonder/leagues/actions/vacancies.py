"""Finding stand-ins for a team's boards. It follows from how they stand, so it is safe to do twice."""

from datetime import datetime, timedelta

from records.match.refusal import Refusal
from yonder.accounts.models import User
from yonder.leagues.actions.base import changing
from yonder.leagues.alternates import StandIns
from yonder.leagues.models import Season, Vacancy
from yonder.leagues.phrases import ALTERNATE, LeagueNews
from yonder.tournaments.actions import base as tournaments
from yonder.tournaments.actions import lineups
from yonder.tournaments.actions.base import tell
from yonder.tournaments.meetings import Meeting, open_meetings
from yonder.tournaments.models import Entry
from yonder.tournaments.progress import Progress
from yonder.web.errors import found


def keep(season: Season, progress: Progress, now: datetime) -> None:
    """Opens those that are needed, asks whoever is next, and closes the rest."""
    stand_ins = StandIns(season, progress)
    own = season.vacancies.filter(is_open=True, pairing__round__tournament=progress.tournament)
    needless, short = {(one.pairing_id, one.board, one.team_id): one for one in own}, {}
    for meeting in open_meetings(progress):
        away = sorted(team.pk for team in meeting.entries if stand_ins.is_short(meeting, team))
        if away != meeting.plan.excused:
            short[meeting.pairing.id, meeting.board] = away
        for team in meeting.entries:
            if stand_ins.needs_one(meeting, team):
                vacancy = needless.pop((meeting.pairing.id, meeting.board or 0, team.pk), None)
                _ask_on(stand_ins, meeting, team, vacancy or _open(season, meeting, team, now), now)
    own.filter(pk__in=[one.pk for one in needless.values()]).update(is_open=False)
    if short:
        with tournaments.changing(progress.tournament.pk) as held:
            for (pairing_id, board), away in short.items():
                meeting = Meeting(held, held.pairings[pairing_id], board)
                lineups.set_excused(meeting, [held.entries[pk] for pk in away])


def _open(season: Season, meeting: Meeting, team: Entry, now: datetime) -> Vacancy:
    board = meeting.board or 0
    vacancy = season.vacancies.create(pairing_id=meeting.pairing.id, board=board, team=team, next_at=now)
    who = next(iter(meeting.players(team)), LeagueNews.NOBODY())
    told = LeagueNews.SEEKING(who=who, board=board + 1, pairing=meeting.pairing)
    tell(season.league, [team.captain_user], ALTERNATE, f"vacancy:{vacancy.pk}:open", told, meeting.path)
    return vacancy


def _ask_on(stand_ins: StandIns, meeting: Meeting, team: Entry, vacancy: Vacancy, now: datetime) -> None:
    """The team's reserves at once, and then one alternate at a time. All who were asked can accept."""
    reserves, alternates, league = (
        stand_ins.reserves(meeting, team),
        stand_ins.alternates(meeting),
        stand_ins.league,
    )
    could = {one.pk for one in (*reserves, *alternates)}
    is_awaited = could.intersection(vacancy.asked).difference(vacancy.declined)
    if vacancy.next_at and now < vacancy.next_at and is_awaited:
        return
    unasked = [[one for one in some if one.pk not in vacancy.asked] for some in (reserves, alternates)]
    facts = {"board": vacancy.board + 1, "team": team, "round": meeting.pairing.round}
    if chosen := unasked[0] or unasked[1][:1]:
        vacancy.asked += [one.pk for one in chosen]
        vacancy.next_at = now + timedelta(minutes=league.alternate_minutes)
        stand_ins.times_asked.update(one.pk for one in chosen)
        told = (LeagueNews.STAND_IN_BY if meeting.play_by else LeagueNews.STAND_IN)(**facts)
        users = [one.user_id for one in chosen]
        tell(league, users, ALTERNATE, f"vacancy:{vacancy.pk}", told, "/fixtures/", meeting.play_by)
        vacancy.save()
    elif vacancy.next_at:
        vacancy.next_at = None
        told = LeagueNews.NO_STAND_IN(board=facts["board"], pairing=meeting.pairing)
        tell(league, [team.captain_user], ALTERNATE, f"vacancy:{vacancy.pk}:nobody", told, meeting.path)
        vacancy.save()


def answer(user: User, league_id: str, vacancy_id: int, accepts: bool) -> Vacancy:
    """The league's lock puts two who accept at once in an order."""
    with changing(league_id) as league:
        own = Vacancy.objects.filter(pk=vacancy_id, season__league=league, asked__contains=[user.player.pk])
        vacancy = found(own.select_related("team"), "You have not been asked to take that board.")
        if vacancy.taken_by == user.player:
            if accepts:
                return vacancy
            raise Refusal(
                "not_in_play", "You have taken this board. To give it up, mark the round as missed."
            )
        if accepts:
            _take(user, vacancy)
        else:
            vacancy.declined = sorted({*vacancy.declined, user.player.pk})
        vacancy.save()
        return vacancy


def _take(user: User, vacancy: Vacancy) -> None:
    if vacancy.taken_by:
        raise Refusal("seat_taken", "Someone else was quicker, and has taken the board.")
    with tournaments.changing(vacancy.team.tournament_id) as progress:
        meeting, team = (
            Meeting(progress, progress.pairings[vacancy.pairing_id], vacancy.board),
            progress.entries[vacancy.team_id],
        )
        stand_ins = StandIns(vacancy.season, progress)
        if not vacancy.is_open or not meeting.is_open or not stand_ins.needs_one(meeting, team):
            raise Refusal("not_in_play", "That board no longer needs a stand-in.")
        if not stand_ins.may_take(meeting, team, user.player):
            raise Refusal("not_allowed", "You are away in that round, or have a board in it already.")
        lineups.stand_in(user, meeting, team)
    vacancy.taken_by, vacancy.is_open = user.player, False
