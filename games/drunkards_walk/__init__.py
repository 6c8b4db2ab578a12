from games.core.kit import Kit
from games.drunkards_walk.guide import DrunkardsWalkGuide
from games.drunkards_walk.rules import DrunkardsWalk
from games.drunkards_walk.scene import DrunkardsWalkArtist
from games.drunkards_walk.strategy import DrunkardsWalkStrategy

KIT = Kit(DrunkardsWalk, DrunkardsWalkArtist, DrunkardsWalkStrategy, guide=DrunkardsWalkGuide)
