"""What a league's notices say, and what it adds to its divisions' audit trails."""

from yonder.accounts.phrases import Phrases
from yonder.notices.phrases import notice_kind

LEAGUE = notice_kind("league", "Registration, promotion and corrections")
ALTERNATE = notice_kind("alternate", "A board needs a stand-in")
CONDUCT = notice_kind("conduct", "Warnings, cards and appeals")


class LeagueTrail(Phrases):
    MOVED = "{who} was moved to this division in the draft."
    DEADLINE_MOVED = "The deadline is moved."
    CLOSED = "The season is closed by the organiser."


class LeagueNews(Phrases):
    SHARED = "You are now one of its organisers."
    ENTERED = "{by} has entered you."
    ENTERED_WITH = "{by} has entered you, with {side}."
    LEAVES_NOW = "{who} leaves {team} now, so look at the boards of its fixtures."
    LEAVES_LATER = "{who} leaves {team} after this season."
    BEGUN = "season {season} has begun, and you are in division {level}."
    BEGUN_IN = "season {season} has begun, and you are in {name}."
    FINAL_BEGUN = "you have reached the final of season {season}, which has begun."
    NO_FINAL = "season {season} has gone on to its final. You took place {rank} in {name}."
    NOT_BEGUN = "The next season did not start as planned. {why}"
    NEW_DEADLINE = "the deadline of season {season} is now"
    CUT_OFF = "the new deadline of season {season} cuts off {things:; }."
    AGREED_TIME = "the time agreed for {pairing}"
    ROUND = "round {round} of division {level}"
    ROUND_OF = "round {round} of {name}"
    MORE = "and {count} more"

    OVER = "season {season} is over. {news: }"
    CHAMPION = "You are champion."
    PLACE = "You took place {rank} in division {level}."
    PLACE_IN = "You took place {rank} in {name}."
    PLACE_IN_FINAL = "You took place {rank} in the final."
    PLACE_AND_UP = "You took place {rank} in division {level} and go up."
    PLACE_AND_DOWN = "You took place {rank} in division {level} and go down."
    REGISTRATION = "Registration for season {season} is open."

    CORRECTED = "a result of season {season} is corrected. {changes: }"
    NEW_CHAMPION = "{who} is champion, and not {former}."
    WOULD_GO_UP = "{who} would have been promoted."
    WOULD_GO_DOWN = "{who} would have been relegated."
    WOULD_STAY = "{who} would have stayed in division {level}."
    WOULD_QUALIFY = "{who} would have reached the final."
    WOULD_BE_OUT = "{who} would not have reached the final."
    HISTORY = "{by} has imported past seasons in which you played. They count on your profile."

    APPLICATIONS = "new sign-ups wait for your approval."
    APPROVED = "your sign-up is approved. You will hear when the teams are made."
    DECLINED = "your sign-up is declined."
    LEFT_OVER = "the teams are made, and you are on the waiting list."
    STAND_IN = "can you play board {board} for {team} in round {round}? The first to accept plays."
    STAND_IN_BY = "can you play board {board} for {team} in round {round}? The first to accept plays, before"
    SEEKING = "a stand-in is being sought for {who} on board {board} of {pairing}."
    NO_STAND_IN = (
        "nobody is left to ask for board {board} of {pairing}. Put in a substitute, or it is forfeited."
    )
    NOBODY = "nobody"


class Conduct(Phrases):
    SILENCE = "making no contact about {pairing} in round {round}"
    NO_SHOW = "not turning up for {pairing} in round {round}"
    WARNINGS = "having {count} warnings"
    CARDS = "having {count} yellow cards"
    BY_ARBITER = "this reason: “{reason}”"
    CONDUCT = "their conduct"

    GIVEN = "{who} gets {sanction} for {cause}."
    LAPSED = "{who} no longer has {sanction} for {cause}."
    APPEALED = "{who} appeals against {sanction} for {cause}."
    UPHELD = "{who} keeps {sanction} for {cause}."
    OVERTURNED = "An arbiter takes back {sanction} that {who} had for {cause}."
