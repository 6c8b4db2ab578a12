"""Who may do what. Everyone whom a row does not name must be refused."""

from tests.access.rules import (
    ADMIN,
    ANYONE,
    ARBITERS,
    AT_TABLE,
    DESK,
    EDITORS,
    MEMBERS,
    NOBODY,
    ORGANISERS,
    OWNER,
    PLAYER,
    READERS,
    SIGNED_IN,
    STRANGER,
    Rule,
)
from tests.access.stage import METRICS_TOKEN, File
from tests.access.things import PGN

TRF = File(b"012 Cup\n001    1      Anna\n001    2      Bert\n")
WHY = {"reason": "Seen"}
SIGN_UP = {"username": "{new_name}", "password": "{password}"}
NEW_PASSWORD = {"old_password": "{password}", "new_password1": "{password}", "new_password2": "{password}"}
ERASE = {"password": "{password}"}
BOTS_GAME = {"game": "drop-four", "seats": [{"user": "{me}"}, {"bot": 1}]}
CUP = {"name": "Cup", "game": "drop-four", "format": "swiss"}
CUP_FORM = CUP | {"clock": "10+5", "cycles": 1, "legs": 1, "seeding": "entry", "edition": 2026}
CUP_FORM |= {"rounds": 3, "cap": 9, "arbiters": "helper", "starts_at": "2999-01-01T10:00Z"}
LEAGUE_FORM = {"name": "Ladder", "clock": "3d", "cycles": 1, "legs": 1, "division_size": 4, "promote": 1}
LEAGUE_FORM |= {"newcomers": "bottom", "zone": "UTC", "starts_at": "2999-01-01T10:00", "round_days": 0}
LEAGUE_FORM |= {"deadline_rule": "draw", "leaver_rule": "forfeit", "no_show_minutes": 10, "every_days": 30}
SWAP = {"players": ["north", "south"]}

# fmt: off
THE_CLUB = [
    Rule("GET /",                                               ANYONE),
    Rule("GET /lobby/tables/",                                  ANYONE),
    Rule("GET /favicon.ico",                                    ANYONE),
    Rule("GET /healthz",                                        ANYONE),
    Rule("POST /healthz",                                       ANYONE, shows="ok"),
    Rule("GET /metrics",                                        NOBODY),
    Rule("GET /metrics",                                        ANYONE, headers={"Authorization": f"Bearer {METRICS_TOKEN}"}, once=True),
    Rule("GET /api/",                                           ANYONE),
    Rule("GET /api/v1/schema/",                                 ANYONE),
    Rule("GET /api/v1/nothing/",                                NOBODY),
    Rule("POST /api/v1/nothing/",                               NOBODY),
    Rule("GET /api/v1/games/",                                  ANYONE),
    Rule("GET /games/tafl/rules/",                              ANYONE),
    Rule("GET /games/tafl/diagrams/0.svg",                      ANYONE),
    Rule("GET /players/",                                       ANYONE),
    Rule("GET /players/player/",                                ANYONE),
    Rule("GET /players/suspended/",                             NOBODY),
    Rule("GET /games/tafl/leaderboard/",                        ANYONE),
    Rule("GET /api/v1/players/player/",                         ANYONE),
    Rule("GET /api/v1/games/tafl/leaderboard/",                 ANYONE),
]

