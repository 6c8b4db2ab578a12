"""Well-known kinds of league, as values for the form's fields."""

from collections.abc import Mapping
from typing import NamedTuple


class LeaguePreset(NamedTuple):
    name: str
    fields: Mapping[str, object]


def _tiebreaks(*names: str) -> dict[str, str]:
    return {f"tiebreak-{place}": name for place, name in enumerate(names)}


WEEKLY_SWISS = {"format": "swiss", "round_days": 7, "opt_in": True, "no_show_minutes": 20, "rated": True}
WEEKLY_SWISS |= {
    "contact_hours": 48,
    "play_hours": 162,
    "silence_rule": "forfeit",
    "warns_for": ["silence", "no_show"],
}
PRESETS = {
    "teams": LeaguePreset(
        "A weekly Swiss of teams, at 45+45",
        WEEKLY_SWISS
        | {"rounds": 8, "boards": 6, "clock": "45+45", "points-win": 2, "points-draw": 1, "points-bye": 1}
        | {
            "takes_solo": True,
            "questions": "Which time zone are you in?\nHave you played in this league before?",
        }
        | {"has_alternates": True, "silence_rule": "replace"}
        | _tiebreaks("board_points", "direct_encounter", "wins", "sonneborn_berger"),
    ),
    "swiss": LeaguePreset(
        "A weekly Swiss of single players, at 30+30",
        WEEKLY_SWISS
        | {"rounds": 11, "clock": "30+30"}
        | _tiebreaks("buchholz_cut1", "buchholz", "sonneborn_berger"),
    ),
    "championship": LeaguePreset(
        "A championship of groups and a final, by correspondence",
        {
            "format": "groups",
            "division_size": 6,
            "promote": 1,
            "legs": 2,
            "scoring": "game",
            "clock": "6.5d+10h",
            "opt_in": True,
            "rated": True,
        }
        | _tiebreaks("direct_encounter", "sonneborn_berger", "wins"),
    ),
    "ladder": LeaguePreset(
        "A ladder of divisions, by correspondence",
        {
            "division_size": 8,
            "promote": 2,
            "legs": 2,
            "scoring": "game",
            "clock": "3d+12h",
            "season_days": 90,
            "rated": True,
        },
    ),
}
