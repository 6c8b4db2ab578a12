import random

from games import bots
from records import disclosure
from tests.support.playing import Sitting


def test_a_word_that_was_taken_back_is_not_shown_by_a_later_verdict():
    sitting = Sitting("lexi-lane")
    word = bots.choose(sitting.game, sitting.match.state, 0, 1, 60, random.Random(1))
    sitting.move(0, word)
    withdrawn = sitting.match.seq
    sitting.agree(0, "takeback")
    sitting.move(0, word)
    claimed = sitting.match.seq
    sitting.judge()
    assert [disclosure.event(sitting.log, seq, 1)["move"] for seq in (withdrawn, claimed)] == [None, word]