ACCOUNTS = [
    Rule("GET /accounts/signup/",                               ANYONE),
    Rule("POST /accounts/signup/",                              ANYONE, SIGN_UP, once=True),
    Rule("GET /accounts/invited/{invitation}/",                 ANYONE),
    Rule("POST /accounts/invited/{invitation}/",                ANYONE, SIGN_UP, once=True),
    Rule("POST /accounts/invited/forged/",                      NOBODY, SIGN_UP),
    Rule("GET /accounts/first-admin/{spent_link}/",             NOBODY),  # it made the admin
    Rule("POST /accounts/first-admin/{spent_link}/",            NOBODY, SIGN_UP),
    Rule("GET /accounts/login/?next=/",                         ANYONE),
    Rule("POST /accounts/login/",                               ANYONE, ERASE | {"username": "north", "next": "/"}, once=True),
    Rule("POST /accounts/logout/",                              ANYONE, stand_in=True),
    Rule("GET /accounts/reset/",                                ANYONE),
    Rule("POST /accounts/reset/",                               ANYONE, {"email": "a@example.org"}, shows="on its way"),
    Rule("GET /accounts/reset/{links[reset][0]}/{links[reset][1]}/",  ANYONE, stand_in=True),
    Rule("GET /accounts/reset/{links[reset][0]}/forged/",       NOBODY, refusal="has expired"),
    Rule("POST /accounts/reset/{links[reset][0]}/set-password/", NOBODY, NEW_PASSWORD, refusal="has expired"),
    Rule("GET /accounts/",                                      MEMBERS),
    Rule("POST /accounts/",                                     MEMBERS, {"new_token": ""}, shows="new-token"),
    Rule("POST /accounts/",                                     MEMBERS, {"revoke": "abc"}),
    Rule("POST /accounts/",                                     MEMBERS, {"email": ""}),
    Rule("GET /accounts/password/",                             MEMBERS),
    Rule("POST /accounts/password/",                            MEMBERS, NEW_PASSWORD, stand_in=True, once=True),
    Rule("GET /accounts/data/",                                 MEMBERS),
    Rule("GET /accounts/erase/",                                MEMBERS),
    Rule("POST /accounts/erase/",                               MEMBERS, ERASE, stand_in=True, once=True),
    Rule("GET /accounts/blocks/",                               MEMBERS),
    Rule("POST /accounts/blocks/",                              MEMBERS, {"player": "{member.name}"}, repeatable=True),
    Rule("POST /accounts/blocks/",                              MEMBERS, {"unblock": "north"}),
    Rule("GET /accounts/bots/",                                 MEMBERS),
    Rule("POST /accounts/bots/",                                MEMBERS, {"name": "{new_name}"}, shows="new-token", stand_in=True),
    Rule("POST /accounts/bots/",                                OWNER, {"new_token": "{bot}"}, shows="new-token"),
    Rule("GET /accounts/bots/{bot}/erase/",                     OWNER),
    Rule("POST /accounts/bots/{bot}/erase/",                    OWNER, ERASE),
    Rule("GET /api/v1/account/",                                SIGNED_IN),
    Rule("GET /api/v1/account/export/",                         MEMBERS),
    Rule("GET /api/v1/blocks/",                                 SIGNED_IN),
    Rule("POST /api/v1/blocks/",                                MEMBERS, {"player": "{member.name}"}, repeatable=True),
    Rule("DELETE /api/v1/blocks/north/",                        SIGNED_IN),
]

NOTICES = [
    Rule("GET /notices/?page=1",                                MEMBERS),
    Rule("GET /notices/preferences/",                           MEMBERS),
    Rule("POST /notices/preferences/",                          MEMBERS, {"zone": "UTC", "in_page": "pairing"}),
    Rule("GET /notices/unsubscribe/{links[unsubscribe]}/",      ANYONE),
    Rule("POST /notices/unsubscribe/{links[unsubscribe]}/",     ANYONE, shows="", repeatable=True),
    Rule("POST /notices/unsubscribe/{member.id}:forged/",       NOBODY),
    Rule("GET /api/v1/notices/",                                SIGNED_IN),
    Rule("POST /api/v1/notices/seen/",                          SIGNED_IN, {"path": "/", "up_to": 1}),
    Rule("GET /api/v1/preferences/",                            SIGNED_IN),
    Rule("PATCH /api/v1/preferences/",                          MEMBERS, {"zone": "UTC"}),
    Rule("WS /ws/notices/",                                     SIGNED_IN),
    Rule("GET /vacation/",                                      MEMBERS),
    Rule("GET /api/v1/vacation/",                               SIGNED_IN),
    Rule("POST /api/v1/vacation/",                              MEMBERS, {"days": 1}),
    Rule("DELETE /api/v1/vacation/",                            SIGNED_IN),
    Rule("GET /next/?after=x",                                  SIGNED_IN),
    Rule("GET /api/v1/next-match/",                             SIGNED_IN),
    Rule("GET /fixtures/",                                      MEMBERS),
    Rule("POST /fixtures/",                                     MEMBERS),
    Rule("GET /calendar/{links[calendar]}.ics",                 ANYONE),
    Rule("GET /calendar/forged.ics",                            NOBODY),
]

