"""A webhook's posts as messages for Discord and Slack, in which what people have written mentions nobody."""

import html
import re
from datetime import datetime
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.text import Truncator

from yonder.leagues.models import WebhookFormat
from yonder.pairing.crosstable import figure

LONGEST = 850  # characters, which fit Discord's 2,000 even if each must be escaped
NO_WIDTH = "\u200b"


class ChatLine(NamedTuple):
    text: str
    path: str
    at: datetime | None = None


def written(form: str, post: dict[str, Any]) -> dict[str, Any]:
    if form == WebhookFormat.JSON:
        return post
    line = _line(post)
    # Without what follows it, neither takes an @ or a < for the start of a mention.
    text = Truncator(f"{post['league']['name']}: {line.text}").chars(LONGEST).replace("@", f"@{NO_WIDTH}")
    link = f" <{settings.CLUB_URL}{line.path}>" if settings.CLUB_URL else ""
    stamp = int(line.at.timestamp()) if line.at else None
    if form == WebhookFormat.DISCORD:
        text = re.sub(r"([\\*_~`|<>\[\]#]|^-)", r"\\\1", text, flags=re.MULTILINE)
        return {
            "content": text + (f" <t:{stamp}:F>" if stamp else "") + link,
            "allowed_mentions": {"parse": []},
        }
    time = f" <!date^{stamp}^{{date_short}} {{time}}|{line.at:%-d %b %H:%M} UTC>" if stamp else ""
    return {"text": html.escape(text, quote=False) + time + link, "link_names": False}


def _line(post: dict[str, Any]) -> ChatLine:
    league, kind = f"/leagues/{post['league']['id']}/", post["type"]
    if kind == "post":
        return ChatLine(f"{post['post']['author']} announces: {post['post']['text']}", f"{league}news/")
    if "pairing" not in post:
        told = {
            "season_started": "has begun",
            "final_started": "goes into its final",
            "season_closed": "is over",
        }
        return ChatLine(f"season {post['season']} {told[kind]}.", f"{league}seasons/{post['season']}/")
    pairing = post["pairing"]
    path, names = (
        f"/tournaments/{post['tournament']}/fixtures/{pairing['id']}/",
        " – ".join(pairing["players"]),
    )
    if post.get("board"):
        names = f"{' – '.join(post['players'])} ({names}, board {post['board']})"
    about = f"round {post['round']}, {names}"
    if kind == "time_agreed":
        return ChatLine(f"{about} is agreed for", path, datetime.fromisoformat(post["starts_at"]))
    if kind == "game_started":
        return ChatLine(f"{about} has started.", f"/matches/{post['match']}/")
    if not (result := pairing["result"]):
        return ChatLine(f"{about} is to be played after all.", path)
    score = "–".join(map(figure, result.get("board_points") or result["points"]))
    told = {"played": f"ended {score}", "forfeit": f"ended {score} by forfeit", "void": "is void"}
    return ChatLine(f"{about} {told[result['kind']]}.", path)
