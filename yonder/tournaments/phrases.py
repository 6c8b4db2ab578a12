"""What the audit trail and the notices of a tournament say."""

from yonder.accounts.phrases import Phrases
from yonder.notices.phrases import notice_kind

PAIRING = notice_kind("pairing", "A pairing in a tournament or league")
FIXTURE = notice_kind("fixture", "Times proposed or agreed, and no-shows")
REMINDER = notice_kind("reminder", "A fixture's deadline or time is near")
POST = notice_kind("post", "An organiser's announcement")
MESSAGE = notice_kind("message", "A message about a fixture")


class Verdict(Phrases):
    WON = "won by {winners: and }"
    WON_BY_FORFEIT = "won by {winners: and } by forfeit"
    FORFEITED = "forfeited by all"
    DRAWN = "drawn"
    VOID = "void"
    BYE = "a bye"
    SCORE = "{first:g}–{second:g}"


class Trail(Phrases):
    PAIRING = "{entries: – }"
    BOARD = "{pairing}, board {board}"
    AT_PAIRING = "Round {round}, {pairing}: {what}."
    CORRECTED = "Round {round}, {pairing}: {what}. It was {was}."
    MORE_TIME = "{who} gets {seconds:,} s more"
    ADJUDICATED = "game {game} is adjudicated as {verdict}"
    REWOUND = "game {game} is put back to just after move {move} of {side}"
    REWOUND_TO_START = "game {game} is put back to its start"
    RULING_LIFTED = "the result that was entered is lifted"
    AT_DEADLINE = "at the deadline it is {verdict}"
    TIME_SET = "the arbiter sets the time"
    TIME_OFF = "its time is past the new deadline, and is off"
    NO_SHOW = "a no-show of {who: and } is claimed"
    NO_SHOW_ON_BOARD = "a no-show of {who: and } on board {board} is claimed"
    OVERTURNED = "the no-show is overturned"
    SHEET_ATTACHED = "a scoresheet is attached"
    SHEET_REPLACED = "its scoresheet is replaced"
    SHEET_REMOVED = "its scoresheet is removed"
    PROVISIONAL = "for pairing the next round, it counts as {verdict}"
    NOT_PROVISIONAL = "its provisional result is taken back"
    SUBSTITUTE = "{who} takes board {board} for {team}"
    NO_SUBSTITUTE = "{team} has nobody for board {board}, and forfeits it"

    BYE = "Round {round}: {who} has a bye for {worth}."
    NO_POINTS = "no points"
    HALF_A_POINT = "½ point"
    ONE_POINT = "1 point"
    BYE_CANCELLED = "Round {round}: {who}'s bye is cancelled."
    SWAPPED = "Round {round}: {who: and } are swapped."
    PAIRED_AGAIN = "Round {round} is changed from {old: and } to {new: and }."
    NO_BOARD = "no board"
    EXCUSED = "Round {round}: {who} is excused."
    UNPAIRED = "Round {round} is unpaired."
    ROUND_DEADLINES = "The deadlines of round {round} are moved."

    RENAMED = "The name {old} is corrected to {new}."
    RATING = "{who}'s rating is corrected to {rating}."
    NO_RATING = "{who}'s rating is corrected to none."
    REMOVED = "{who}'s entry is removed."
    LEAVES = "{who} leaves."
    WITHDRAWN = "{who} is withdrawn."
    DISQUALIFIED = "{who} is disqualified."
    REINSTATED = "{who} is reinstated."
    ANNULLED = "{who}'s results are annulled, as they left before half of their games."
    COUNT_AGAIN = "{who}'s results count again."

    SETTINGS = "Settings changed: {names:, }."
    ENDED_EARLY = "It ends after round {round}. {why}"
    NEW_ORGANISER = "{who} takes over as organiser."
    AS_INDIVIDUALS = "{unsupported} Its results are ranked as those of individuals."
    OTHER_TIEBREAKS = "The ranks here leave out the tie-breaks {codes:, }, which Yonder does not have."
    RESTS_SCORE_NOTHING = "The file gives points for rounds without an opponent. Here they score nothing."


class TournamentNews(Phrases):
    PAIRED = "round {round} is {pairing}."
    PAIRED_OVER_THE_BOARD = "round {round} is {pairing}, over the board. An arbiter enters the result."
    PAIRED_UNCLAIMED = "round {round} is {pairing}. It waits for an invitation to be accepted."
    BYE = "round {round} is your bye."
    UNPAIRED = "round {round} is unpaired, and its games are called off."
    YOU_ORGANISE = "You now organise {event}."
    OFFER = "{who} can play at"
    AGREED = "{pairing} is agreed for"
    OPEN = "{pairing} is open. Take your seat."
    LAPSED = "{pairing} was not played at its time. Agree on another."
    TIME_OFF = "The time agreed for {pairing} is off, as the deadline has moved. Agree on one before"
    NO_SHOW = "{pairing}: {claim}. The organiser can overturn that."
    OVERTURNED = "{pairing}: the no-show is overturned, so it is still to be played."
    REWOUND = "in {pairing}, {what} by the arbiter (“{why}”). Play goes on."
    REWOUND_LIVE = "in {pairing}, {what} by the arbiter (“{why}”). Press Resume when you are ready."
    NEW_LINEUP = "in {pairing}, {change}."
    ROUND_DEADLINE = "the deadline for playing round {round} is now"
    TIME_FREED = "{pairing} has lost a player, so its time is off."
    SILENT = "{who: and } made no contact in time about {pairing}."
    CONTACT_SOON = "offer a time for {pairing}, or write to your opponent, by"
    PLAY_SOON = "{pairing} has no time yet. It must be played by"
    FINISH_SOON = "{pairing} must be finished by"
    GAME_SOON = "{pairing} begins soon, at"
    POST = "{by} announces: “{start}”"
    MESSAGE = "{by} writes about {pairing}: “{start}”"
    CALLED = "{by} asks for an arbiter in {pairing}: “{start}”"
