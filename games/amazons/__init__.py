from games.amazons.guide import AmazonsGuide
from games.amazons.rules import Amazons
from games.amazons.scene import AmazonsArtist
from games.amazons.strategy import AmazonsStrategy
from games.core.kit import Kit

KIT = Kit(Amazons, AmazonsArtist, AmazonsStrategy, guide=AmazonsGuide)
