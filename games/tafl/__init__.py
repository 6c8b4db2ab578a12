from games.core.kit import Kit
from games.tafl.guide import TaflGuide
from games.tafl.otg import OpenTaflFormat
from games.tafl.rules import Tafl
from games.tafl.scene import TaflArtist
from games.tafl.spelling import TaflSpelling
from games.tafl.strategy import TaflStrategy

KIT = Kit(
    Tafl, TaflArtist, TaflStrategy, spelling=TaflSpelling, file_format=OpenTaflFormat(), guide=TaflGuide
)
