from statistics import mode
from typing import Any

from django import template
from django.db.models import F

from games import catalog
from records.models import IMPORTED, Match
from yonder.accounts.models import User
from yonder.lobby.models import Seek
from yonder.lobby.queries import people, seeks
from yonder.web.forms import new_key
from yonder.web.game_forms import CLOCKS
from yonder.web.wording import clock_name

register = template.Library()
QUICK_CLOCKS = ("3+2", "5+3", "10+5", "15+10", "1d", "3d")
MOST_ONLINE, RECENT_MATCHES = 6, 50


def _member(user: Any) -> User | None:
    return None if getattr(user, "is_guest", True) else user


@register.inclusion_tag("lobby/seeking.html", takes_context=True)
def seeking(context: template.RequestContext) -> dict[str, Any]:
    """On every page, so that a live seek lasts for as long as its owner stays in the club."""
    member = _member(context.get("user"))
    own = seeks.open_of(member).exclude(present_until=None) if member else ()
    cards = [seeks.in_words(seek) | {"options": seek.options} for seek in own]
    return {"seeks": cards, "offers_bot": context.get("is_lobby"), "key": context.get("key")}


def _favourite() -> dict[str, str] | None:
    """The game most played of late, at which a newcomer is likeliest to find someone."""
    recent = Match.objects.filter(~IMPORTED, visibility="public").order_by("-created_at")[:RECENT_MATCHES]
    return {"listing": mode(games)} if (games := list(recent.values_list("game", flat=True))) else None


@register.inclusion_tag("lobby/quick_seek.html")
def quick_seek(user: User) -> dict[str, Any]:
    """It opens on the member's last seek, or else on their last game, or on the club's favourite."""
    last = Seek.objects.filter(user=user).values("listing", "rated").last()
    return {
        "games": sorted(catalog.listings().values(), key=lambda game: game.name),
        "clocks": {key: clock_name(CLOCKS[key]) for key in QUICK_CLOCKS},
        "last": last or user.seats.values(listing=F("match__game")).order_by("pk").last() or _favourite(),
        "key": new_key(),
    }


@register.inclusion_tag("lobby/waiting_seeks.html")
def waiting_seeks(user: Any) -> dict[str, Any]:
    member = _member(user)
    offered = [
        seeks.in_words(table[0]) | {"seeks": table, "missing": max(0, table[0].seats - len(table) - 1)}
        for table in seeks.by_table(seeks.offered_to(member))
    ]
    own = seeks.open_of(member).filter(present_until=None) if member else ()
    return {"offered": offered, "own": [seeks.in_words(seek) for seek in own], "is_member": bool(member)}


@register.inclusion_tag("lobby/online.html")
def online_now(user: User) -> dict[str, Any]:
    online = people.online_for(user)
    return {"members": online[:MOST_ONLINE], "count": online.count(), "user": user}


@register.inclusion_tag("lobby/following.html")
def following(user: Any, player: User) -> dict[str, Any]:
    """For a profile."""
    member = _member(user)
    return {"member": member and people.seen_by(member).filter(pk=player.pk).first()}
