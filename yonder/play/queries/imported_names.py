"""Finding the players and events of imports. A search is tried on the list of names, and not on each game."""

from collections.abc import Callable, Sequence

from django.db.models import Q, QuerySet

from records.models import Match, Seat
from yonder.play.models import ImportedName
from yonder.web import names

IN_FILES = ~Q(alias="")
MOST_LOOKED_UP = 1000


def _fitting(fits: Callable[[str, str], Q], text: str) -> QuerySet[ImportedName, str]:
    found = ImportedName.objects.filter(names.may_contain("fragments", text), fits("text", text))
    return found.values_list("text", flat=True)


def _looked_up(fits: Callable[[str, str], Q], field: str, text: str) -> Q:
    """A search that fits very many names fills a page sooner by trying the newest games."""
    found = list(_fitting(fits, text)[: MOST_LOOKED_UP + 1])
    return fits(field, text) if len(found) > MOST_LOOKED_UP else Q((f"{field}__in", found))


def containing(field: str, text: str) -> Q:
    return _looked_up(names.containing, field, text)


def seats_called(name: str, listed: QuerySet[Match]) -> Q:
    """Part of a word counts only if nobody has the whole: Smith's games are not Smithson's."""
    whole = IN_FILES & _looked_up(names.with_words, "alias", name)
    is_known = Seat.objects.filter(whole, match__in=listed).exists()
    return whole if is_known else IN_FILES & containing("alias", name)


def seats_called_exactly(wanted: Sequence[str]) -> Q:
    """By all the words of one of the names, in any order, and no more: "anna" is not "Anna Lee"."""
    found = []
    for name in wanted:
        found += [text for text in _fitting(names.with_words, name) if names.have_same_words(text, name)]
        found += _fitting(names.equal_to, name)
    return IN_FILES & Q(alias__in=found)
