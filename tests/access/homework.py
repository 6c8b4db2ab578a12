"""The rows of the table for homework. The owner and the helper coach a class, and the player is its pupil."""

from tests.access.rules import EDITORS, PLAYER, READERS, Rule

DUE = {"due": "2999-01-01T10:00Z"}
SET = DUE | {"study": "{homework_study}"}
TRY = {"exercise": "{set_exercise[id]}", "chapter": "{set_exercise[chapter]}", "moves": ["{wrong_move}"]}
ONE = "assignments/{assignment}/"
EXERCISE = ONE + "exercises/{set_exercise[id]}/"
GIVEN_UP = ONE + "exercises/{given_up[id]}/"

# fmt: off
HOMEWORK = [
    Rule("GET /classes/{homework_class}/homework/?study={homework_study}", READERS),
    Rule("POST /classes/{homework_class}/homework/",            EDITORS, SET, repeatable=True),
    Rule(f"GET /{ONE}",                                         READERS),
    Rule(f"POST /{ONE}",                                        EDITORS, DUE, repeatable=True),
    Rule(f"POST /{ONE}",                                        EDITORS, {"update": ""}, repeatable=True),
    Rule(f"POST /{ONE}",                                        EDITORS, {"delete": ""}),
    Rule(f"GET /{ONE}results.csv",                              EDITORS),
    Rule(f"GET /{EXERCISE}",                                    READERS),
    Rule(f"GET /{GIVEN_UP}player/?try=1",                       EDITORS),
    Rule("GET /api/v1/classes/{homework_class}/assignments/",   READERS),
    Rule("POST /api/v1/classes/{homework_class}/assignments/",  EDITORS, SET, repeatable=True),
    Rule(f"GET /api/v1/{ONE}",                                  READERS),
    Rule(f"PATCH /api/v1/{ONE}",                                EDITORS, DUE, repeatable=True),
    Rule(f"DELETE /api/v1/{ONE}",                               EDITORS),
    Rule(f"POST /api/v1/{ONE}update/",                          EDITORS, repeatable=True),
    Rule(f"GET /api/v1/{ONE}results/",                          EDITORS),
    Rule(f"GET /api/v1/{GIVEN_UP}tries/player/",                EDITORS),
    Rule(f"GET /api/v1/{ONE}tries/{{recorded_try}}/",           EDITORS),
    Rule(f"POST /api/v1/{ONE}attempts/",                        READERS, TRY, repeatable=True),
    Rule(f"POST /api/v1/{EXERCISE}hints/",                      READERS, repeatable=True),
    Rule(f"POST /api/v1/{EXERCISE}give-up/",                    READERS, repeatable=True),
    Rule(f"GET /api/v1/{GIVEN_UP}answer/",                      PLAYER),  # who has given up
    Rule(f"POST /api/v1/{ONE}exercises/{{set_goal[id]}}/matches/", READERS, repeatable=True),
]
