from games.core.kit import Kit
from games.lexi_lane.guide import LexiLaneGuide
from games.lexi_lane.rules import LexiLane
from games.lexi_lane.scene import LexiLaneArtist
from games.lexi_lane.strategy import LexiLaneStrategy
from games.lexi_lane.twin import other_tiles

KIT = Kit(LexiLane, LexiLaneArtist, LexiLaneStrategy, twin=other_tiles, guide=LexiLaneGuide)
