"""The evaluation's numbers, where 100 is a pawn's worth. `make bench-tuning` rewrites them.

Most have three rows: for the opening, for the ending, and for a game with drops.
Ranks count from a side's own.
"""

# By kind, from none to the queen
MATERIAL = [[0, 85, 336, 348, 469, 999], [0, 119, 318, 335, 559, 1020], [0, 115, 290, 285, 360, 630]]
IN_HAND = [0, 150, 330, 300, 380, 680]
MOBILITY = [[0, 0, 18, 19, 11, 10], [0, 0, 24, 25, 25, 25], [0, 0, 16, 16, 10, 6]]  # by the root of the moves

# By rank
PAWN_RANK = [[0, -3, -3, 2, 7, 17, 37, 0], [0, 0, -4, -4, 6, 20, 36, 0], [0, 0, 0, 2, 10, 28, 45, 0]]
KNIGHT_RANK = [
    [-18, -12, 1, 11, 19, 21, 4, -40],
    [-19, -8, 0, 11, 13, 4, -5, -19],
    [-22, -8, 2, 8, 20, 24, 10, -20],
]
BISHOP_RANK = [[-11, 3, 6, 4, 6, 9, -8, -20], [-9, -5, 4, 3, 6, 3, 0, -3], [-12, 5, 6, 5, 5, 8, 4, -10]]
ROOK_RANK = [[2, -13, -12, -7, 0, 10, 16, 12], [-8, -5, -4, 3, 7, 7, 15, 9], [4, -8, -10, -10, -4, 4, 16, 16]]
QUEEN_RANK = [
    [-2, 2, 1, -2, -3, -4, -11, -6],
    [-23, -16, -2, 12, 17, 16, 18, 8],
    [8, 6, -8, -16, -16, -10, -4, -4],
]
KING_RANK = [
    [7, -5, -34, -60, -69, -69, -70, -70],
    [-36, -10, 4, 16, 30, 36, 25, -5],
    [20, -20, -90, -150, -180, -180, -180, -180],
]
CONNECTED = [[0, 3, 10, 9, 16, 33, 60, 0], [0, 0, 6, 6, 11, 34, 55, 0], [0, 4, 8, 10, 16, 30, 45, 0]]
ABREAST = [[0, 0, -1, 2, 4, 20, 40, 0], [0, -2, -5, 1, 6, 30, 50, 0], [0, 0, 0, 0, 0, 0, 0, 0]]  # as well
PASSER = [[0, -1, 0, -1, 16, 39, 62, 0], [0, 5, 7, 17, 45, 76, 106, 0], [0, 0, 0, 0, 6, 14, 25, 0]]
FREE_PASSER = [[0, -1, -1, 4, 7, 18, 41, 0], [0, 0, 2, 8, 26, 53, 104, 0], [0, 0, 0, 0, 4, 14, 40, 0]]
CLEAR_RUN = [[0, 0, 0, -1, 4, 10, 1, 0], [0, 0, 1, 5, 18, 36, 4, 0], [0, 0, 0, 0, 0, 0, 0, 0]]  # to the end
ESCORT = [
    [0, -4, 3, 3, -2, 0, 3, 0],
    [0, 1, 0, 3, 9, 15, 19, 0],
    [0, 0, 0, 0, 0, 0, 0, 0],
]  # by the kings' distances

# By file, from the edge
PAWN_FILE = [[-12, 1, 3, 6], [3, 9, -2, -7], [-14, 0, 0, 10]]
KNIGHT_FILE = [[-13, -5, 2, 5], [-15, -4, 4, 10], [-16, -2, 2, 6]]
BISHOP_FILE = [[-5, 2, 1, 1], [-6, 0, 2, 2], [-4, 4, 0, 0]]
ROOK_FILE = [[-6, -3, 1, 8], [1, 1, -2, 0], [-2, 0, 2, 4]]
QUEEN_FILE = [[-4, -2, 2, 2], [-10, -1, 4, 7], [-3, -2, 1, 2]]
KING_FILE = [[12, 27, -2, -17], [-22, -5, 8, 13], [10, 24, 0, -10]]

WEAK_PAWN = [[-8, -8, -9], [-21, -6, -1], [-4, -8, -8]]  # doubled, isolated, and open to attack on its file
BISHOPS = [[28, -4], [52, -6], [15, -1]]  # the pair, and each own pawn on a bishop's colour
OPEN_FILE = [[12, 31], [9, 4], [8, 16]]  # for a rook: half open, and open
OUTPOST = [[22, 17], [13, 6], [20, 0]]  # a knight's and a bishop's
MINOR = [[3, -1], [2, -2], [0, 0]]  # right behind an own pawn, and for each step from its king
WITH_PAWNS = [[0, 0, -1, -2, -1, 3], [0, 0, -1, 0, -2, 2], [0, 0, 0, 0, 0, 0]]  # by kind, for each own pawn
# Pieces that are attacked: by a pawn, a heavy one by a minor, a queen by a rook, undefended,
# a minor by the other kind, one without a pawn's cover by an officer or the king, and by a pawn's next step
THREATS = [[48, 35, 36, 16, 17, 2, 9, 12], [36, 28, 16, 19, 20, 12, 20, 11], [50, 34, 36, 28, 0, 0, 0, 0]]
# On each file before the king, by how far ahead the nearest pawn is, with none first
SHELTER = [[-24, 3, -5, -12], [-1, 2, 0, -2], [-40, 10, -10, -26]]
# The same for the nearest enemy pawn, from one step away to five or more; and then for one that a pawn stops
STORM = [
    [0, -24, -6, -2, 0, 0, -14, 1, 0, 1],
    [8, 6, 3, 0, -1, 0, -8, -5, -3, -1],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
]
TEMPO = [[15], [7], [40]]

# The danger to the enemy king, which counts by its square. These are by kind.
NEAR_KING = [[0, 5, 13, 13, 14, 13], [0, 2, 4, 4, 5, 10], [0, 16, 18, 13, 14, 14]]  # each attack around it
SAFE_CHECK = [[0, 0, 70, 45, 75, 55], [0, 0, 20, 15, 26, 31], [0, 0, 55, 35, 60, 50]]
DROP_CHECK = [0, 30, 65, 40, 65, 75]
HELD = [0, 10, 20, 12, 16, 34]
# To begin with, without a queen, for each weak square beside it, and for each file without a pawn before it
DANGER = [[-20, -70, 20, 15], [-18, -29, 8, 2], [0, -10, 32, 16]]
