"""Limits of size. docs/api.md lists them."""

BODY = 64 << 10
UPLOAD = 50 << 20
UPLOAD_PATH = "/api/v1/imports/"
FRAME = 16 << 10
FRAME_CUT_OFF = 4 << 20  # a frame past this is not read to its end, so its socket has to close
RECORD_FILE = 256 << 20
MOVE = 200
KEY = 100
CHAT = 400
TITLE = 200
CLUB_NAME = 40
TOURNAMENT_FILE = 5 << 20
TOURNAMENT_UPLOADS = ("/tournaments/import/", "/entries/import/")  # how their paths end
ENTRIES = 1000
ROUNDS = 100
LEGS = 10
TIMES = 10  # that one side has on offer for a fixture
LEAGUE = 500  # players, pairs or teams
DIVISION = 20
TEAM = 60  # letters in its name
URL = 500
SQUAD = 30
ROTATION = 20
REASON = 1000
CHAPTERS = 200
MEMBERS = 100  # of a study, or with whom a note is shared
