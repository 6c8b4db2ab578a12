from tests.access.table import CUP, SIGN_UP
from tests.access.things import PUSH_KEYS

# The limit, for whom it is counted, and the request.
RATES = {
    "changes": ("CHANGES", "stranger", "POST /api/v1/tournaments/{tournament}/join/", {}),
    "attempts at a password": ("LOGINS", "stranger", "POST /accounts/password/", {}),
    "logins": ("LOGINS_FROM_ADDRESS", "visitor", "POST /accounts/login/", {}),
    "sign-ups": ("SIGN_UPS", "visitor", "POST /accounts/signup/", SIGN_UP),
    "new guests": ("GUESTS", "visitor", "POST /games/drop-four/", {}),
    "reset mails": ("RESET_MAILS", "visitor", "POST /accounts/reset/", {"email": "nobody@example.org"}),
    "new mail addresses": (
        "NEW_ADDRESSES",
        "stranger",
        "POST /accounts/",
        {"email": "new@example.org", "password": "{password}"},
    ),
    "new bots": ("NEW_BOTS", "stranger", "POST /accounts/bots/", {"name": "{new_name}"}),
    "downloads of your data": ("DOWNLOADS", "stranger", "GET /api/v1/account/export/", {}),
    "starting or changing a vacation": ("VACATIONS", "stranger", "POST /api/v1/vacation/", {}),
    "new devices and test pushes": (
        "PUSH_CHANGES",
        "stranger",
        "POST /api/v1/devices/",
        {"endpoint": "{push_address}", "keys": PUSH_KEYS},
    ),
    "new matches": ("NEW_MATCHES", "stranger", "POST /games/drop-four/", {}),
    "moves and actions over HTTP": (
        "COMMANDS",
        "player",
        "POST /api/v1/matches/{match}/moves/",
        {"move": "a"},
    ),
    "chat messages": ("CHAT", "stranger", "POST /api/v1/matches/{match}/chat/", {"text": "Hi"}),
    "reports": ("REPORTS", "stranger", "POST /api/v1/matches/{match}/chat/{message}/report/", {}),
    "replays": ("REPLAYS", "visitor", "GET /api/v1/matches/{match}/tree/", {}),
    "exports of many games": ("EXPORTS", "guest", "GET /api/v1/studies/{shown_study}/export/", {}),
    "changes to notes, and a presenter's steps": (
        "NOTES",
        "helper",
        "POST /api/v1/studies/{study}/presenter/",
        {},
    ),
    "new studies": ("STUDIES", "stranger", "POST /api/v1/studies/", {"title": "More"}),
    "imports": ("IMPORTS", "stranger", "POST /api/v1/imports/", {"text": "1. e4"}),
    "previews of imports": (
        "PREVIEWS",
        "stranger",
        "POST /api/v1/imports/",
        {"text": "1. e4", "preview": True},
    ),
    "reviews": ("REVIEWS", "guest", "POST /api/v1/matches/{finished}/review/", {}),
    "best moves, puzzles' guesses and hints": (
        "ADVICE",
        "stranger",
        "POST /api/v1/matches/{finished}/advice/",
        {"at": 3},
    ),
    "new tournaments and leagues": ("TOURNAMENTS", "rival", "POST /api/v1/tournaments/", CUP),
    "invitations by mail": ("INVITATIONS", "owner", "POST /api/v1/leagues/{roster_league}/roster/mail/", {}),
    "announcements": ("POSTS", "owner", "POST /api/v1/leagues/{league}/posts/", {"text": "Welcome"}),
    "offers of times": (
        "TIMES",
        "player",
        "POST /api/v1/pairings/{fixture}/times/",
        {"times": ["{tomorrow}"]},
    ),
}
