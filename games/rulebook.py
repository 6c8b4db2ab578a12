"""The rules pages of the installed games, each drawn once."""

from functools import cache

from games import catalog, rules_page
from games.rules_page import Diagram


@cache
def sections(slug: str) -> list[str | Diagram]:
    return rules_page.read(catalog.listings()[slug])


def diagrams(slug: str) -> list[Diagram]:
    return [section for section in sections(slug) if isinstance(section, Diagram)]
