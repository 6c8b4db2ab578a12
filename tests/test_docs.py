import doctest
import re

from records.match.fold import HANDLERS
from records.match.refusal import STATUSES
from tests.support.shared import ROOT


def quoted(page):
    return set(re.findall(r"`(\w+)`", (ROOT / "docs" / page).read_text()))


def test_the_readmes_example_runs():
    results = doctest.testfile(str(ROOT / "README.md"), module_relative=False)
    assert (results.failed, results.attempted > 0) == (0, True)


def test_every_error_code_and_kind_of_event_is_documented():
    assert STATUSES.keys() <= quoted("api.md")
    assert HANDLERS.keys() <= quoted("record.md")