MATCHES = [
    Rule("GET /games/chess/?clock=none&option-fen=",            ANYONE),
    Rule("POST /games/chess/",                                  ANYONE, {"level": 1, "names": "", "option-fen": "", "line": [[0, "e2e4"]]}),
    Rule("POST /games/chess/",                                  ANYONE, {"prefill": "", "line": [[0, "e2e4"]]}, shows="e2e4"),
    Rule("GET /api/v1/matches/",                                ANYONE),
    Rule("GET /api/v1/matches/?player=player",                  ANYONE),
    Rule("POST /api/v1/matches/",                               SIGNED_IN, BOTS_GAME | {"line": [[0, "a"]]}),
    Rule("POST /api/v1/matches/",                               MEMBERS, BOTS_GAME | {"rated": True}),
    Rule("POST /api/v1/matches/",                               MEMBERS, BOTS_GAME | {"seats": [{"user": "{me}"}, {"user": "north"}]}),
    Rule("GET /matches/{match}/",                               ANYONE, private=AT_TABLE),
    Rule("GET /matches/{match}/picture.svg",                    ANYONE, private=AT_TABLE),
    Rule("GET /api/v1/matches/{match}/",                        ANYONE, private=AT_TABLE),
    Rule("GET /api/v1/matches/{cards}/?seat=0",                 PLAYER),
    Rule("GET /api/v1/matches/{cards}/?seat=1",                 NOBODY),
    Rule("GET /api/v1/matches/{match}/events/",                 ANYONE, private=AT_TABLE),
    Rule("GET /api/v1/matches/{cards}/events/?seat=0",          PLAYER),
    Rule("GET /matches/{vacancy[id]}/?invite={vacancy[invite]}",       ANYONE, private=ANYONE),
    Rule("POST /matches/{vacancy[id]}/join/",                   ANYONE, private=OWNER),
    Rule("POST /matches/{vacancy[id]}/join/?invite={vacancy[invite]}", ANYONE, private=ANYONE, once=True),
    Rule("POST /matches/{challenge}/decline/",                  AT_TABLE, private=AT_TABLE),
    Rule("POST /api/v1/matches/{vacancy[id]}/join/",            SIGNED_IN, {"invite": "forged"}, private=OWNER),
    Rule("POST /api/v1/matches/{challenge}/join/",              PLAYER, refusal="seat_taken", private=PLAYER),
    Rule("POST /api/v1/matches/{match}/moves/",                 PLAYER, {"move": "a", "seq": 3, "key": "k"}, private=PLAYER),
    Rule("POST /api/v1/matches/{match}/actions/",               PLAYER, {"action": "resign"}, private=PLAYER),
    Rule("POST /api/v1/matches/{match}/actions/",               NOBODY, {"action": "resign", "seat": 1}),
    Rule("POST /api/v1/matches/{challenge}/actions/",           AT_TABLE, {"action": "abort"}),
    Rule("POST /api/v1/matches/{replayable}/rematch/",          PLAYER, private=PLAYER),
    Rule("GET /api/v1/matches/{match}/chat/",                   ANYONE, private=AT_TABLE),
    Rule("POST /api/v1/matches/{match}/chat/",                  MEMBERS, {"text": "Hi"}, private=AT_TABLE, repeatable=True),
    Rule("POST /api/v1/matches/{match}/chat/{message}/report/", MEMBERS, {"remark": "Rude"}, private=AT_TABLE, repeatable=True),
    Rule("WS /ws/matches/{match}/?after=0",                     ANYONE, private=AT_TABLE),
    Rule("WS /ws/matches/{cards}/?seat=0",                      PLAYER),
    Rule("WS /ws/matches/{match}/",                             PLAYER, {"type": "move", "move": "a", "seq": 3, "key": "k", "seat": 0}),
    Rule("WS /ws/matches/{match}/",                             PLAYER, {"type": "action", "action": "resign", "offer": None}),
]

