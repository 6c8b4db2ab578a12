from games.core.kit import Kit
from games.drop_four.guide import DropFourGuide
from games.drop_four.rules import DropFour
from games.drop_four.scene import DropFourArtist
from games.drop_four.strategy import DropFourStrategy

KIT = Kit(DropFour, DropFourArtist, DropFourStrategy, guide=DropFourGuide)
