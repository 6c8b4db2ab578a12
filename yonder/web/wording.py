"""Games, clocks and options, in words."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from games import Game, catalog
from games.core.options import Choice, Number, Switch
from records.match.clocks import is_correspondence
from records.match_settings import can_count
from records.table import Table
from yonder.web import sizes


def count(number: int, unit: str) -> str:
    return f"{number} {unit}" if number == 1 else f"{number} {unit}s"


def first_few(things: Sequence[str]) -> str:
    shown = "; ".join(things[:5])
    return f"{shown}; and {len(things) - 5} more" if things[5:] else shown


def game_names() -> dict[str, str]:
    return {slug: kit.rules.name for slug, kit in catalog.kits().items()}


def listing_names() -> dict[str, str]:
    return {slug: listing.name for slug, listing in catalog.listings().items()}


def rules_in_lists(slug: str) -> type[Game[Any]]:
    """A game that is not installed gets a stand-in, so that lists still show its matches and events."""
    if slug in catalog.kits():
        return catalog.kit(slug).rules
    sides = tuple(f"Seat {number}" for number in range(1, sizes.SEATS + 1))
    return type(slug, (Game,), {"slug": slug, "name": f"{slug} (not installed)", "sides": sides})


def listed_name(slug: str) -> str:
    """Of a game or a preset."""
    return (catalog.listings().get(slug) or rules_in_lists(slug)).name


def name_with(slug: str, options: Mapping[str, Any]) -> str:
    """The game's, or that of the preset whose options these are. A list need not load the game for it."""
    rules = rules_in_lists(slug)
    return next((one.name for one in rules.presets if one.options.items() <= options.items()), rules.name)


def span(length: timedelta) -> str:
    """In whole days and hours, rounded down."""
    parts = [count(n, unit) for n, unit in ((length.days, "day"), (length.seconds // 3600, "hour")) if n]
    return " and ".join(parts) or ("less than an hour" if length else "nothing")


def _exactly(seconds: int) -> str:
    length = timedelta(seconds=seconds)
    parts = length.days, length.seconds // 3600, length.seconds // 60 % 60, length.seconds % 60
    return " ".join(
        count(n, unit) for n, unit in zip(parts, ("day", "hour", "minute", "second"), strict=True) if n
    )


def clock_name(clock: Mapping[str, int] | None) -> str:
    if clock is None:
        return "No clock"
    if "days" in clock:
        bank = f" + {count(clock['bank'], 'day')} in the bank" if clock.get("bank") else ""
        return f"{count(clock['days'], 'day')} a move{bank}"
    initial, increment = clock["initial"], clock["increment"]
    if is_correspondence(clock):
        return " + ".join(_exactly(seconds) for seconds in (initial, increment) if seconds)
    start = f"{initial} s" if initial % 60 else f"{initial // 60} min"
    return f"{start} + {increment} s" if increment else start


def terms_of(table: Table) -> str:
    match = table.log.match
    is_rated = match.terms.rated and not table.is_import and can_count(match.game, match.terms.bots)
    told = terms(match.game.slug, match.game.options, match.terms.clock, is_rated)
    if table.is_import:
        told = f"Imported · {told}".replace(f" · {clock_name(None)}", "")
    if is_correspondence(match.terms.clock) and not match.terms.vacations:
        told += " · No vacation"
    if not (match.terms.plans or match.terms.is_live):
        told += " · No conditional moves"
    plays_on = "line" in table.log.at(1).event.data and not match.game.is_set_up
    return f"{told} · From a position" if plays_on else told


def terms(slug: str, options: Mapping[str, Any], clock: Mapping[str, int] | None, rated: bool) -> str:
    """The clock, and whatever is not the default."""
    rules = rules_in_lists(slug)
    parts = ["All at once" if rules.is_race else clock_name(clock)]
    for option in rules.declared_options:
        if (value := options.get(option.name, option.default)) != option.default:
            if option.name == "players":
                parts.append(f"{value} players" if value != 1 else "Alone")
            elif isinstance(option, Choice):
                parts.append(option.values.get(value, value))
            elif isinstance(option, Number):
                parts.append(f"{option.label}: {value}")
            else:
                parts.append(
                    "From a position" if option.is_setup and not isinstance(option, Switch) else option.label
                )
    return " · ".join([*parts, "Rated"] if rated else parts)
