from games.core.kit import Kit
from games.labyrinth.guide import LabyrinthGuide
from games.labyrinth.rules import Labyrinth
from games.labyrinth.scene import LabyrinthArtist
from games.labyrinth.strategy import LabyrinthStrategy

KIT = Kit(Labyrinth, LabyrinthArtist, LabyrinthStrategy, guide=LabyrinthGuide)