REPLAYS = [
    Rule("GET /archive/?player=player&since=2020-01-01",        ANYONE),
    Rule("GET /games/tafl/explorer/?size=7",                    ANYONE),
    Rule("POST /api/v1/games/chess/position/",                  ANYONE, {"moves": ["e4"], "actors": [0], "options": {"fen": None}}),
    Rule("GET /matches/{finished}/replay/",                     ANYONE, private=AT_TABLE),
    Rule("GET /matches/{finished}/embed/",                      ANYONE, private=NOBODY),
    Rule("GET /matches/{finished}/position.svg?node=1&moves=a", ANYONE, private=AT_TABLE),
    Rule("GET /api/v1/matches/{finished}/tree/",                ANYONE, private=AT_TABLE),
    Rule("POST /api/v1/matches/{finished}/position/",           ANYONE, {"at": 3, "moves": ["a"]}, private=AT_TABLE, repeatable=True),
    Rule("GET /api/v1/matches/{finished}/verification/",        ANYONE, private=AT_TABLE),
    Rule("GET /api/v1/matches/{finished}/export/",              ANYONE, private=AT_TABLE),
    Rule("GET /api/v1/matches/{cards}/export/",                 NOBODY),
    Rule("GET /api/v1/players/player/export/",                  ANYONE),
    Rule("GET /import/",                                        ANYONE),
    Rule("POST /api/v1/imports/",                               MEMBERS, {"file": File(PGN), "visibility": "private"}),
    Rule("POST /api/v1/imports/",                               EDITORS, {"text": "1. e4", "study": "{study}"}, private=EDITORS, repeatable=True),
    Rule("GET /api/v1/imports/{job}/",                          OWNER),
    Rule("GET /api/v1/matches/{imported}/",                     ANYONE, private=OWNER),
    Rule("DELETE /api/v1/matches/{imported}/import/",           OWNER, private=OWNER),
    Rule("DELETE /api/v1/matches/{finished}/import/",           NOBODY),
    Rule("GET /api/v1/matches/{finished}/review/",              ANYONE, private=AT_TABLE),
    Rule("POST /api/v1/matches/{finished}/review/",             SIGNED_IN, private=AT_TABLE, repeatable=True),
    Rule("POST /api/v1/matches/{finished}/advice/",             SIGNED_IN, {"at": 3, "move": "a"}, private=AT_TABLE, repeatable=True),
    Rule("POST /api/v1/matches/{practice}/hint/",               PLAYER, private=PLAYER),
    Rule("GET /api/v1/advice/{advice}/",                        PLAYER),  # who asked
]

NOTE = {"seq": 3, "moves": ["a"], "text": "Good", "glyphs": ["!"], "marks": [{"from": "a1", "colour": "red"}]}
NOTES = [
    Rule("GET /api/v1/matches/{finished}/notes/",               ANYONE, private=AT_TABLE),
    Rule("POST /api/v1/matches/{finished}/notes/",              MEMBERS, NOTE, private=AT_TABLE, repeatable=True),
    Rule("PATCH /api/v1/matches/{finished}/notes/",             MEMBERS, {"shared_with": ["north"]}, private=AT_TABLE, repeatable=True),
    Rule("PATCH /api/v1/notes/{note}/",                         OWNER, {"text": "Bad", "place": 0}, private=OWNER),
    Rule("PATCH /api/v1/notes/{secret_note}/",                  OWNER, {"visibility": "public", "text": "For all"}),
    Rule("POST /api/v1/notes/{note}/split/",                    OWNER, {"ply": 1}),
    Rule("DELETE /api/v1/notes/{note}/",                        OWNER),
    Rule("POST /api/v1/notes/{deleted_note}/restore/",          OWNER),
    Rule("WS /ws/notes/{finished}/",                            ANYONE, private=AT_TABLE),
]

