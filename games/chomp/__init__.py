from games.chomp.guide import ChompGuide
from games.chomp.rules import Chomp
from games.chomp.scene import ChompArtist
from games.chomp.strategy import ChompStrategy
from games.core.kit import Kit

KIT = Kit(Chomp, ChompArtist, ChompStrategy, guide=ChompGuide)
