"""The evaluation's numbers, for the vikings, where 400 is an attacker. `make bench-tuning` rewrites them.

Each has three rows: for a board of up to 9 rows, for a larger one, and for a king who wins at the edge.
"""

# By the side to move
BASE = [[-4396, -4299], [-5032, -4859], [-1005, -895]]

# By side
SOLDIER = [[-430, 675], [-327, 502], [-462, 647]]

# By the square: the rings from the edge inward, each from its corner to its middle
ATTACKER_PLACE = [
    [0, 8, -38, -28, 0, 0, -12, 10, 23, 0, 0, -3, 10, 0, 0, 0, 0, 0, 0, 0, 0],
    [12, 51, -73, -28, 84, 16, -213, -103, 22, 45, -32, 12, -127, 31, 4, 18, 62, 73, 90, 123, -12],
    [-22, 13, -16, -23, 22, 0, 1, -6, 3, 23, 0, -102, 41, -18, 0, -1, 23, 0, 0, 0, 0],
]
VIKING_PLACE = [
    [0, 1, 26, 7, 0, 0, -3, -9, -14, 0, 0, 8, -21, 0, 0, 0, 0, 0, 0, 0, 0],
    [0, 204, 101, 10, -98, -114, 81, -5, -35, -20, -57, -48, -43, -78, 34, -25, -19, -11, -10, -48, 0],
    [-42, -22, 0, 51, 23, 0, -5, -15, 16, 12, 0, -15, -24, -16, 0, -3, 8, 0, 0, 0, 0],
]
KING_PLACE = [
    [0, 0, 0, 1, 0, 0, 1, -4, 8, 0, 0, -22, 12, 0, 0, 9, 0, 0, 0, 0, 0],
    [240, 240, 88, 219, 135, 90, 358, 262, 224, 10, -30, 115, 131, 126, 112, 89, 11, 37, 17, 35, -104],
    [0, 0, 0, 0, 0, 0, 0, 0, 6, 13, 0, 13, -42, 5, 0, -13, 60, 0, -43, 0, 0],
]

# An extent has three numbers: for each square, for each on the edge, and for any there.
# The extents of the attackers' moves and of the vikings', and each square that both can reach
MOBILITY = [[34, 8, 5, 76, 40, 5, -94], [56, 4, 9, 52, 14, -19, -67], [26, 8, 0, 97, -48, 0, -60]]

# Squares to capture from: that the attackers can reach, and the vikings, by the side to move; then any
THREATS = [[-57, -57, 78, 66, -26, 43], [-1, -3, 185, 221, 7, -5], [-51, -63, 102, 104, -30, 24]]

# The attackers' formation and the vikings'
LINKS = [
    [-47, -6, 67, -45, -21, 3, 8, 9],
    [-3, -31, -27, -27, -20, -38, -9, 17],
    [-32, -54, 3, 5, -6, 7, 13, 28],
]

# The extents of the lines on which the vikings meet no attacker, of all that the king could walk to,
# and of the same if each gap of one square between attackers were closed
LINES = [[-13, 49, 5], [18, 39, 10], [-7, 43, 0]]
REGION = [[22, -12, 165], [10, -56, 249], [-1, 6, 161]]
INNER_REGION = [[2, 19, -11], [-10, 25, 4], [-2, 19, 5]]

# By the corners that the king could walk to
OPEN_CORNERS = [[0, 959, 1841, 2755, 3569], [62, 724, 1239, 1686, 2217], [0, 960, 1840, 2720, 3600]]

# With none: the extent from which he is shut out. It finishes won games, of which a fit learns nothing.
SQUEEZE = [[0, 0, 0], [-90, -240, 6500], [0, 0, 0]]  # not tuned

# By the attackers across such a corner
GUARDS = [[-10, -284, -562, -800], [-213, -243, -358, -440], [0, 0, 0, 0]]
# The same, for each step that the king is nearer to it
UNGUARDED = [[-26, 14, -3, 0], [107, 86, 63, 0], [0, 0, 0, 0]]

# Vikings outside those two regions, gaps, and attackers away from the king's region
STRAYS = [[38, 11, -22, -1], [82, -41, 6, 11], [29, 34, -2, -3]]

# The extents that the king reaches in one, two and three moves
KING_REACH = [
    [-38, 71, -21, 30, -31, -3, -10, 28, 6],
    [-4, -16, 41, -3, 42, 7, 3, 26, 20],
    [6, 0, 0, -2, 80, -33, 13, -23, -13],
]

# By those moves and the side to move: each square that sees a refuge, and any next to one
ESCAPES = [
    [394, 171, 434, 391, 67, 64, 68, 102, 18, 37, 29, 41],
    [146, 251, 219, 800, -20, 30, 47, 33, -33, 9, -20, 17],
    [123, 4, 132, -21, 11, -18, 21, -19, -14, -5, -1, -2],
]

# By the king's sides that are closed
SIEGE = [[-19, -71, -269, -676, 0], [-142, -129, -125, -637, 0], [-51, -82, -243, -660, -3]]

# Attackers within one step of the king and within two, and vikings likewise
NEAR_KING = [[-12, -36, 11, 0], [40, -107, -53, 7], [-5, -77, -22, 28]]

# With the king by the edge: each viking within two steps, and each attacker among them
FORT_SITE = [[40, -30], [122, -95], [0, 0]]
# By the stage of his fort
FORT = [[0, 100, 300, 700, 1400, 1700], [-59, 55, 334, 752, 1378, 1700], [0, 0, 0, 0, 0, 0]]