STUDIES = [
    Rule("GET /studies/",                                       ANYONE),
    Rule("GET /studies/{study}/",                               ANYONE, private=READERS),
    Rule("GET /studies/{study}/{chapter}/",                     ANYONE, private=READERS),
    Rule("GET /matches/{finished}/embed/?chapter={chapter}",    ANYONE, private=NOBODY),
    Rule("GET /api/v1/studies/",                                ANYONE),
    Rule("POST /api/v1/studies/",                               MEMBERS, {"title": "Mine"}),
    Rule("GET /api/v1/studies/{study}/",                        ANYONE, private=READERS),
    Rule("PATCH /api/v1/studies/{study}/",                      OWNER, {"title": "New", "readers": ["north"]}, private=OWNER),
    Rule("DELETE /api/v1/studies/{study}/",                     OWNER, private=OWNER),
    Rule("GET /api/v1/studies/{study}/export/",                 ANYONE, private=READERS),
    Rule("POST /api/v1/studies/{study}/clone/",                 MEMBERS, private=READERS, repeatable=True),
    Rule("POST /api/v1/studies/{study}/presenter/",             EDITORS, {"chapter": None}, private=EDITORS, repeatable=True),
    Rule("POST /api/v1/studies/{study}/chapters/",              EDITORS, {"match": "{finished}"}, private=OWNER, repeatable=True),
    Rule("POST /api/v1/studies/{study}/chapters/",              NOBODY, {"match": "{others_match}"}),
    Rule("GET /api/v1/matches/{others_match}/",                 STRANGER),
    Rule("GET /api/v1/matches/{others_match}/tree/?chapter={chapter}", NOBODY),
    Rule("PATCH /api/v1/studies/{study}/chapters/{chapter}/",   EDITORS, {"title": "New", "place": 0}, private=EDITORS, repeatable=True),
    Rule("DELETE /api/v1/studies/{study}/chapters/{chapter}/",  EDITORS),
    Rule("GET /api/v1/matches/{finished}/notes/?chapter={chapter}",    ANYONE, private=READERS),
    Rule("POST /api/v1/matches/{finished}/notes/?chapter={chapter}",   EDITORS, NOTE, private=EDITORS, repeatable=True),
    Rule("PATCH /api/v1/notes/{chapter_note}/",                 OWNER, {"text": "Only its author rewords it"}),
    Rule("DELETE /api/v1/notes/{chapter_note}/",                EDITORS, private=EDITORS),
    Rule("WS /ws/studies/{study}/",                             ANYONE, private=READERS),
]

