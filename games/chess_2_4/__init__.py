from games.chess_2_4.guide import Chess24Guide
from games.chess_2_4.rules import Chess24
from games.chess_2_4.scene import Chess24Artist
from games.chess_2_4.scoresheet import Chess24Sheet
from games.chess_2_4.strategy import Chess24Strategy
from games.core.kit import Kit

KIT = Kit(Chess24, Chess24Artist, Chess24Strategy, Chess24Sheet, guide=Chess24Guide)
