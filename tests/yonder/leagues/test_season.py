import json
import os

import pytest

from tests.support.shared import ROOT

SEED = int(os.environ.get("SEASON_SEED", "1"))


@pytest.mark.thorough
def test_a_season_of_120_players_needs_no_organiser_but_for_appeals(new_club):
    new_club.members("founder")
    new_club.environment["PYTHONPATH"] = str(ROOT)
    ran = new_club.shell(f"from tests.support.league_season import main; main({SEED})", timeout=1200)
    assert ran.returncode == 0, ran.stderr
    report = json.loads(ran.stdout)
    reminders, seen = report["reminders"], report["seen"]
    assert (report["faults"], report["warnings"], reminders["missing"], reminders["extra"]) == (
        [],
        [],
        [],
        [],
    )
    assert (report["is_closed"], report["organiser"]) == (True, ["conduct"])
    happened = ("played", "away", "silence", "no-show", "stand-ins", "barred", "restarts", "inbox: appeal")
    assert [one for one in happened if not seen.get(one)] == [], seen
