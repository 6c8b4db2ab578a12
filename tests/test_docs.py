import doctest
import re
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

from records.match.fold import HANDLERS
from tests.support.shared import ROOT
from yonder.web.errors import STATUSES

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text())


def addresses(page, kind, attribute):
    """Of the page's links or images, without those on other sites."""
    found = [
        one.attrs[attribute] for block in blocks(page) for one in block.children or () if one.type == kind
    ]
    return [address for address in found if "://" not in address]


def anchors(page):
    """Those that GitHub gives the page's headings."""
    headings = (text.content for before, text in pairwise(blocks(page)) if before.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def quoted(page):
    return set(re.findall(r"`(\w+)`", (ROOT / "docs" / page).read_text()))


def test_the_readmes_example_runs():
    results = doctest.testfile(str(ROOT / "README.md"), module_relative=False)
    assert (results.failed, results.attempted > 0) == (0, True)


def test_every_error_code_and_kind_of_event_is_documented():
    assert STATUSES.keys() <= quoted("api.md")
    assert HANDLERS.keys() <= quoted("record.md")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    assert [link for link in addresses(page, "link_open", "href") if not leads_somewhere(page, link)] == []


def test_the_images_that_are_shown_are_those_that_are_kept():
    shown = {(page.parent / image).resolve() for page in PAGES for image in addresses(page, "image", "src")}
    assert shown == {image.resolve() for image in (ROOT / "docs/images").iterdir()}


def test_the_readme_lists_every_page():
    listed = addresses(ROOT / "README.md", "link_open", "href")
    assert {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")} <= set(listed)
