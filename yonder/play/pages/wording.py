"""A match's terms, in words."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from games import catalog
from games.core.options import Number, Switch
from records.table import Table


def count(number: int, unit: str) -> str:
    return f"{number} {unit}{'s' * (number != 1)}"


def span(length: timedelta) -> str:
    """In whole days and hours, rounded down."""
    parts = [count(n, unit) for n, unit in ((length.days, "day"), (length.seconds // 3600, "hour")) if n]
    return " and ".join(parts) or ("less than an hour" if length else "nothing")


def clock_name(clock: Mapping[str, int] | None) -> str:
    if clock is None:
        return "No clock"
    if "days" in clock:
        bank = f" + {count(clock['bank'], 'day')} in the bank" if clock.get("bank") else ""
        return f"{count(clock['days'], 'day')} a move{bank}"
    initial, increment = clock["initial"], clock["increment"]
    start = f"{initial} s" if initial % 60 else f"{initial // 60} min"
    return f"{start} + {increment} s" if increment else start


def terms_of(table: Table) -> str:
    match = table.log.match
    told = terms(
        match.game.slug, match.game.options, match.terms.clock, match.terms.rated and not table.is_import
    )
    if table.is_import:
        told = f"Imported · {told}".replace(f" · {clock_name(None)}", "")
    if "days" in (match.terms.clock or {}) and not match.terms.vacations:
        told += " · No vacation"
    return told + " · From a position" * ("line" in table.log.at(1).event.data)


def terms(slug: str, options: Mapping[str, Any], clock: Mapping[str, int] | None, rated: bool) -> str:
    """The clock, and whatever is not the default."""
    rules = catalog.kit(slug).rules
    parts = ["All at once" if rules.is_race else clock_name(clock)]
    for option in rules.declared_options:
        if (value := options.get(option.name)) != option.default:
            if option.name == "players":
                parts.append(f"{value} players" if value != 1 else "Alone")
            elif isinstance(option, Number):
                parts.append(f"{option.label}: {value}")
            else:
                parts.append(option.label if isinstance(option, Switch) else f"Own {option.label.lower()}")
    return " · ".join([*parts, "Rated"] if rated else parts)
