"""What the viewer's and the editor's pages share."""

from typing import Any

import orjson
from django.utils.safestring import SafeString, mark_safe

from games import Game
from games.core.kit import Listing
from games.core.options import Choice, Number, Switch, Text
from yonder.web.game_forms import open_options


def for_script(value: object) -> SafeString:
    """As Django's `json_script` has it, but that would parse and write a large tree again at each view."""
    written = orjson.dumps(value)
    for sign in b"<>&":
        written = written.replace(bytes([sign]), b"\\u%04X" % sign)
    return mark_safe(written.decode())


def _labels(option: Number | Switch | Choice) -> list[tuple[object, object]]:
    if isinstance(option, Switch):
        return [(False, "No"), (True, "Yes")]
    return [*option.values.items()] if isinstance(option, Choice) else [(one, one) for one in option.values]


def option_choices(listing: Listing, game: Game[Any]) -> list[dict[str, Any]]:
    return [
        {"option": one, "chosen": game.options.get(one.name), "values": _labels(one)}
        for one in open_options(listing)
        if not isinstance(one, Text) and (one.name in game.options or not one.only_if)
    ]
