"""How the addresses of the explorer and of the search by position name a game and its options."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import quote

import orjson
from django.urls import reverse

from games import Game, catalog
from games.core.kit import Listing
from games.core.options import Choice, Option, Text, applicable, bad_option, canonical
from games.lines import Step
from records.match.refusal import Refusal
from yonder.web.game_forms import open_options


def of_game(page: str, game: Game[Any], **more: object) -> str:
    fixed = catalog.listings()[game.listed_as].options
    options = {
        name: value if isinstance(value, str) else orjson.dumps(value).decode()
        for name, value in canonical(game.declared_options, game.options).items()
        if name not in fixed
    }
    return reverse(page, args=[game.listed_as], query=options | more)


def of_line(steps: Sequence[Step]) -> str:
    """What opens the explorer after these moves. `readAddress` in tree.js reads it."""
    return "".join(["#1", *(f"/{actor}:{quote(move, safe='')}" for actor, move in steps)])


def _value(option: Option, text: str) -> object:
    try:
        return text if isinstance(option, Choice | Text) else orjson.loads(text)
    except ValueError:
        raise bad_option(option.name, "it must be a number, true or false") from None


def game_in(listing: Listing, query: Mapping[str, Any]) -> Game[Any]:
    rules = listing.kit.rules
    try:
        chosen = {
            one.name: _value(one, query[one.name]) for one in open_options(listing) if query.get(one.name)
        }
        return rules(applicable(rules.declared_options, {**chosen, **listing.options}))
    except ValueError as error:
        raise Refusal("bad_request", str(error)) from None
