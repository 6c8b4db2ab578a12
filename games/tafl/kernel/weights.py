"""The evaluation's numbers, for the vikings, where 100 is an attacker. `make bench-tuning` rewrites them."""

SOLDIER = [-100, 170]  # by side
TEMPO = 0

STEP, OPEN_EDGE, NEAR_ESCAPE, FAR_ESCAPE = 6, 30, 120, 30  # of the king
WAY_TO_EDGE = 45
GUARDS = [0, -70, -140, -260]  # by the attackers across one corner
SIEGE = [0, -20, -70, -170, 0]  # by the king's sides that are closed

# Looking in from the edge along each line, by the first piece: none, an attacker, a viking, the king
FIRST_MET = [0, 0, 8, 0]
CORDON = -1  # for each square that lies outside the attackers, so seen
