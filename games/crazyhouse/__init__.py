from games.core.kit import Kit
from games.crazyhouse.guide import CrazyhouseGuide
from games.crazyhouse.rules import Crazyhouse
from games.crazyhouse.scene import CrazyhouseArtist
from games.crazyhouse.scoresheet import CrazyhouseSheet
from games.crazyhouse.strategy import CrazyhouseStrategy

KIT = Kit(Crazyhouse, CrazyhouseArtist, CrazyhouseStrategy, CrazyhouseSheet, guide=CrazyhouseGuide)
