"""The figures, as docs/limits.md gives them."""

import re
from pathlib import Path

from yonder.web import limits

PAGE = (Path(__file__).parents[3] / "docs" / "limits.md").read_text()
ROWS = dict(re.findall(r"^\| ([^|*]+) \| (\d[^|]*) \|", PAGE, re.MULTILINE))
UNITS = {"KB": 1 << 10, "MB": 1 << 20}
SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400}


def most(row):
    figure, unit = re.match(r"([\d,]+) ?(\w*)", ROWS[row]).groups()
    return int(figure.replace(",", "")) * UNITS.get(unit, 1)


def window(row):
    count, unit = re.search(r" (?:in (\d+)|an?) (second|minute|hour|day)", ROWS[row]).groups()
    return int(count or 1) * SECONDS[unit]


def names_figure(row, complaint):
    return bool(re.search(rf"\b{ROWS[row].split()[0].replace(',', ',?')}\b", complaint))


def as_documented(name, row):
    limit = getattr(limits, name)
    return (limit.most, limit.seconds) == (most(row), window(row))
