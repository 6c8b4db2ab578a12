"""The evaluation's numbers, for the vikings, where 400 is an attacker. `make bench-tuning` rewrites them.

Each has three rows: for a board of up to 9 rows, for a larger one, and for a king who wins at the edge.
"""

# By the side to move
BASE = [[-4400, -4300], [-5032, -4859], [-1000, -900]]

# By side
SOLDIER = [[-400, 680], [-327, 502], [-400, 680]]

# By the square: the rings from the edge inward, each from its corner to its middle
ATTACKER_PLACE = [
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [12, 51, -73, -28, 84, 16, -213, -103, 22, 45, -32, 12, -127, 31, 4, 18, 62, 73, 90, 123, -12],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
]
VIKING_PLACE = [
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 204, 101, 10, -98, -114, 81, -5, -35, -20, -57, -48, -43, -78, 34, -25, -19, -11, -10, -48, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
]
KING_PLACE = [
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    [240, 240, 88, 219, 135, 90, 358, 262, 224, 10, -30, 115, 131, 126, 112, 89, 11, 37, 17, 35, -104],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
]

# An extent has three numbers: for each square, for each on the edge, and for any there.
# The extents of the attackers' moves and of the vikings', and each square that both can reach
MOBILITY = [[-2, 0, 0, 4, 8, 0, 0], [56, 4, 9, 52, 14, -19, -67], [-2, 0, 0, 4, 8, 0, 0]]

# Squares to capture from: that the attackers can reach, and the vikings, by the side to move; then any
THREATS = [[-60, -48, 40, 40, -8, 8], [-1, -3, 185, 221, 7, -5], [-60, -48, 40, 40, -8, 8]]

# The attackers' formation and the vikings'
LINKS = [[0, -8, -8, 0, 0, 0, 0, 0], [-3, -31, -27, -27, -20, -38, -9, 17], [0, -8, -8, 0, 0, 0, 0, 0]]

# The extents of the lines on which the vikings meet no attacker, of all that the king could walk to,
# and of the same if each gap of one square between attackers were closed
LINES = [[0, 20, 0], [18, 39, 10], [0, 20, 0]]
REGION = [[4, 8, 160], [10, -56, 249], [4, 8, 160]]
INNER_REGION = [[2, 4, 0], [-10, 25, 4], [2, 4, 0]]

# By the corners that the king could walk to
OPEN_CORNERS = [[0, 960, 1840, 2720, 3600], [62, 724, 1239, 1686, 2217], [0, 960, 1840, 2720, 3600]]

# With none: the extent from which he is shut out. It finishes won games, of which a fit learns nothing.
SQUEEZE = [[0, 0, 0], [-90, -240, 6500], [0, 0, 0]]  # not tuned

# By the attackers across such a corner
GUARDS = [[0, -280, -560, -800], [-213, -243, -358, -440], [0, 0, 0, 0]]
# The same, for each step that the king is nearer to it
UNGUARDED = [[0, 0, 0, 0], [107, 86, 63, 0], [0, 0, 0, 0]]

# Vikings outside those two regions, gaps, and attackers away from the king's region
STRAYS = [[40, 0, 0, 0], [82, -41, 6, 11], [40, 0, 0, 0]]

# The extents that the king reaches in one, two and three moves
KING_REACH = [
    [24, 100, 0, 4, 8, 0, 0, 0, 0],
    [-4, -16, 41, -3, 42, 7, 3, 26, 20],
    [24, 0, 0, 4, 0, 0, 0, 0, 0],
]

# By those moves and the side to move: each square that sees a refuge, and any next to one
ESCAPES = [
    [400, 160, 480, 400, 80, 80, 100, 120, 20, 40, 20, 40],
    [146, 251, 219, 800, -20, 30, 47, 33, -33, 9, -20, 17],
    [180, 0, 240, 0, 40, 0, 40, 0, 0, 0, 0, 0],
]

# By the king's sides that are closed
SIEGE = [[0, -80, -280, -680, 0], [-142, -129, -125, -637, 0], [0, -80, -280, -680, 0]]

# Attackers within one step of the king and within two, and vikings likewise
NEAR_KING = [[0, 0, 0, 0], [40, -107, -53, 7], [0, 0, 0, 0]]

# With the king by the edge: each viking within two steps, and each attacker among them
FORT_SITE = [[40, -30], [122, -95], [0, 0]]
# By the stage of his fort
FORT = [[0, 100, 300, 700, 1400, 1700], [-59, 55, 334, 752, 1378, 1700], [0, 0, 0, 0, 0, 0]]
