"""A comment as HTML, in bounded time and size. Markdown that would take more is shown as it was written."""

import re
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

MOST_STEPS = 3000  # of the parser: about one for each line, and two for each sign
MOST_BRACKETS = 300
MOST_CELLS = 2000
DEEPEST = 20  # quotes and lists within each other. The parser would drop what lies deeper.
GROWTH, SLACK = 12, 500  # the HTML is at most so many times as long as the text, and so much more
LINK = '<a rel="nofollow ugc noopener" target="_blank" href="'
BLANK_LINE = re.compile(r"\n[ \t]*\n")


class TooIntricate(Exception):
    pass


def _count_step(state: StateBlock | StateInline, *_: object) -> bool:
    """A rule that matches nothing, and is tried before all others."""
    state.env["steps_left"] -= 1
    if state.env["steps_left"] < 0 or state.level + 2 >= DEEPEST:
        raise TooIntricate
    return False


# No raw HTML, and nothing from another host.
MARKDOWN = MarkdownIt("js-default", {"maxNesting": DEEPEST}).disable("image")
MARKDOWN.block.ruler.before("table", "count", _count_step, {"alt": ["paragraph", "reference", "blockquote"]})
MARKDOWN.inline.ruler.before("text", "count", _count_step)


def _cells(block: str) -> int:
    """At most, if it is a table. The parser fills up short rows, so a few bytes can make many cells."""
    rows = block.split("\n")
    return max(row.count("|") for row in rows) * len(rows)


def as_written(text: str) -> str:
    blocks = filter(None, map(str.strip, BLANK_LINE.split(text)))
    return "".join(f"<p>{escape(block, quote=False)}</p>\n" for block in blocks)


def as_markdown(text: str, most_steps: int = MOST_STEPS) -> str:
    text = re.sub(r"\r\n?", "\n", text)
    if text.count("[") > MOST_BRACKETS or sum(map(_cells, BLANK_LINE.split(text))) > MOST_CELLS:
        return as_written(text)
    try:
        html = str(MARKDOWN.render(text, {"steps_left": most_steps})).replace('<a href="', LINK)
    except TooIntricate:
        return as_written(text)
    return html if 0 < len(html) <= GROWTH * len(text) + SLACK else as_written(text)
