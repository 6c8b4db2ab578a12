"""The invitations of a roster: mailing, renewing and taking back, and what follows when one is accepted."""

from collections.abc import Collection

from django.conf import settings
from django.db.models import BigIntegerField, F, Func, Q, Value
from django.db.models.functions import Cast

from records.match.refusal import Refusal
from yonder.accounts.actions import claims, players
from yonder.accounts.models import PlaceClaim, Player, User
from yonder.leagues import terms
from yonder.leagues.actions.base import changing, check_organiser
from yonder.leagues.models import Division, Enrolment, League, Place, Side, SidePlayer
from yonder.ratings.actions import starting
from yonder.tournaments.actions.claims import pass_on
from yonder.tournaments.models import Entry, EntryPlayer
from yonder.web import limits
from yonder.web.errors import found


def mail(user: User, league: League, player_ids: Collection[int]) -> None:
    """To those of them who have an address, and whose link has not been mailed."""
    unmailed = PlaceClaim.objects.filter(player__in=player_ids, mailed_at=None).values("player")
    people = league.enrolments.filter(player__in=unmailed).exclude(email="").order_by("id")
    if settings.SENDS_MAIL and (addresses := dict(people.values_list("player", "email"))):
        limits.INVITATIONS.hit(user.pk, amount=len(addresses))
        claims.mail(addresses)


def mail_the_rest(user: User, league_id: str) -> None:
    with changing(league_id) as league:
        check_organiser(user, league)
        if not settings.SENDS_MAIL:
            raise Refusal("not_allowed", "This club sends no mail. Pass the links on yourself.")
        mail(user, league, list(league.enrolments.values_list("player", flat=True)))


def _invited(user: User, league: League, person_id: int) -> Enrolment:
    check_organiser(user, league)
    person = found(league.enrolments.filter(pk=person_id), "There is no such person on the roster.")
    if person.player.user_id:
        raise Refusal("not_in_play", "{name} has taken the place already.", name=person.player.name)
    return person


def renew(user: User, league_id: str, person_id: int) -> None:
    """The old link stops working. The new one waits to be mailed or passed on."""
    with changing(league_id) as league:
        claims.issue([_invited(user, league, person_id).player], league.name, league.get_absolute_url())


def remove(user: User, league_id: str, person_id: int) -> None:
    """With their address and their link. Whoever has been drawn stays in those tables, by name."""
    with changing(league_id) as league:
        player = (person := _invited(user, league, person_id)).player
        person.delete()
        claims.revoke([player])
        league.applicants.filter(player=player).delete()
        for side in Side.with_players(league.sides.filter(_has(player))):
            side.players = [other for other in side.players if other != player or not side.team]
            if side.team and side.captain == player:
                side.captain = side.players[0] if side.players else None
            if not side.team or not side.players:
                side.status, side.is_removed = "out" if side.status == "in" else side.status, True
            side.save()
            Side.store_players(side)
            if (not side.team or not side.players) and not side.places.exists():
                side.delete()
        if not _divisions_of(league, player):
            players.drop([player])


def _has(player: Player) -> Q:
    return Q(captain=player) | Q(pk__in=SidePlayer.objects.filter(player=player).values("entrant"))


def _divisions_of(league: League, player: Player) -> list[str]:
    """The ids of the tournaments, the oldest first."""
    entries = EntryPlayer.objects.filter(player=player).values("entrant")
    own = Entry.objects.filter(Q(pk__in=entries) | Q(captain=player)).values("tournament")
    divisions = Division.objects.filter(season__league=league, tournament__in=own)
    return list(divisions.order_by("season__number", "level").values_list("tournament", flat=True))


def give_place(player: Player, user: User) -> None:
    """In the transaction in which the user accepts the player's invitation."""
    for league_id in Enrolment.objects.filter(player=player).values_list("league", flat=True):
        with changing(league_id) as league:
            if not (person := league.enrolments.filter(player=player).first()):
                continue  # someone else was quicker
            _make_way(league, user, player)
            person.player = user.player
            person.save()
            league.absences.filter(player=user.player).delete()
            league.absences.filter(player=player).update(player=user.player)
            if not league.applicants.filter(player=user.player).exists():
                league.applicants.filter(player=player).update(player=user.player)
            league.applicants.filter(player=player).delete()
            for wishes in "with_players", "not_with_players":
                renamed = Func(
                    F(wishes),
                    Cast(Value(player.pk), BigIntegerField()),
                    Cast(Value(user.player.pk), BigIntegerField()),
                    function="array_replace",
                )
                league.applicants.filter(**{f"{wishes}__contains": [player.pk]}).update(**{wishes: renamed})
            league.spellings.filter(player=player).update(player=user.player)
            SidePlayer.objects.filter(entrant__league=league, player=player).update(player=user.player)
            league.sides.filter(captain=player).update(captain=user.player)
            theirs = _divisions_of(league, player)
            # All are locked before the ratings are, as an arbiter's result takes them in that order.
            held = Division.objects.filter(tournament__in=theirs).select_related("tournament")
            list(held.select_for_update(of=("tournament",), no_key=True))
            if person.rating:
                starting.give(user.player, [game.listed_as for game in terms.games_of(league)], person.rating)
            for tournament_id in theirs:
                pass_on(tournament_id, player, user.player)


def _make_way(league: League, user: User, claimed: Player) -> None:
    """A member's own entry gives way, unless it was drawn here or has others. Its imported past stays."""
    own = league.sides.filter(_has(user.player))
    shared = own.filter(~Q(team="") | Q(pk__in=SidePlayer.objects.filter(position=1).values("entrant")))
    theirs, others = (
        Division.objects.filter(tournament__in=_divisions_of(league, one)) for one in (user.player, claimed)
    )
    is_bound = shared.filter(is_imported=False).exists() or own.filter(status="disqualified").exists()
    if (
        is_bound
        or theirs.filter(Q(tournament__is_imported=False) | Q(season__in=others.values("season"))).exists()
    ):
        raise Refusal(
            "seat_taken",
            "You have a place in this league already, as {name}. Ask its organiser which of the two to keep.",
            name=user.username,
        )
    for side in Side.with_players(shared):  # a team or a pair that only a history has made
        if side.team:
            side.players = [one for one in side.players if one != user.player]
            side.captain = next(iter(side.players), None) if side.captain == user.player else side.captain
            Side.store_players(side)
        else:
            side.status = "out"
        side.save()
    alone = league.sides.filter(_has(user.player), team="").exclude(memberships__position=1)
    if heir := league.sides.filter(_has(claimed), team="").first():
        Place.objects.filter(side__in=alone).update(side=heir)
    alone.filter(places=None).delete()
    league.enrolments.filter(player=user.player).delete()
