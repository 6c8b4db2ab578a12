"""The search that is compiled with each kernel. Values are for the seat to move."""

from games.bots.judgement import CERTAIN, WIN
from games.core.kernel import (
    KEY,
    LOST,
    MOVE_BITS,
    MOVE_MASK,
    NULL_MOVE,
    REPEATED,
    THREAT,
    TURN,
    Kernel,
    Row,
    compiled,
)

Memory = list[Row]

DEEPEST = 100  # plies
TO_THE_END = 255  # the depth of a value that no horizon touched
ENTRIES, TALLIES = 1 << 18, 1 << 12

# The rows of the memory
CONTROL = 0
TABLE = 1  # two slots an entry: the key; and the value, depth, bound and best move
MERITS = 2  # by seat and move: how well it has refuted others
KILLERS = 3  # by ply: the quiet move that last refuted another
LINE = 4  # the keys of the game's positions, and then of the line that is being searched
TALLY = 5  # how many of those end in the same bits, so that few positions need to be looked for
BOARDS = 6  # a row for each ply
LISTS = BOARDS + DEEPEST + 1  # likewise, for moves

# The slots of CONTROL
STOP = 0  # set by another thread when time is up
HORIZONS = 1  # how many lines were cut short
LENGTH = 2  # of LINE
CAREFUL = 3  # whether to follow threats and exchanges beyond the depth
PROVING = 4  # whether `proof.py` is to search instead

AT_LEAST, AT_MOST = 1, 2  # bounds; an exact value has both
MOST_MERIT = 1 << 14
LONGEST_EXCHANGE = 8
HOPELESS = 130  # for each ply left: a lead that no quiet move is expected to undo


@compiled
def is_repeated(memory: Memory, key: int, repeats: int) -> bool:
    if memory[TALLY][key % TALLIES] < repeats:
        return False
    for index in range(memory[CONTROL][LENGTH]):
        repeats -= memory[LINE][index] == key
    return repeats <= 0


@compiled
def enter(memory: Memory, key: int) -> None:
    memory[LINE][memory[CONTROL][LENGTH]] = key
    memory[CONTROL][LENGTH] += 1
    memory[TALLY][key % TALLIES] += 1


@compiled
def leave(memory: Memory, key: int) -> None:
    memory[CONTROL][LENGTH] -= 1
    memory[TALLY][key % TALLIES] -= 1


@compiled
def place_of(key: int) -> int:
    return (key ^ key >> 24) % ENTRIES * 2


@compiled
def shifted(value: int, plies: int) -> int:
    """The table counts the distance to a win from the position, and the search from the root."""
    return value + plies if value > CERTAIN else value - plies if value < -CERTAIN else value


@compiled
def rank(memory: Memory, ply: int, count: int, favourite: int) -> None:
    """The table's move first, then those with promise, the killer, and the rest by their merit."""
    moves, side = memory[LISTS + ply], memory[BOARDS + ply][TURN] << MOVE_BITS
    for index in range(count):
        move, promise = moves[index] & MOVE_MASK, moves[index] >> MOVE_BITS
        if move == favourite:
            promise = MOST_MERIT
        elif promise == 0 and move == memory[KILLERS][ply]:
            promise = 1
        moves[index] = (promise * MOST_MERIT + memory[MERITS][side | move]) << MOVE_BITS | move


@compiled
def take_best(moves: Row, start: int, count: int) -> int:
    """Sorts only as far as is needed: most lists are cut short after a move or two."""
    best = start
    for index in range(start + 1, count):
        if moves[index] > moves[best]:
            best = index
    taken, moves[best] = moves[best], moves[start]
    return taken


@compiled
def reward(memory: Memory, ply: int, move: int, depth: int) -> None:
    slot = memory[BOARDS + ply][TURN] << MOVE_BITS | move
    memory[KILLERS][ply] = move
    memory[MERITS][slot] += (MOST_MERIT - 1 - memory[MERITS][slot]) * min(depth * depth, 256) >> 10


@compiled
def step(rules: Kernel, memory: Memory, ply: int, move: int) -> bool:
    board, after = memory[BOARDS + ply], memory[BOARDS + ply + 1]
    for slot in range(rules.SLOTS):
        after[slot] = board[slot]
    return rules.play(after, move)


