import pytest
from playwright.sync_api import expect

from tests.support import plugins


@pytest.mark.thorough
def test_the_manuals_game_is_playable_with_no_other_change(new_club, person, tmp_path):
    assert sum(text.count("\n") for text in plugins.example().values()) < 80
    new_club.environment["PYTHONPATH"] = str(plugins.install(tmp_path / "plugins"))

    visitor = person(new_club.start())
    visitor.page.goto("/")
    visitor.press("Play a bot at Noughts and Crosses")
    visitor.sees("Three in a row", "#tips")
    visitor.play("b2")
    visitor.sees("Bot (level", "#recap")
    expect(visitor.page.get_by_label("blue token")).to_have_count(1)
    visitor.press("Rules")
    expect(visitor.page.get_by_text("Red wins on the diagonal.")).to_be_visible()
