from games.core.spelling import Spelling
from games.rummy.round import DRAW


class RummySpelling(Spelling):
    move_words = frozenset([DRAW])