TOURNAMENTS = [
    Rule("GET /tournaments/",                                   ANYONE),
    Rule("GET /tournaments/new/?game=drop-four",                ORGANISERS),
    Rule("POST /tournaments/new/?game=drop-four",               ORGANISERS, CUP_FORM),
    Rule("GET /tournaments/{paired}/",                          ANYONE),
    Rule("GET /tournaments/{paired}/rounds/",                   ANYONE),
    Rule("GET /tournaments/{paired}/rounds/1/",                 ANYONE),
    Rule("GET /tournaments/{previewed}/rounds/1/",              NOBODY),
    Rule("GET /tournaments/{paired}/crosstable/",               ANYONE),
    Rule("GET /tournaments/{knockout}/bracket/",                ANYONE),
    Rule("GET /tournaments/{paired}/boards/",                   ANYONE),
    Rule("GET /tournaments/{paired}/decisions/",                ANYONE),
    Rule("GET /tournaments/{paired}/players/1/",                ANYONE),
    Rule("GET /tournaments/{paired}/desk/",                     ARBITERS),
    Rule("GET /tournaments/{paired}/pairings/{pairing}/",       ARBITERS),
    Rule("GET /tournaments/{tournament}/settings/",             DESK),
    Rule("POST /tournaments/{tournament}/settings/",            DESK, CUP_FORM, repeatable=True),
    Rule("GET /api/v1/tournaments/",                            ANYONE),
    Rule("POST /api/v1/tournaments/",                           ORGANISERS, CUP | {"players": ["north", {"bot": 1}]}),
    Rule("POST /api/v1/tournaments/import/",                    ORGANISERS, {"file": TRF, "game": "chess"}),
    Rule("GET /api/v1/tournaments/{paired}/",                   ANYONE),
    Rule("PATCH /api/v1/tournaments/{tournament}/",             DESK, {"name": "Vase", "starts_at": "{tomorrow}"}, repeatable=True),
    Rule("DELETE /api/v1/tournaments/{closed_tournament}/",     DESK),
    Rule("POST /api/v1/tournaments/{tournament}/join/",         MEMBERS, repeatable=True),
    Rule("POST /api/v1/tournaments/{closed_tournament}/join/",  DESK, repeatable=True),
    Rule("POST /api/v1/tournaments/{tournament}/join/",         DESK, {"player": "{member.name}"}, repeatable=True),
    Rule("POST /api/v1/tournaments/{tournament}/join/",         DESK, {"bot": 1}, repeatable=True),
    Rule("POST /api/v1/tournaments/{tournament}/entries/import/",      DESK, {"file": File(b"name\nAnna\n")}, repeatable=True),
    Rule("POST /api/v1/tournaments/{tournament}/withdraw/",     PLAYER),
    Rule("POST /api/v1/tournaments/{tournament}/withdraw/",     DESK, {"player": "north"}, repeatable=True),
    Rule("POST /api/v1/tournaments/{tournament}/check-in/",     PLAYER | DESK, {"player": "player"}, repeatable=True),
    Rule("POST /api/v1/tournaments/{tournament}/byes/",         PLAYER | DESK, {"player": "player", "round": 1}, repeatable=True),
    Rule("POST /api/v1/tournaments/{tournament}/byes/",         DESK, {"player": "player", "round": 1, "points": 1}, repeatable=True),
    Rule("POST /api/v1/tournaments/{tournament}/disqualify/",   ARBITERS, WHY | {"player": "north"}, repeatable=True),
    Rule("POST /api/v1/tournaments/{tournament}/forbidden/",    DESK, SWAP, repeatable=True),
    Rule("POST /api/v1/tournaments/{running}/rounds/",          DESK, {"number": 1}, repeatable=True),
    Rule("GET /api/v1/tournaments/{paired}/rounds/1/",          ANYONE),
    Rule("GET /api/v1/tournaments/{previewed}/rounds/1/",       ARBITERS),
    Rule("DELETE /api/v1/tournaments/{paired}/rounds/1/",       DESK),
    Rule("POST /api/v1/tournaments/{previewed}/rounds/1/swap/", DESK, SWAP, repeatable=True),
    Rule("GET /api/v1/tournaments/{paired}/standings/",         ANYONE),
    Rule("GET /api/v1/tournaments/{paired}/decisions/",         ANYONE),
    Rule("GET /api/v1/tournaments/{paired}/export/",            ANYONE),
    Rule("GET /api/v1/pairings/{pairing}/",                     ANYONE),
    Rule("GET /api/v1/pairings/{previewed_pairing}/",           NOBODY),
    Rule("POST /api/v1/pairings/{pairing}/result/",             ARBITERS, WHY | {"kind": "played", "ranks": {"player": 1, "suspended": 2}}, repeatable=True),
    Rule("POST /api/v1/pairings/{pairing}/time/",               ARBITERS, WHY | {"player": "player", "seconds": 9}, repeatable=True),
    Rule("POST /api/v1/pairings/{pairing}/adjudicate/",         ARBITERS, WHY | {"winners": ["player"]}),
    Rule("WS /ws/tournaments/{paired}/",                        ANYONE),
]

