from games.bughouse.guide import BughouseGuide
from games.bughouse.rules import Bughouse
from games.bughouse.scene import BughouseArtist
from games.bughouse.scoresheet import BughouseSheet
from games.bughouse.strategy import BughouseStrategy
from games.core.kit import Kit

KIT = Kit(Bughouse, BughouseArtist, BughouseStrategy, BughouseSheet, guide=BughouseGuide)
