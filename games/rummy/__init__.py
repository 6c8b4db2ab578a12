from games.core.kit import Kit
from games.rummy.guide import RummyGuide
from games.rummy.rules import Rummy
from games.rummy.scene import RummyArtist
from games.rummy.spelling import RummySpelling
from games.rummy.strategy import RummyStrategy
from games.rummy.twin import other_cards

KIT = Kit(Rummy, RummyArtist, RummyStrategy, twin=other_cards, spelling=RummySpelling, guide=RummyGuide)
