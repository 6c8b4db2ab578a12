"""A game's options as the tags of a record, and back."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from games.tafl import otn
from games.tafl.notation import SIDES
from games.tafl.otg.rules_string import write_position, write_rules
from games.tafl.rule_sets import BY_NAME, RuleSet
from games.tafl.rules import Tafl

# A rules string cannot say that a wall has at most three pieces, nor that a repetition loses for one side.
# So this tag names the rule set. For a set-up under rules of its own, it has their string.
NAME_TAG = "yonder-rules"
TAGS = (NAME_TAG, "position", "rules")
OWN = "yonder"


def _started(game: Tafl) -> RuleSet:
    start = game.start()
    return replace(game.rule_set, start=start.cells, first=start.turn)


def tags_of(game: Tafl) -> dict[str, str]:
    """A set-up is written as the start of the rules, which is where OpenTafl looks for it."""
    if "otn" not in game.options:
        name = game.options["rules"]
        return {NAME_TAG: name, "rules": write_rules(_started(game), name.capitalize())}
    given = " ".join(game.options["otn"].split())
    return {NAME_TAG: given, "rules": write_rules(_started(game))} if game.is_set_up else {"rules": given}


def describe(tags: Mapping[str, str], game: Tafl) -> bool:
    """Whether these tags give this game. No hash covers a record's tags."""
    try:
        return "rules" in tags and _started(Tafl(options_in(tags))) == _started(game)
    except ValueError:
        return False


def options_in(tags: Mapping[str, str]) -> dict[str, Any]:
    """Raises ValueError."""
    text = " ".join(tags["rules"].split())
    try:
        rule_set = otn.read_rules(text)
    except ValueError as error:
        raise ValueError(f"Its rules will not do: {error}.") from None
    options, usual = _named(rule_set, tags.get(NAME_TAG, "")) or ({"otn": text}, rule_set)
    position = write_position(rule_set.start, rule_set.size)
    if tags.get("position") or (rule_set.start, rule_set.first) != (usual.start, usual.first):
        options["setup"] = f"{tags.get('position') or position} {SIDES[rule_set.first].lower()}"
    return options


def first_side(options: Mapping[str, Any]) -> int:
    return Tafl(options).start().turn


def _named(rule_set: RuleSet, name: str) -> tuple[dict[str, Any], RuleSet] | None:
    """The name counts only while the string is still the one that Yonder writes for it."""
    options: dict[str, Any] = {"otn": name} if ":" in name else {"rules": name}
    with suppress(ValueError):  # a name from another release
        named = Tafl({**options, "size": rule_set.size} if name == OWN else options).rule_set
        from_there = replace(named, start=rule_set.start, first=rule_set.first)
        if otn.read_rules(write_rules(from_there)) == rule_set:
            return {"size": named.size} if name == OWN else options, named
    return next((({"rules": key}, one) for key, one in BY_NAME.items() if one == rule_set), None)
