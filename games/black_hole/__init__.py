from games.black_hole.guide import BlackHoleGuide
from games.black_hole.rules import BlackHole
from games.black_hole.scene import BlackHoleArtist
from games.black_hole.strategy import BlackHoleStrategy
from games.core.kit import Kit

KIT = Kit(BlackHole, BlackHoleArtist, BlackHoleStrategy, guide=BlackHoleGuide)