LEAGUES = [
    Rule("GET /leagues/",                                       ANYONE),
    Rule("GET /leagues/new/?game=drop-four",                    ORGANISERS),
    Rule("POST /leagues/new/?game=drop-four",                   ORGANISERS, LEAGUE_FORM),
    Rule("GET /leagues/{in_season}/",                           ANYONE),
    Rule("GET /leagues/{in_season}/seasons/",                   ANYONE),
    Rule("GET /leagues/{in_season}/seasons/1/",                 ANYONE),
    Rule("GET /leagues/{league}/members/",                      ANYONE),
    Rule("GET /leagues/{league}/members/{side}/",               ANYONE),
    Rule("GET /leagues/{league}/rules/",                        ANYONE),
    Rule("GET /leagues/{league}/desk/",                         DESK),
    Rule("GET /leagues/{league}/settings/",                     DESK),
    Rule("POST /leagues/{league}/settings/",                    DESK, LEAGUE_FORM, repeatable=True),
    Rule("GET /tournaments/{division}/fixtures/{fixture}/",     ANYONE),
    Rule("GET /api/v1/leagues/",                                ANYONE),
    Rule("POST /api/v1/leagues/",                               ORGANISERS, {"name": "Ladder", "game": "chess", "players": ["north"]}),
    Rule("GET /api/v1/leagues/{in_season}/",                    ANYONE),
    Rule("PATCH /api/v1/leagues/{league}/",                     DESK, {"name": "Stairs", "zone": "UTC"}, repeatable=True),
    Rule("DELETE /api/v1/leagues/{closed_league}/",             DESK),
    Rule("POST /api/v1/leagues/{league}/join/",                 MEMBERS, repeatable=True),
    Rule("POST /api/v1/leagues/{closed_league}/join/",          DESK, repeatable=True),
    Rule("POST /api/v1/leagues/{league}/join/",                 DESK, {"player": "{member.name}"}, repeatable=True),
    Rule("POST /api/v1/leagues/{league}/withdraw/",             PLAYER),
    Rule("POST /api/v1/leagues/{league}/withdraw/",             DESK, {"player": "north"}, repeatable=True),
    Rule("POST /api/v1/leagues/{league}/disqualify/",           DESK, WHY | {"player": "north"}, repeatable=True),
    Rule("POST /api/v1/leagues/{team_league}/team/",            PLAYER | DESK, {"team": "Rooks", "players": ["player"]}, repeatable=True),
    Rule("GET /api/v1/leagues/{league}/entries/{side}/",        ANYONE),
    Rule("GET /api/v1/leagues/{league}/draft/",                 DESK),
    Rule("POST /api/v1/leagues/{league}/draft/",                DESK, {"player": "north", "level": 1}, repeatable=True),
    Rule("POST /api/v1/leagues/{in_season}/seasons/",           DESK, {"number": 1}, repeatable=True),
    Rule("GET /api/v1/leagues/{in_season}/seasons/1/",          ANYONE),
    Rule("PATCH /api/v1/leagues/{in_season}/seasons/1/",        DESK, {"deadline": "{tomorrow}"}, repeatable=True),
    Rule("POST /api/v1/leagues/{in_season}/seasons/1/close/",   DESK),
    Rule("POST /api/v1/leagues/{closed_league}/webhook/",       ADMIN, {"url": ""}),
    Rule("POST /api/v1/pairings/{fixture}/times/",              PLAYER, {"times": ["{tomorrow}"]}),
    Rule("POST /api/v1/pairings/{fixture}/appointment/",        ARBITERS, WHY | {"at": "{tomorrow}"}, repeatable=True),
    Rule("POST /api/v1/pairings/{waited_out}/no-show/",         PLAYER),
    Rule("POST /api/v1/pairings/{forfeited}/overturn/",         ARBITERS, WHY),
    Rule("POST /api/v1/pairings/{team_fixture}/substitute/",    PLAYER | ARBITERS, {"board": 1, "player": "north"}, repeatable=True),
    Rule("WS /ws/leagues/{league}/",                            ANYONE),
]

ADMINS_PAGES = [
    Rule("GET /club/",                                          ADMIN),
    Rule("POST /club/",                                         ADMIN, {"name": "Yonder", "sign_up": "open"}),
    Rule("POST /club/",                                         ADMIN, {"invite": "", "label": "Anna"}, shows="/invited/"),
    Rule("POST /club/",                                         ADMIN, {"revoke": "abc"}),
    Rule("GET /club/members/?q=north&page=1",                   ADMIN),
    Rule("GET /club/members/{member.id}/?message=1",            ADMIN),
    Rule("POST /club/members/{member.id}/",                     ADMIN, WHY | {"until": "2999-01-01"}),
    Rule("POST /club/members/{member.id}/",                     ADMIN, {"lift": ""}),
    Rule("GET /club/members/{member.id}/erase/",                ADMIN),
    Rule("POST /club/members/{member.id}/erase/",               ADMIN, ERASE),
    Rule("GET /club/reports/",                                  ADMIN),
    Rule("POST /club/reports/{reported}/",                      ADMIN, {"remove": ""}),
    Rule("POST /club/reports/{reported}/",                      ADMIN),
]
# fmt: on


def page(path, who):
    """Django's admin answers a POST wherever it answers a GET."""
    return [Rule(f"GET {path}", who), Rule(f"POST {path}", who, shows="", repeatable=True)]


