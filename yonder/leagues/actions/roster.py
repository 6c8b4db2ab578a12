"""Importing a roster, at once or in the background. It is stored whole or not at all."""

from collections.abc import Sequence

from django.utils import timezone

from yonder.accounts.actions import claims, players
from yonder.accounts.models import User
from yonder.leagues.actions import invitations, solo, uploads
from yonder.leagues.actions.base import changing, check_organiser
from yonder.leagues.models import Enrolment, League, RosterUpload, Side
from yonder.leagues.phrases import LEAGUE, LeagueNews
from yonder.leagues.roster import PlannedRow, RosterPlan
from yonder.spreadsheets.people import ListedPlayer, WhoIsWho
from yonder.tournaments.actions.base import tell
from yonder.web.sheets import refused_line

BATCH = 250  # rows, between two reports of progress


def take(
    user: User, league_id: str, listed: Sequence[ListedPlayer], choices: WhoIsWho, mail: bool
) -> RosterPlan:
    with changing(league_id) as league:
        check_organiser(user, league)
        uploads.clear(RosterUpload, league)
        return _take(user, league, listed, choices, mail, lambda done: None)


def begin(user: User, league_id: str, listed: Sequence[ListedPlayer], choices: WhoIsWho, mail: bool) -> None:
    chosen = [lines if lines in (None, "all") else sorted(lines or ()) for lines in choices]
    uploads.begin(RosterUpload, user, league_id, listed, choices=chosen, mail=mail)


def run(league_id: str) -> None:
    def take_upload(league: League, upload: RosterUpload, report: uploads.Report) -> None:
        listed = [ListedPlayer(*row) for row in upload.rows]
        choices = WhoIsWho(*(set(one) if isinstance(one, list) else one for one in upload.choices))
        _take(upload.by, league, listed, choices, upload.mail, report)

    uploads.run(RosterUpload, league_id, take_upload)


def _take(
    user: User,
    league: League,
    listed: Sequence[ListedPlayer],
    choices: WhoIsWho,
    mail: bool,
    report: uploads.Report,
) -> RosterPlan:
    check_organiser(user, league)
    plan = RosterPlan(league, listed, choices)
    for row in plan.rows:
        if row.refusal:
            raise refused_line(row.listed.line, row.refusal.detail, row.refusal.code)
    for start in range(0, len(plan.rows), BATCH):
        report(start)
        _store_people(league, [row for row in plan.rows[start : start + BATCH] if row.is_change])
    _store_sides(plan)
    solo.add_listed(league, plan.solo)
    if mail:
        invitations.mail(
            user, league, [row.person.player_id for row in plan.rows if row.person and row.is_change]
        )
    entered = [row.person.player.user_id for row in plan.rows if row.person and row.status == "entered"]
    key, path = f"roster:{league.pk}:{timezone.now()}", league.get_absolute_url()
    tell(league, set(entered) - {user.pk}, LEAGUE, key, LeagueNews.ENTERED(by=user), path)
    return plan


def _store_people(league: League, rows: Sequence[PlannedRow]) -> None:
    people = [(row, row.person) for row in rows if row.person]
    players.store_new(person.player for _, person in people)
    players.store_names([person.player for row, person in people if row.is_renamed])
    Enrolment.objects.bulk_create(
        [person for _, person in people],
        update_conflicts=True,
        unique_fields=["league", "player"],
        update_fields=["name", "email", "rating", "division"],
    )
    unlinked = [person.player for row, person in people if row.needs_link]
    claims.issue(unlinked, league.name, league.get_absolute_url())


def _store_sides(plan: RosterPlan) -> None:
    sides = list(plan.changed_sides.values())
    old = [side for side in sides if side.pk]
    Side.objects.bulk_create(side for side in sides if not side.pk)
    Side.store_players(*sides)
    for side in old:
        side.status = side.status if side.players else "out"
    Side.objects.bulk_update(old, ["captain", "status", "is_imported"], BATCH)
    Side.objects.filter(pk__in=[side.pk for side in old if not side.players], places=None).delete()