@compiled
def settle(rules: Kernel, memory: Memory, ply: int, left: int, alpha: int, beta: int) -> int:
    """The value once the forcing moves, at most `left` in a row, have been played out."""
    board, moves = memory[BOARDS + ply], memory[LISTS + ply]
    if board[LOST]:
        return ply - WIN
    if left <= 0 or ply >= DEEPEST or memory[CONTROL][STOP]:
        return rules.evaluate(board)
    best = ply - WIN if board[THREAT] else rules.evaluate(board)
    if best >= beta:
        return best
    count = rules.moves(board, moves, board[THREAT] == 0)
    for index in range(count):
        if step(rules, memory, ply, take_best(moves, index, count) & MOVE_MASK):
            best = max(best, -settle(rules, memory, ply + 1, left - 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
    return best


@compiled
def value(rules: Kernel, memory: Memory, ply: int, depth: int, alpha: int, beta: int) -> int:
    """Exact within (alpha, beta), else a bound. Once STOP is set it means nothing."""
    control, table, board, moves = memory[CONTROL], memory[TABLE], memory[BOARDS + ply], memory[LISTS + ply]
    key, horizons = board[KEY], control[HORIZONS]
    if board[LOST] or control[STOP]:
        return ply - WIN
    if is_repeated(memory, key, rules.REPEATS):
        control[HORIZONS] += board[REPEATED] == 0  # the draw is a guess: either side may yet deviate
        return (WIN - ply) * board[REPEATED]
    if depth <= 0 or ply >= DEEPEST:
        control[HORIZONS] += 1
        return settle(rules, memory, ply, LONGEST_EXCHANGE * control[CAREFUL], alpha, beta)

    place, favourite = place_of(key), NULL_MOVE
    if table[place] == key:
        entry = table[place + 1]
        known, searched, favourite = shifted(entry >> 32, -ply), entry >> 24 & 255, entry & MOVE_MASK
        bound = (
            AT_LEAST if known >= beta else AT_MOST if known <= alpha else AT_LEAST | AT_MOST
        ) << MOVE_BITS
        if searched >= depth and entry & bound == bound:
            control[HORIZONS] += searched != TO_THE_END
            return known

    # A position that is still too good after a pass needs no full search.
    is_calm = control[CAREFUL] != 0 and board[THREAT] == 0
    if is_calm and beta - alpha == 1 and abs(beta) < CERTAIN and step(rules, memory, ply, NULL_MOVE):
        control[HORIZONS] += 1
        lead = rules.evaluate(board) - beta
        if depth <= 3 and lead >= HOPELESS * depth:
            return beta
        if depth >= 2 and lead >= 0 and -value(rules, memory, ply + 1, depth - 4, -beta, -alpha) >= beta:
            return beta

    count, tried, best = rules.moves(board, moves, False), 0, -WIN
    rank(memory, ply, count, favourite)
    enter(memory, key)
    for index in range(count):
        ranked = take_best(moves, index, count)
        move, floor = ranked & MOVE_MASK, max(alpha, best)
        if not step(rules, memory, ply, move):
            continue
        onward = depth - 1 + memory[BOARDS + ply + 1][THREAT] * control[CAREFUL] * is_calm
        found = floor + 1
        if tried >= 3 and is_calm and 3 <= depth > onward and ranked >> MOVE_BITS < MOST_MERIT:
            found = -value(rules, memory, ply + 1, onward - 1 - (tried >= 10), -floor - 1, -floor)
        if tried and found > floor and beta > floor + 1:
            found = -value(rules, memory, ply + 1, onward, -floor - 1, -floor)
        if found > floor:
            found = -value(rules, memory, ply + 1, onward, -beta, -floor)
        tried += 1
        if found > best:
            best, favourite = found, move if found > alpha else favourite
        if best >= beta:
            reward(memory, ply, move, depth)
            break
    leave(memory, key)
    if not tried:
        return ply - WIN if rules.loses_if_stuck(board) else 0

    bound = AT_LEAST * (best > alpha) | AT_MOST * (best < beta)
    searched = TO_THE_END if control[HORIZONS] == horizons else depth
    table[place] = key
    table[place + 1] = shifted(best, ply) << 32 | searched << 24 | bound << MOVE_BITS | favourite
    return best


@compiled
def value_after(rules: Kernel, memory: Memory, move: int, depth: int, alpha: int) -> int:
    """What a legal move at the root is worth to its maker: exact above alpha."""
    step(rules, memory, 0, move)
    if alpha > -WIN:
        found = -value(rules, memory, 1, depth, -alpha - 1, -alpha)
        if found <= alpha:
            return found
    return -value(rules, memory, 1, depth, -WIN, -alpha)
