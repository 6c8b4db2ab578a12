from games.chomp.rules import Chomp
from games.chomp.scene import ChompArtist
from games.chomp.strategy import ChompStrategy
from games.core.kit import Kit
from games.chomp.guide import ChompGuide

KIT = Kit(Chomp, ChompArtist, ChompStrategy, guide=ChompGuide)
