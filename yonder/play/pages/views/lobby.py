from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games import catalog
from records import absences, heartbeat
from records.match.clocks import is_correspondence
from records.match.endings import result_for
from records.models import Match
from records.table import Sitter
from yonder.accounts.models import User
from yonder.accounts.queries import hidden_from, signed_in
from yonder.play.queries import lists
from yonder.web import wording
from yonder.web.forms import new_key
from yonder.web.pages import is_member, page_view
from yonder.web.paging import newest
from yonder.web.wording import rules_in_lists

MOST_MINE, MOST_CHALLENGES, MOST_OTHERS = 100, 50, 8
LEAST_UNFOLDED = 4  # of a player's games. Beyond these, only those that wait for them are spread out.


@page_view
def page(request: HttpRequest) -> HttpResponse:
    context = {"games": catalog.listings().values(), "key": new_key(), "is_lobby": True}
    return render(request, "play/lobby.html", context | _tables(request))


@page_view
def tables(request: HttpRequest) -> HttpResponse:
    """The lists alone, with which the page keeps itself up to date."""
    return render(request, "play/tables.html", _tables(request))


@page_view
def challenges(request: HttpRequest) -> HttpResponse:
    """For when there are more than the lobby holds."""
    matches, more = newest(_challenges(request), request)
    cards = [_card(match, signed_in(request), {}) for match in matches]
    return render(request, "play/challenges.html", {"cards": cards, "more": more})


@page_view
@login_required
def next_match(request: HttpRequest) -> HttpResponse:
    match_id, _ = lists.next_for(cast(int, request.user.pk), request.GET.get("after", ""))
    if match_id:
        return redirect("match", match_id)
    messages.info(request, "No other game waits for your move.")
    return redirect("lobby")


def _challenges(request: HttpRequest) -> QuerySet[Match]:
    return lists.challenges(request.user.pk).exclude(lists.has_seat(user__in=hidden_from(signed_in(request))))


def _tables(request: HttpRequest) -> dict[str, Any]:
    user_id, offered = request.user.pk, list(_challenges(request)[: MOST_CHALLENGES + 1])
    found = {
        "mine": lists.mine(user_id)[:MOST_MINE] if user_id else [],
        "finished": lists.finished_by(user_id)[:MOST_OTHERS] if user_id else [],
        "challenges": offered[:MOST_CHALLENGES],
        "to_watch": lists.to_watch(user_id)[:MOST_OTHERS],
    }
    players = {user_id, *(seat.user_id for match in found["mine"] for seat in match.seats.all())}
    away = absences.current(filter(None, players), heartbeat.now())
    cards = {
        name: [_card(match, signed_in(request), away) for match in matches] for name, matches in found.items()
    }
    turns = sum(getattr(match, "my_turn", False) for match in found["mine"])
    unfolded = max(LEAST_UNFOLDED, sum(card["urgent"] for card in cards["mine"]))
    return cards | {
        "mine": cards["mine"][:unfolded],
        "mine_folded": cards["mine"][unfolded:],
        "turns": turns,
        "away_until": away.get(user_id or 0),
        "has_more_challenges": len(offered) > MOST_CHALLENGES,
        "is_member": is_member(request),
    }


def _card(match: Match, viewer: User | None, away: Mapping[int, datetime]) -> dict[str, Any]:
    sitters = lists.sitters(match, viewer)
    own = [seat for seat, sitter in enumerate(sitters) if viewer and sitter.user_id == viewer.pk]
    urgent = bool(getattr(match, "my_turn", False) or getattr(match, "invited", False))
    return {
        "id": match.id,
        "seq": match.seq,
        "game": rules_in_lists(match.game).name,
        "who": _who(match, sitters, own),
        "terms": match.event or wording.terms(match.game, match.options, match.clock, match.rated),
        "news": _news(match, own, urgent) if own else "",
        "urgent": urgent,
        "clock": _clock(match, sitters, away) if own else None,
    }


def _clock(match: Match, sitters: list[Sitter], away: Mapping[int, datetime]) -> dict[str, Any] | None:
    """What a correspondence match is next due for, and when."""
    if not (match.due_at and is_correspondence(match.clock)):
        return None
    is_away = any(sitters[seat].user_id in away for seat in match.to_move)
    if is_away and not getattr(match, "forbids_vacations", False):
        return {"text": "On vacation until", "at": match.due_at}
    return {"text": "Move by", "at": match.due_at} if getattr(match, "my_turn", False) else None


def _who(match: Match, sitters: list[Sitter], own: list[int]) -> str:
    def names(seats: Iterable[int]) -> str:
        others = (sitters[seat] for seat in seats if seat not in own and not sitters[seat].is_open)
        return ", ".join(dict.fromkeys(one.display_name for one in others))

    teams = rules_in_lists(match.game).teams or [(seat,) for seat in range(len(sitters))]
    if not own:
        return " v ".join(filter(None, map(names, teams)))
    ours = next(team for team in teams if own[0] in team)
    partners, opponents = names(ours), names(seat for seat in range(len(sitters)) if seat not in ours)
    told = [partners and f"with {partners}", opponents and f"against {opponents}"]
    return " ".join(filter(None, told)) or ("at one screen" if len(own) > 1 else "")


def _news(match: Match, own: list[int], urgent: bool) -> str:
    if match.outcome:
        results = {result_for(seat, match.outcome) for seat in own}
        if len(own) > 1 and results != {"drew"}:
            return "Over"
        return {"won": "Won", "drew": "Draw", "lost": "Lost"}[results.pop()]
    if match.status == "waiting" and match.event_path:
        return "Not started"
    if match.status == "waiting":
        return "You are invited" if urgent else "Waiting for players"
    return "Paused" if match.status == "paused" else "Your turn" if urgent else "Their turn"
