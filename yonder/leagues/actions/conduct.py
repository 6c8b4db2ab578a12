"""Warnings and cards, by rule or by an arbiter, and appeals. Each step is a private decision."""

from collections.abc import Iterable, Mapping

from django.utils import timezone

from records.match.refusal import Refusal
from yonder.accounts.models import Player, User
from yonder.accounts.phrases import as_json
from yonder.leagues import availability, conduct
from yonder.leagues.actions.base import changing
from yonder.leagues.conduct import Offender
from yonder.leagues.models import League, Sanction, SanctionKind, Season
from yonder.leagues.phrases import CONDUCT, Conduct
from yonder.leagues.sides import Sides, people_of
from yonder.play.actions.chat import DOUBLE_TAP
from yonder.tournaments import access
from yonder.tournaments.actions import base as tournaments
from yonder.tournaments.actions import byes, managed
from yonder.tournaments.models import Tournament
from yonder.tournaments.progress import Progress
from yonder.web.errors import found

NO_SUCH_SANCTION = "There is no such warning or card."
THRESHOLDS = (  # what is counted, what it leads to, the setting, and how that is put
    (SanctionKind.WARNING, SanctionKind.YELLOW, "warnings_per_card", Conduct.WARNINGS),
    (SanctionKind.YELLOW, SanctionKind.RED, "cards_per_red", Conduct.CARDS),
)


def _record(by: User | None, sanction: Sanction, what: Conduct, reason: str = "") -> None:
    league, player = sanction.season.league, sanction.player
    said = what(who=player, sanction=sanction.get_kind_display(), cause=sanction.phrase)
    if not sanction.rule:  # an erasure can take a name out of a decision's reason, but not out of its facts
        reason = reason or str(sanction.phrase.facts["reason"])
        said = what(who=player, sanction=sanction.get_kind_display(), cause=Conduct.CONDUCT())
    decision = tournaments.record(sanction.tournament, by, "conduct", said, reason, private_to=player.pk)
    readers = [player.user_id]
    if what == Conduct.APPEALED:
        readers = [*league.organiser_ids(), *league.arbiters.values_list("pk", flat=True)]
    tournaments.tell(
        league, readers, CONDUCT, f"decision:{decision.pk}", said, f"{league.get_absolute_url()}conduct/"
    )


def _give(
    by: User | None, season: Season, tournament: Tournament, kind: str, offender: Offender, rule: str = ""
) -> Sanction:
    sanction = season.sanctions.create(
        tournament=tournament,
        player_id=offender.player_id,
        kind=kind,
        facts=as_json(offender.cause),
        rule=rule,
    )
    _record(by, sanction, Conduct.GIVEN)
    return sanction


def _bring_in_step(
    season: Season, tournament: Tournament, kind: str, given: Iterable[Sanction], due: Mapping[str, Offender]
) -> set[int]:
    """Of those that go by a rule. One that an arbiter has overturned stays so. Returns whose have changed."""
    by_rule, changed = {one.rule: one for one in given if one.rule}, set()
    for rule in sorted(due.keys() - by_rule.keys()):
        changed.add(_give(None, season, tournament, kind, due[rule], rule).player_id)
    for rule, sanction in by_rule.items():
        status = "stands" if rule in due else "lapsed"
        if sanction.status not in (status, "overturned"):
            sanction.status = status
            sanction.save(update_fields=["status"])
            _record(None, sanction, Conduct.GIVEN if rule in due else Conduct.LAPSED)
            changed.add(sanction.player_id)
    return changed


def follow(season: Season, progress: Progress) -> None:
    """Gives the warnings that a division's silences and no-shows call for."""
    if not season.conduct.get("warns_for"):
        return
    given = season.sanctions.filter(tournament=(tournament := progress.tournament), kind=SanctionKind.WARNING)
    due = conduct.offences(season, progress, {one.rule for one in given if one.status == "stands"})
    members = Player.objects.filter(
        pk__in=[one.player_id for one in due.values()], user__erased_at=None
    ).exclude(user=None)
    known = set(members.values_list("pk", flat=True))
    due = {rule: one for rule, one in due.items() if one.player_id in known}
    for player in Player.objects.filter(
        pk__in=_bring_in_step(season, tournament, SanctionKind.WARNING, given, due)
    ):
        _count_cards(season, tournament, player)