def model(name, one, add=None, change=None, delete=None):
    """Admins can read it. They can add, change or delete only where a form is given, and nobody else can."""
    path, done = f"/admin/{name}/", "successfully"
    return [
        *page(f"{path}?q=north&o=1", ADMIN),
        *page(f"{path}{one}/history/", ADMIN),
        Rule(f"GET {path}{one}/", ADMIN),
        Rule(f"GET {path}{one}/change/", ADMIN),
        Rule(f"POST {path}{one}/change/", ADMIN if change else NOBODY, change or {}, shows=done),
        Rule(f"GET {path}add/", ADMIN if add else NOBODY),
        Rule(f"POST {path}add/", ADMIN if add else NOBODY, add or {}, shows=done),
        Rule(f"GET {path}{one}/delete/", ADMIN if delete else NOBODY),
        Rule(f"POST {path}{one}/delete/", ADMIN if delete else NOBODY, delete or {}, shows=done),
    ]


def action(name, verb, one, shows="Done.", **fields):
    return Rule(
        f"POST /admin/{name}/", ADMIN, {"action": verb, "_selected_action": one} | fields, shows=shows
    )


STUDY = {"title": "Taken down", "visibility": "private", "owner": "{member.id}"}
DATABASE = [
    Rule("GET /admin/login/?next=/", NOBODY),  # it leads to the club's own
    Rule("POST /admin/login/?next=/", NOBODY, ERASE | {"username": "admin"}),
    *page("/admin/", ADMIN),
    *page("/admin/records/", ADMIN),
    Rule("GET /admin/jsi18n/", ADMIN),
    Rule("POST /admin/jsi18n/", NOBODY),
    *page("/admin/autocomplete/?app_label=records&model_name=match&field_name=seed", NOBODY),
    *page("/admin/r/1/0/", NOBODY),
    *page("/admin/nothing", NOBODY),
    Rule("GET /admin/password_change/done/", ADMIN),
    Rule("POST /admin/password_change/done/", NOBODY),
    Rule("GET /admin/password_change/", NOBODY, refusal="/accounts/password/"),
    Rule("POST /admin/password_change/", NOBODY, NEW_PASSWORD, refusal="/accounts/password/"),
    Rule("GET /admin/logout/", NOBODY, refusal="/admin/"),
    Rule("POST /admin/logout/", ADMIN, refusal="/admin/", stand_in=True),
    *model("accounts/user", "{member.id}", add=SIGN_UP, change={"username": "{new_name}", "is_organiser": 1}),
    *model("study/study", "{study}", add=STUDY, change=STUDY, delete={"post": "yes"}),
    *model("records/match", "{match}"),
    *model("records/event", "{event}"),
    *model("tournaments/tournament", "{tournament}"),
    *model("tournaments/entry", "{entry}"),
    *model("tournaments/pairing", "{pairing}"),
    *model("tournaments/decision", "{decision}"),
    *model("leagues/league", "{league}"),
    action("accounts/user", "make_reset_links", "{member.id}", shows="/accounts/reset/"),
    action("study/study", "delete_selected", "{study}", shows="Successfully", post="yes"),
    action("tournaments/tournament", "enter", "{tournament}", players="stranger"),
    action("tournaments/tournament", "forbid", "{tournament}", players="north; south"),
    action("tournaments/tournament", "preview", "{tournament}"),
    action("tournaments/tournament", "swap", "{previewed}", players="north; south"),
    action("tournaments/tournament", "publish", "{running}"),
    action("tournaments/tournament", "unpair", "{paired}"),
    action("tournaments/entry", "check_in", "{entry}"),
    action("tournaments/entry", "bye", "{entry}", number=1),
    action("tournaments/entry", "withdraw", "{entry}"),
    action("tournaments/entry", "bring_back", "{entry}"),
    action("tournaments/entry", "disqualify", "{entry}", **WHY),
    action("tournaments/pairing", "played", "{pairing}", players="player", **WHY),
    action("tournaments/pairing", "forfeit", "{pairing}", **WHY),
    action("tournaments/pairing", "void", "{pairing}", **WHY),
    action("tournaments/pairing", "adjudicate", "{pairing}", **WHY),
    action("tournaments/pairing", "add_time", "{pairing}", players="player", number=9, **WHY),
]

TABLE = [*THE_CLUB, *ACCOUNTS, *NOTICES, *MATCHES, *REPLAYS, *NOTES, *STUDIES]
TABLE += [*TOURNAMENTS, *LEAGUES, *ADMINS_PAGES, *DATABASE]
