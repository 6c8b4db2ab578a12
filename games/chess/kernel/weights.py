"""The evaluation's numbers, where 100 is a pawn's worth. `make bench-tuning` rewrites them.

Most have three rows: for the opening, for the ending, and for a game with drops.
Ranks count from a side's own.
"""

# By kind, from none to the queen
MATERIAL = [[0, 85, 335, 350, 470, 1000], [0, 115, 315, 335, 560, 1020], [0, 115, 290, 285, 360, 630]]
IN_HAND = [0, 150, 330, 300, 380, 680]
MOBILITY = [[0, 0, 22, 22, 14, 10], [0, 0, 24, 26, 28, 24], [0, 0, 16, 16, 10, 6]]  # by the root of the moves

# By rank
PAWN_RANK = [[0, -4, -3, 2, 8, 18, 35, 0], [0, 0, -3, -1, 6, 18, 30, 0], [0, 0, 0, 2, 10, 28, 45, 0]]
KNIGHT_RANK = [
    [-18, -10, 0, 8, 18, 22, 4, -40],
    [-18, -8, 0, 10, 12, 4, -6, -20],
    [-22, -8, 2, 8, 20, 24, 10, -20],
]
BISHOP_RANK = [[-10, 5, 6, 5, 5, 8, -8, -20], [-8, -4, 2, 4, 6, 4, 0, -4], [-12, 5, 6, 5, 5, 8, 4, -10]]
ROOK_RANK = [[0, -10, -8, -8, 0, 8, 16, 12], [-4, -4, -2, 2, 6, 6, 12, 8], [4, -8, -10, -10, -4, 4, 16, 16]]
QUEEN_RANK = [
    [2, 4, 0, -4, -6, -4, -10, -6],
    [-20, -14, -2, 10, 16, 16, 16, 8],
    [8, 6, -8, -16, -16, -10, -4, -4],
]
KING_RANK = [
    [10, -6, -35, -60, -70, -70, -70, -70],
    [-32, -8, 4, 16, 28, 34, 24, -6],
    [20, -20, -90, -150, -180, -180, -180, -180],
]
CONNECTED = [[0, 3, 7, 9, 16, 32, 60, 0], [0, 0, 4, 6, 14, 32, 55, 0], [0, 4, 8, 10, 16, 30, 45, 0]]
ABREAST = [[0, 0, -3, 1, 5, 20, 40, 0], [0, -2, -2, 0, 8, 30, 50, 0], [0, 0, 0, 0, 0, 0, 0, 0]]  # as well
PASSER = [[0, 0, 0, 2, 16, 38, 60, 0], [0, 6, 8, 22, 42, 72, 100, 0], [0, 0, 0, 0, 6, 14, 25, 0]]
FREE_PASSER = [[0, 0, 0, 4, 8, 18, 40, 0], [0, 0, 3, 10, 24, 52, 100, 0], [0, 0, 0, 0, 4, 14, 40, 0]]
CLEAR_RUN = [[0, 0, 0, 0, 4, 10, 0, 0], [0, 0, 2, 8, 18, 36, 0, 0], [0, 0, 0, 0, 0, 0, 0, 0]]  # to the end
ESCORT = [
    [0, 0, 0, 0, 0, 0, 0, 0],
    [0, 0, 1, 4, 7, 11, 14, 0],
    [0, 0, 0, 0, 0, 0, 0, 0],
]  # by the kings' distances

# By file, from the edge
PAWN_FILE = [[-12, -2, 2, 10], [2, 2, -2, -4], [-14, 0, 0, 10]]
KNIGHT_FILE = [[-16, -4, 2, 6], [-16, -5, 4, 10], [-16, -2, 2, 6]]
BISHOP_FILE = [[-4, 4, 0, 0], [-6, -2, 2, 4], [-4, 4, 0, 0]]
ROOK_FILE = [[-6, -4, 3, 8], [0, 1, 1, -1], [-2, 0, 2, 4]]
QUEEN_FILE = [[-3, -2, 1, 2], [-10, -3, 4, 8], [-3, -2, 1, 2]]
KING_FILE = [[12, 28, -2, -18], [-24, -2, 8, 12], [10, 24, 0, -10]]

WEAK_PAWN = [[-8, -8, -8], [-20, -10, -6], [-4, -8, -8]]  # doubled, isolated, and open to attack on its file
BISHOPS = [[28, -3], [52, -6], [15, -1]]  # the pair, and each own pawn on a bishop's colour
OPEN_FILE = [[14, 32], [8, 10], [8, 16]]  # for a rook: half open, and open
OUTPOST = [[24, 18], [16, 6], [20, 0]]  # a knight's and a bishop's
MINOR = [[8, -4], [4, -2], [0, 0]]  # right behind an own pawn, and for each step from its king
WITH_PAWNS = [[0, 0, 2, 1, -2, 0], [0, 0, 5, 2, -1, 2], [0, 0, 0, 0, 0, 0]]  # by kind, for each own pawn
# Pieces that are attacked: by a pawn, a heavy one by a minor, a queen by a rook, undefended,
# a minor by the other kind, one without a pawn's cover by an officer or the king, and by a pawn's next step
THREATS = [[48, 34, 36, 14, 16, 4, 8, 14], [36, 28, 16, 14, 20, 10, 22, 12], [50, 34, 36, 28, 0, 0, 0, 0]]
# On each file before the king, by how far ahead the nearest pawn is, with none first
SHELTER = [[-26, 6, -4, -14], [0, 0, 0, 0], [-40, 10, -10, -26]]
# The same for the nearest enemy pawn, from one step away to five or more; and then for one that a pawn stops
STORM = [
    [0, -24, -10, -2, 2, 0, -16, 2, 2, 2],
    [10, 8, 2, 0, 0, 0, -10, -4, -2, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
]
TEMPO = [[16], [10], [40]]

# The danger to the enemy king, which counts by its square. These are by kind.
NEAR_KING = [[0, 6, 15, 12, 13, 13], [0, 2, 5, 4, 5, 7], [0, 16, 18, 13, 14, 14]]  # each attack around it
SAFE_CHECK = [[0, 0, 70, 45, 75, 55], [0, 0, 20, 15, 25, 30], [0, 0, 55, 35, 60, 50]]
DROP_CHECK = [0, 30, 65, 40, 65, 75]
HELD = [0, 10, 20, 12, 16, 34]
# To begin with, without a queen, for each weak square beside it, and for each file without a pawn before it
DANGER = [[-20, -70, 22, 14], [-20, -30, 8, 0], [0, -10, 32, 16]]
