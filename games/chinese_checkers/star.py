"""The star of 121 holes. A hole is an index, counted row by row from the bottom tip."""

from string import ascii_lowercase

Hole = int

ROW_LENGTHS = (1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1)
ROWS = [[f"{ascii_lowercase[row]}{n + 1}" for n in range(length)] for row, length in enumerate(ROW_LENGTHS)]
NAMES = [name for row in ROWS for name in row]
BY_NAME = {name: hole for hole, name in enumerate(NAMES)}
# (x, y) from the centre, with x in half steps
PLACES = [(2 * n + 1 - length, row - 8) for row, length in enumerate(ROW_LENGTHS) for n in range(length)]
AT = {place: hole for hole, place in enumerate(PLACES)}
WAYS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
# For each hole: its neighbours, each with the hole behind it if there is one
AROUND = [
    [(AT[x + dx, y + dy], AT.get((x + 2 * dx, y + 2 * dy))) for dx, dy in WAYS if (x + dx, y + dy) in AT]
    for x, y in PLACES
]


def steps_between(one: Hole, other: Hole) -> int:
    across, up = (abs(a - b) for a, b in zip(PLACES[one], PLACES[other], strict=True))
    return max(up, (across + up) // 2)


# The rays, clockwise from the bottom
TIPS = [BY_NAME[name] for name in ("a1", "e1", "m1", "q1", "m13", "e13")]
STEPS_TO_TIP = [[steps_between(hole, tip) for hole in range(len(NAMES))] for tip in TIPS]
RAYS = [[hole for hole, count in enumerate(steps) if count < 4] for steps in STEPS_TO_TIP]


def opposite(ray: int) -> int:
    return (ray + 3) % 6
