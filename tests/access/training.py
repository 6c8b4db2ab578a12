"""The rows of the table for mistakes and training. The player has a finished game, and an exercise."""

from tests.access.homework import DUE
from tests.access.rules import EDITORS, MEMBERS, PLAYER, SIGNED_IN, Rule

CLASS = "classes/{searched_class}/"
CARD = "training/{training_card}/"
PICKED = {"proposals": ["{proposal}"]}
TICKED = {"proposals": "{proposal}"}
OWN_SEARCH = {"games": "{own_games}"}

TRAINING = [
    Rule(f"GET /{CLASS}mistakes/?page=1", EDITORS),
    Rule(f"POST /{CLASS}mistakes/", EDITORS, {"pupil": "player", "games": 5}, repeatable=True),
    Rule(f"POST /{CLASS}mistakes/", EDITORS, {"stop": ""}, repeatable=True),
    Rule(f"POST /{CLASS}mistakes/", EDITORS, TICKED | DUE | {"assign": "", "whom": "own"}),
    Rule(f"POST /{CLASS}mistakes/", EDITORS, TICKED | {"dismiss": ""}, repeatable=True),
    Rule(f"GET /{CLASS}mistakes/{{proposal}}.svg", EDITORS),
    Rule(f"GET /api/v1/{CLASS}mistake-search/", EDITORS),
    Rule(f"POST /api/v1/{CLASS}mistake-search/", EDITORS, {"pupil": "player"}, repeatable=True),
    Rule(f"DELETE /api/v1/{CLASS}mistake-search/", EDITORS, repeatable=True),
    Rule(f"GET /api/v1/{CLASS}proposals/", EDITORS),
    Rule(f"POST /api/v1/{CLASS}proposals/assign/", EDITORS, PICKED | DUE),
    Rule(f"POST /api/v1/{CLASS}proposals/dismiss/", EDITORS, PICKED, repeatable=True),
    Rule("GET /train/?page=1", MEMBERS),
    Rule("POST /train/", MEMBERS, OWN_SEARCH, repeatable=True),
    Rule("GET /train/next/", MEMBERS),
    Rule("GET /train/{training_card}/", PLAYER),
    Rule("POST /train/{training_card}/drop/", PLAYER),
    Rule("GET /api/v1/mistake-search/", SIGNED_IN),
    Rule("POST /api/v1/mistake-search/", MEMBERS, OWN_SEARCH, repeatable=True),
    Rule("DELETE /api/v1/mistake-search/", SIGNED_IN, repeatable=True),
    Rule("GET /api/v1/training/", SIGNED_IN),
    Rule(f"GET /api/v1/{CARD}", PLAYER),
    Rule(f"DELETE /api/v1/{CARD}", PLAYER),
    Rule(f"POST /api/v1/{CARD}attempts/", PLAYER, {"moves": ["a"]}),
    Rule(f"POST /api/v1/{CARD}hints/", PLAYER),
    Rule(f"POST /api/v1/{CARD}give-up/", PLAYER),
    Rule(f"GET /api/v1/{CARD}answer/", PLAYER),
]
