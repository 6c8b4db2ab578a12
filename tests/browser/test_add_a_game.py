import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.shared import ROOT

FILES = re.compile(r"^`(games/\S+)`\n\n(`{3,4})\w+\n(.*?)^\2$", re.MULTILINE | re.DOTALL)


@pytest.mark.thorough
def test_the_manuals_game_is_playable_with_no_other_change(new_club, person, tmp_path):
    copy = tmp_path / "project"
    for folder in "games", "records", "templates", "yonder":
        shutil.copytree(ROOT / folder, copy / folder)
    files = {path: text for path, _, text in FILES.findall((ROOT / "docs/add-a-game.md").read_text())}
    assert sum(text.count("\n") for text in files.values()) < 80
    (copy / "games/noughts").mkdir()
    for path, text in files.items():
        (copy / path).write_text(text)
    new_club.environment["PYTHONPATH"] = str(copy)

    visitor = person(new_club.start())
    visitor.page.goto("/")
    visitor.press("Play a bot at Noughts and Crosses")
    visitor.play("b2")
    expect(visitor.page.get_by_label("blue token")).to_have_count(1)
    visitor.press("Rules")
    expect(visitor.page.get_by_text("Red wins on the diagonal.")).to_be_visible()
