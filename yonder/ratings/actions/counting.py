"""Ratings are a fold over a game's results, in the order of their times.

When a result comes in or is overruled, all from its time on is worked out again. That is usually just itself,
and always gives what a rebuild would.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from itertools import islice

from django.db import transaction
from django.db.models import Min, Prefetch

from games import catalog
from games.core.kit import listings_of
from records.followers import Follower, has_finished
from records.locks import Lock
from records.match.endings import NO_SHOW
from records.models import Match, Seat
from records.seating import read_table
from yonder.ratings import skills
from yonder.ratings.models import Change, Rating, Result, Ruling, StartingRating

BATCH = 500
LOCK = Lock("ratings")
FOLLOWER = Follower("ratings", lambda steps: has_finished(steps) and steps[-1].terms.rated)


def result_of(
    key: str, slug: str, at: datetime, teams: Sequence[Sequence[int | None]], ranks: Sequence[int]
) -> Result:
    """Only members are rated: a team with a bot, or a player without an account, is left out."""
    kept = [(team, rank) for team, rank in zip(teams, ranks, strict=True) if None not in team]
    return Result(
        key, slug, at, [team for team, _ in kept], [rank for _, rank in kept], is_void=len(kept) < 2
    )


def _result_of_match(match: Match) -> Result:
    players = [seat.user.player.pk if seat.user else None for seat in match.seats.all()]
    outcome = match.outcome or {}
    for seat in read_table(match.id).log.no_shows() if match.event_path and len(players) > 2 else ():
        players[seat] = None
    teams = catalog.kit(match.game).rules.teams or [(seat,) for seat in range(len(players))]
    ranks = [outcome["ranks"][team[0]] for team in teams]
    result = result_of(
        match.id,
        catalog.load(match.game, match.options).listed_as,
        match.updated_at,
        [[players[s] for s in team] for team in teams],
        ranks,
    )
    result.is_void |= outcome["reason"] == NO_SHOW
    return result


def overrule(match_ids: Iterable[str], ruling: Result) -> None:
    """Puts a decision in the place of some matches' results, and of the last decision with its key."""
    LOCK.take(catalog.listings()[ruling.game].game)
    voids = (Result(match_id, ruling.game, ruling.at, [], [], is_void=True) for match_id in match_ids)
    Result.objects.bulk_create(
        voids, update_conflicts=True, unique_fields=["key"], update_fields=["is_void", "is_applied"]
    )
    # Each decision keeps a row, so that the time of the one that it replaces is not lost.
    Result.objects.filter(key__startswith=ruling.key.rpartition(":")[0] + ":", game=ruling.game).update(
        is_void=True, is_applied=False
    )
    ruling.save()


def take_back(match_id: str, slug: str, seq: int) -> None:
    """For an ending that is undone. Its row makes way for the next, and tells the job from when to count."""
    LOCK.take(slug)
    FOLLOWER.drop(match_id)
    Result.objects.filter(key=match_id).update(key=f"{match_id}@{seq}", is_void=True, is_applied=False)


def lift(key: str, slug: str) -> None:
    """Of all the decisions that have this key before their own number."""
    LOCK.take(slug)
    Result.objects.filter(key__startswith=f"{key}:").update(is_void=True, is_applied=False)


@transaction.atomic
def count(slug: str) -> None:
    """For a game with all its presets. The slug may be any of theirs."""
    kit = listing.kit if (listing := catalog.listings().get(slug)) else catalog.kit(slug)
    LOCK.take(kit.rules.slug)
    seats = Prefetch("seats", Seat.objects.select_related("user__player"))
    while match_ids := FOLLOWER.take(BATCH, match__game=kit.rules.slug):
        batch = Match.objects.filter(id__in=match_ids).prefetch_related(seats)
        Result.objects.bulk_create(map(_result_of_match, batch), ignore_conflicts=True)
    for listing in listings_of(kit):
        waiting = Result.objects.filter(game=listing.slug, is_applied=False)
        if since := waiting.aggregate(since=Min("at"))["since"]:
            _replay(listing.slug, since)
            waiting.update(is_applied=True)


def _replay(slug: str, since: datetime) -> None:
    undone = Change.objects.filter(game=slug, at__gte=since)
    touched = set(undone.values_list("player_id", flat=True).distinct())
    undone.delete()
    latest: dict[int, Change] = {}
    starts: dict[int, int] = {}

    def recall(players: Iterable[int]) -> None:
        if unknown := set(players) - latest.keys():
            last = (
                Change.objects.filter(game=slug, player__in=unknown)
                .order_by("player", "-games")
                .distinct("player")
            )
            new = skills.Estimate()
            starts.update(
                StartingRating.objects.filter(game=slug, player__in=unknown).values_list("player", "rating")
            )
            for player in unknown:
                latest[player] = Change(
                    player_id=player, mu=starts.get(player, new.mu), sigma=new.sigma, games=0
                )
            latest.update({change.player_id: change for change in last})

    recall(touched)
    results = Result.objects.filter(game=slug, at__gte=since, is_void=False).order_by("at", "key").iterator()
    while batch := list(islice(results, BATCH)):
        recall(player for result in batch for team in result.teams for player in team)
        changes = []
        for result in batch:
            before = [
                [skills.Estimate(latest[player].mu, latest[player].sigma) for player in team]
                for team in result.teams
            ]
            for team, after in zip(result.teams, skills.rate(before, result.ranks), strict=True):
                for player, skill in zip(team, after, strict=True):
                    figures = {"mu": skill.mu, "sigma": skill.sigma, "games": latest[player].games + 1}
                    latest[player] = Change(player_id=player, game=slug, at=result.at, **figures)
                    changes.append(latest[player])
        Change.objects.bulk_create(changes)
    Rating.objects.filter(game=slug, player__in=latest).delete()
    Rating.objects.bulk_create(
        Rating(player_id=player, game=slug, mu=now.mu, sigma=now.sigma, games=now.games)
        for player, now in latest.items()
        if now.games or player in starts
    )


@transaction.atomic
def rebuild(overrule_again: Callable[[], None]) -> None:
    """The ratings of a game that is not installed stay as they are."""
    slugs = catalog.slugs()
    for slug in slugs:
        LOCK.take(slug)
    for model in Result, Change, Rating:
        model.objects.filter(game__in=list(catalog.listings())).delete()
    starts = StartingRating.objects.filter(game__in=list(catalog.listings()))
    Rating.objects.bulk_create(start.as_rating() for start in starts)
    Ruling.objects.filter(game__in=["", *slugs]).delete()
    FOLLOWER.add(Match.objects.filter(status="finished", rated=True, game__in=slugs))
    overrule_again()
    for slug in slugs:
        count(slug)
