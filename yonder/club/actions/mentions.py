"""Replacing an erased member's name in what people have written.

Only rows that have to do with the member are touched. Otherwise anyone could sign up as "Sicilian", erase the
account, and take that word out of the whole club.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet, TextField, Value
from django.db.models.functions import Cast, Replace
from django.db.models.lookups import Regex

from games import words
from yonder.accounts.models import User
from yonder.accounts.phrases import WithFacts
from yonder.exercises.models import WithExercise
from yonder.leagues.models import Side
from yonder.tournaments.models import Entry, EntryPlayer
from yonder.web.apps import modules_of_apps

EVERY_MATCH = "regexp_replace(%(expressions)s, 'g')"
MOST_NAMESAKES = 100


def replace(user: User, erased: User, name: str, is_real: bool = False) -> None:
    """Puts the erased account's name in the place of one that `user` had. Call it in the same transaction."""
    # Outside the class nobody knew a pupil's real name, and a plain one such as "Anna" means someone else.
    is_known_to_few = is_real or (user.is_managed and name.isalpha())
    pattern = _pattern(erased, name)
    with connection.cursor() as cursor:  # for the trigger of `migrations/0002_erasable_trails.py`
        cursor.execute(
            "SELECT set_config('yonder.erased_user', %s, true), set_config('yonder.erased_name', %s, true)",
            [str(erased.pk), pattern],
        )
    apps = (app for app in modules_of_apps("personal_data") if hasattr(app, "mentions"))
    for rows, columns in [place for app in apps for place in app.mentions(user, name)]:
        if is_known_to_few and not rows.query.where:
            continue
        for column in columns.split():
            _rewrite(rows, column, pattern, erased.username)


def _pattern(erased: User, name: str) -> str:
    """The name by itself: "hugo" is not found in "Hugo Weber", nor "Will" in "I will resign"."""
    any_case = "" if len(name) < 3 or words.is_word(name.lower()) else "(?i)"
    alone = rf"(?<![\w\\])(?<!\w[._-]){re.escape(name)}(?!\w|[._-]+\w|\[bot\])"
    parts = [
        (one[: at.start()], one[at.start() :])
        for one in _names_that_hold(alone, erased)
        for at in re.finditer(alone, one, re.I)
        if at[0] != one
    ]
    return (
        any_case + "".join(f"(?!(?<={re.escape(before)}){re.escape(rest)})" for before, rest in parts) + alone
    )


def _names_that_hold(pattern: str, erased: User) -> set[str]:
    """Of teams, and of players without an account. Those in the member's own events come first."""
    theirs = Entry.objects.filter(Entry.has_user(erased.pk)).values("tournament")
    players = EntryPlayer.objects.filter(player__own_name__iregex=pattern)
    lists = (
        players.filter(entrant__tournament__in=theirs).values_list("player__own_name", flat=True),
        players.values_list("player__own_name", flat=True),
        Side.objects.filter(team__iregex=pattern).values_list("team", flat=True),
    )
    return {name for names in lists for name in names.order_by().distinct()[:MOST_NAMESAKES]}


def _rewrite(rows: QuerySet[Any], column: str, pattern: str, new_name: str) -> None:
    text, field = Cast(column, TextField()), rows.model._meta.get_field(column)
    if is_written := _written_keys(rows.model, column):
        # JSON writes a line break as \n, which would seem to be part of the next word.
        spaced = Replace(text, Value("\\n"), Value(" "), output_field=TextField())
        rename = partial(re.compile(pattern).sub, new_name)
        for pk, stored in rows.filter(Regex(spaced, pattern)).values_list("pk", column):
            rows.model._default_manager.filter(pk=pk).update(**{column: _renamed(stored, is_written, rename)})
    else:  # casting back makes JSON of it again, or cuts what has outgrown its column
        replaced = Replace(text, Value(pattern), Value(new_name), template=EVERY_MATCH)
        rows.filter(Regex(text, pattern)).update(**{column: Cast(replaced, field)})


def _written_keys(model: type[Model], column: str) -> Callable[[str], bool] | None:
    """For JSON in which some values only look like text, such as a phrase's kind or an exercise's moves."""
    if issubclass(model, WithFacts) and column == "facts":
        return lambda key: key != "kind"
    if issubclass(model, WithExercise) and column == "content":
        return lambda key: key in WithExercise.WRITTEN
    return None


def _renamed(
    stored: Any, is_written: Callable[[str], bool], rename: Callable[[str], str], key: str = ""
) -> Any:
    if isinstance(stored, dict):
        return {name: _renamed(one, is_written, rename, name) for name, one in stored.items()}
    if isinstance(stored, list):
        return [_renamed(one, is_written, rename, key) for one in stored]
    return rename(stored) if isinstance(stored, str) and is_written(key) else stored
