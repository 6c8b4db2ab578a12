from games.core.kit import Kit
from games.vortex.guide import VortexGuide
from games.vortex.rules import Vortex
from games.vortex.scene import VortexArtist
from games.vortex.strategy import VortexStrategy

KIT = Kit(Vortex, VortexArtist, VortexStrategy, guide=VortexGuide)