def _count_cards(season: Season, tournament: Tournament, player: Player) -> None:
    own = season.sanctions.filter(player=player)
    for counted, kind, setting, cause in THRESHOLDS:
        each, count = season.conduct.get(setting), own.filter(kind=counted, status="stands").count()
        reached = range(each, count + 1, each) if each else ()
        due = {f"{kind}:{number}": Offender(player.pk, cause(count=number)) for number in reached}
        _bring_in_step(season, tournament, kind, own.filter(kind=kind), due)
    _apply_red_card(season, player, own.filter(kind=SanctionKind.RED))


def _apply_red_card(season: Season, player: Player, cards: Iterable[Sanction]) -> None:
    """In a team their boards go to stand-ins, and in a Swiss they are not paired."""
    if season.closed_at or not (statuses := [card.status for card in cards]):
        return
    managed.mark_as_news(Tournament.objects.filter(division__season=season))
    division = availability.division_of(season, player)
    if division and division.tournament.format == "swiss" and not division.tournament.has_teams:
        with tournaments.changing(division.tournament_id) as progress:
            entry = next(one for one in progress.entries.values() if player in one.players)
            byes.set_barred(progress, entry, player, "stands" in statuses)
            missed = season.league.absences.filter(season=season.number, player=player)
            byes.set_absences(None, progress, entry, {one.round: True for one in missed})


def _check_arbiter(user: User, league: League) -> None:
    if not access.arbitrates(user, league):
        raise Refusal("forbidden", "Only this league's organisers and arbiters can do that.")


def give(user: User, league_id: str, name: str, kind: str, reason: str) -> None:
    """It counts for the latest season."""
    with changing(league_id) as league:
        _check_arbiter(user, league)
        if not (season := league.seasons.filter(imported=None).last()):
            raise Refusal("not_in_play", "No season has been played yet.")
        people = (one.player for one in people_of(Sides(league)).values() if one.player.user_id)
        if not (player := next((one for one in people if one.name.lower() == name.lower()), None)):
            raise Refusal(
                "bad_request", "No member of this league is called {name!r}.", field="player", name=name
            )
        cause = Conduct.BY_ARBITER(reason=reason)
        last = season.sanctions.filter(player=player, status="stands", rule="").last()
        if (
            last
            and (last.kind, last.facts) == (kind, as_json(cause))
            and timezone.now() - last.at < DOUBLE_TAP
        ):
            return
        tournament = (availability.division_of(season, player) or season.divisions.all()[0]).tournament
        _give(user, season, tournament, kind, Offender(player.pk, cause))
        _count_cards(season, tournament, player)


def appeal(user: User, league_id: str, sanction_id: int, text: str) -> None:
    """Once, and only against one that stands. Until it is answered, the words can be changed."""
    with changing(league_id) as league:
        own = Sanction.objects.filter(pk=sanction_id, season__league=league, player__user=user)
        if (sanction := found(own, NO_SUCH_SANCTION)).status != "stands" or sanction.answer:
            raise Refusal("not_in_play", "That has been decided, or no longer stands.")
        if not sanction.appeal:
            _record(user, sanction, Conduct.APPEALED)
        sanction.appeal = text
        sanction.save(update_fields=["appeal"])


def decide(user: User, league_id: str, sanction_id: int, stands: bool, reason: str) -> None:
    """On an appeal. Without one, an arbiter can still take a warning or a card back."""
    with changing(league_id) as league:
        _check_arbiter(user, league)
        sanction = found(Sanction.objects.filter(pk=sanction_id, season__league=league), NO_SUCH_SANCTION)
        if sanction.player.user_id == user.pk and not user.is_staff:
            raise Refusal("forbidden", "Another arbiter must decide your own case.")
        if (sanction.answer, sanction.status == "stands") == (reason, stands):
            return
        if sanction.status != "stands" or (stands and not sanction.awaits_answer):
            raise Refusal("not_in_play", "That has been decided meanwhile, or has no appeal.")
        sanction.status, sanction.answer = "stands" if stands else "overturned", reason
        sanction.save(update_fields=["status", "answer"])
        _record(user, sanction, Conduct.UPHELD if stands else Conduct.OVERTURNED, reason)
        _count_cards(sanction.season, sanction.tournament, sanction.player)
