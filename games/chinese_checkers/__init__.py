from games.chinese_checkers.guide import ChineseCheckersGuide
from games.chinese_checkers.rules import ChineseCheckers
from games.chinese_checkers.scene import ChineseCheckersArtist
from games.chinese_checkers.strategy import ChineseCheckersStrategy
from games.core.kit import Kit

KIT = Kit(ChineseCheckers, ChineseCheckersArtist, ChineseCheckersStrategy, guide=ChineseCheckersGuide)
