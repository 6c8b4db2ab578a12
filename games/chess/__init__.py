from games.chess.guide import ChessGuide
from games.chess.rules import Chess
from games.chess.scene import ChessArtist
from games.chess.scoresheet import ChessSheet
from games.chess.strategy import ChessStrategy
from games.core.kit import Kit

KIT = Kit(Chess, ChessArtist, ChessStrategy, ChessSheet, guide=ChessGuide)
