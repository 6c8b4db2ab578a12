from games.chess.strategy import ChessStrategy
from games.chess960.guide import Chess960Guide
from games.chess960.rules import Chess960
from games.chess960.scene import Chess960Artist
from games.chess960.scoresheet import Chess960Sheet
from games.core.kit import Kit

KIT = Kit(Chess960, Chess960Artist, ChessStrategy, Chess960Sheet, guide=Chess960Guide)
