"""How a file other than JSON names the club's match that it was exported from."""

import re
from collections.abc import Mapping

SITE = re.compile(r"Yonder, match (\w+)")


def site_of(match_id: str) -> str:
    return f"Yonder, match {match_id}"


def match_named(tags: Mapping[str, str]) -> str | None:
    found = SITE.fullmatch(tags.get("Site") or tags.get("site", ""))
    return found[1] if found else None
