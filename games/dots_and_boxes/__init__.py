from games.core.kit import Kit
from games.dots_and_boxes.guide import DotsAndBoxesGuide
from games.dots_and_boxes.rules import DotsAndBoxes
from games.dots_and_boxes.scene import DotsAndBoxesArtist
from games.dots_and_boxes.strategy import DotsAndBoxesStrategy

KIT = Kit(DotsAndBoxes, DotsAndBoxesArtist, DotsAndBoxesStrategy, guide=DotsAndBoxesGuide)
