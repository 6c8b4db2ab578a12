"""The search that is compiled with each kernel. Values are for the seat to move."""

from math import log

from games.bots.judgement import CERTAIN, WIN
from games.core.kernel import (
    KEY,
    LOST,
    MOVE_BITS,
    MOVE_MASK,
    NULL_MOVE,
    PARRYING,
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
TALLIES, PAIRS, GUESSES = 1 << 12, 1 << 16, 1 << 14

# The rows of the memory
CONTROL = 0
TABLE = 1  # two slots an entry: the key; and the value, depth, bound and best move
MERITS = 2  # by seat and move: how well it has refuted others
KILLERS = 3  # by ply: the quiet move that last refuted another
LINE = 4  # the keys of the game's positions, and then of the line that is being searched
TALLY = 5  # how many of those end in the same bits, so that few positions need to be looked for
REPLIES = 6  # like MERITS, by a hash of the move and the one before it
PLAYED = 7  # by ply: the move that led there
STANDINGS = 8  # by ply: the evaluation
EVALUATED = 9  # two slots an entry: the key, and the evaluation
BOARDS = 10  # a row for each ply
LISTS = BOARDS + DEEPEST + 1  # likewise, for moves

# The slots of CONTROL
STOP = 0  # set by another thread when time is up
HORIZONS = 1  # how many lines were cut short
LENGTH = 2  # of LINE
CAREFUL = 3  # whether to follow threats and exchanges beyond the depth
TASK = 4  # what `proof.run` is to do
SELECTIVE = 5  # whether to leave out unlikely moves, so as to look deeper
EXPECTED = 6  # the value of the best move at the root so far
ENTRIES = 7  # of TABLE, a power of two
CONTROLS = 8

AT_LEAST, AT_MOST = 1, 2  # bounds; an exact value has both
MOST_MERIT = 1 << 14
LONGEST_EXCHANGE = 8
HOPELESS = 90  # for each ply left: a lead that no quiet move is expected to undo
SHALLOW = 6  # the most plies left at which moves are left out
WINDOW = 25  # how far the value is expected to move from one round to the next
# By depth * 64 + the moves tried: by how many sixteenths of a ply a late quiet move is searched less
REDUCTIONS = [int(12 + 7 * log(depth or 1) * log(tried or 1)) for depth in range(32) for tried in range(64)]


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
def place_of(key: int, entries: int) -> int:
    return ((key ^ key >> 24) & entries - 1) * 2


@compiled
def shifted(value: int, plies: int) -> int:
    """The table counts the distance to a win from the position, and the search from the root."""
    return value + plies if value > CERTAIN else value - plies if value < -CERTAIN else value


@compiled
def pair_of(memory: Memory, ply: int, move: int) -> int:
    return (memory[PLAYED][ply] * 40_503 + move) % PAIRS


@compiled
def rank(memory: Memory, ply: int, count: int, favourite: int) -> None:
    """The table's move first, then those with promise, the killer, and the rest by their merit."""
    moves, side = memory[LISTS + ply], memory[BOARDS + ply][TURN] << MOVE_BITS
    for index in range(count):
        move, promise = moves[index] & MOVE_MASK, moves[index] >> MOVE_BITS
        if move == favourite:
            promise = MOST_MERIT
        elif promise <= 0 and move == memory[KILLERS][ply]:
            promise = 1
        merit = MOST_MERIT // 2 + memory[MERITS][side | move] + memory[REPLIES][pair_of(memory, ply, move)]
        moves[index] = (promise * MOST_MERIT + merit) << MOVE_BITS | move


@compiled
def take_best(moves: Row, start: int, count: int) -> int:
    """Sorts only as far as is needed: most lists are cut short after a move or two."""
    best, taken = start, moves[start]
    for index in range(start + 1, count):
        if moves[index] > taken:
            best, taken = index, moves[index]
    moves[best] = moves[start]
    moves[start] = taken
    return taken


@compiled
def credit(memory: Memory, ply: int, move: int, depth: int, sign: int) -> None:
    """Moves both of a move's merits toward their highest or their lowest."""
    goal, share = sign * (MOST_MERIT // 4 - 1), min(4 * depth * (depth + 2), 256)
    slot, pair = memory[BOARDS + ply][TURN] << MOVE_BITS | move, pair_of(memory, ply, move)
    memory[MERITS][slot] += (goal - memory[MERITS][slot]) * share >> 10
    memory[REPLIES][pair] += (goal - memory[REPLIES][pair]) * share >> 10


@compiled
def reward(memory: Memory, ply: int, index: int, depth: int) -> None:
    """For the move at that place of the list, at the cost of those that were tried before it."""
    moves = memory[LISTS + ply]
    if moves[index] >> MOVE_BITS < 2 * MOST_MERIT or moves[index] >> MOVE_BITS >= MOST_MERIT * MOST_MERIT:
        memory[KILLERS][ply] = moves[index] & MOVE_MASK
        for earlier in range(index):
            credit(memory, ply, moves[earlier] & MOVE_MASK, depth, -1)
    credit(memory, ply, moves[index] & MOVE_MASK, depth, 1)


@compiled
def step(rules: Kernel, memory: Memory, ply: int, move: int) -> bool:
    board, after = memory[BOARDS + ply], memory[BOARDS + ply + 1]
    for slot in range(rules.SLOTS):
        after[slot] = board[slot]
    memory[PLAYED][ply + 1] = move
    return rules.play(after, move)


@compiled
def evaluated(rules: Kernel, memory: Memory, board: Row) -> int:
    known, place = memory[EVALUATED], place_of(board[KEY], min(GUESSES, memory[CONTROL][ENTRIES]))
    if known[place] != board[KEY]:
        known[place], known[place + 1] = board[KEY], rules.evaluate(board)
    return known[place + 1]


@compiled
def list_moves(rules: Kernel, memory: Memory, ply: int, forcing: bool) -> int:
    board = memory[BOARDS + ply]
    board[PARRYING] = board[THREAT] * memory[CONTROL][CAREFUL]
    count = rules.moves(board, memory[LISTS + ply], forcing)
    board[PARRYING] = 0
    return count


@compiled
def settle(rules: Kernel, memory: Memory, ply: int, left: int, alpha: int, beta: int) -> int:
    """The value once the forcing moves, at most `left` in a row, have been played out."""
    board, moves = memory[BOARDS + ply], memory[LISTS + ply]
    if board[LOST]:
        return ply - WIN
    is_cut = left <= 0 or ply >= DEEPEST or memory[CONTROL][STOP] != 0
    best = evaluated(rules, memory, board) if is_cut or not board[THREAT] else ply - WIN
    if is_cut or best >= beta:
        return best
    count = list_moves(rules, memory, ply, board[THREAT] == 0)
    for index in range(count):
        ranked = take_best(moves, index, count)
        if ranked >> MOVE_BITS <= 0 and best > -CERTAIN and memory[CONTROL][SELECTIVE]:
            break  # one quiet way out of a threat is enough
        if step(rules, memory, ply, ranked & MOVE_MASK):
            best = max(best, -settle(rules, memory, ply + 1, left - 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
    return best


@compiled
def reduction(depth: int, tried: int, merit: int, eagerness: int) -> int:
    """In plies, for a late quiet move. Each point of eagerness takes half a ply off it."""
    sixteenths = REDUCTIONS[min(depth, 31) * 64 + min(tried, 63)] + 8 - 8 * eagerness
    sixteenths -= (max(merit, 0) - MOST_MERIT // 2) * 64 // MOST_MERIT
    return max(0, min(sixteenths >> 4, depth - 2))


@compiled
def value(rules: Kernel, memory: Memory, ply: int, depth: int, alpha: int, beta: int) -> int:
    """Exact within (alpha, beta), else a bound. Once STOP is set it means nothing."""
    control, table, board, moves = memory[CONTROL], memory[TABLE], memory[BOARDS + ply], memory[LISTS + ply]
    key, horizons, is_wide = board[KEY], control[HORIZONS], beta - alpha > 1
    if board[LOST] or control[STOP]:
        return ply - WIN
    if is_repeated(memory, key, rules.REPEATS):
        control[HORIZONS] += board[REPEATED] == 0  # the draw is a guess: either side may yet deviate
        return (WIN - ply) * board[REPEATED]
    if depth <= 0 or ply >= DEEPEST:
        control[HORIZONS] += 1
        return settle(rules, memory, ply, LONGEST_EXCHANGE * control[CAREFUL], alpha, beta)

    place, favourite = place_of(key, control[ENTRIES]), NULL_MOVE
    if table[place] == key:
        entry = table[place + 1]
        known, searched, favourite = shifted(entry >> 32, -ply), entry >> 24 & 255, entry & MOVE_MASK
        bound = (
            AT_LEAST if known >= beta else AT_MOST if known <= alpha else AT_LEAST | AT_MOST
        ) << MOVE_BITS
        if searched >= depth and entry & bound == bound:
            control[HORIZONS] += searched != TO_THE_END
            return known

    # The evaluation is a guide only where no threat stands, and a move is worth more than a pass.
    is_calm = control[CAREFUL] != 0 and board[THREAT] == 0
    is_guided = is_calm and step(rules, memory, ply, NULL_MOVE)
    standing = memory[STANDINGS][ply] = evaluated(rules, memory, board) if is_guided else -WIN
    is_improving = ply < 2 or standing > memory[STANDINGS][ply - 2]
    if is_guided and not is_wide and abs(beta) < CERTAIN and standing >= beta:
        control[HORIZONS] += 1
        if depth <= SHALLOW and standing - beta >= HOPELESS * depth - HOPELESS // 2 * is_improving:
            return beta
        # A position that is still too good after a pass needs no full search.
        onward = depth - 4 - depth // 4 - min((standing - beta) // (2 * HOPELESS), 2)
        may_pass = depth >= 2 and memory[PLAYED][ply] != NULL_MOVE
        if may_pass and -value(rules, memory, ply + 1, onward, -beta, -alpha) >= beta:
            return beta
    is_selective = is_guided and control[SELECTIVE] != 0
    depth -= is_selective and depth >= 4 and favourite == NULL_MOVE  # it was of no interest last round

    count, tried, best = list_moves(rules, memory, ply, False), 0, -WIN
    enough = (4 + depth * depth) * (1 + is_improving) // 2 + count * depth // 12
    rank(memory, ply, count, favourite)
    enter(memory, key)
    for index in range(count):
        ranked = take_best(moves, index, count)
        move, merit, floor = ranked & MOVE_MASK, ranked >> MOVE_BITS, max(alpha, best)
        is_late = merit < MOST_MERIT and tried > 1 + is_wide
        may_skip = is_selective and merit < MOST_MERIT and depth <= SHALLOW and best > -CERTAIN
        if may_skip and tried >= enough:
            control[HORIZONS] += 1
            break
        if not step(rules, memory, ply, move):
            continue
        tried += 1
        threatens = memory[BOARDS + ply + 1][THREAT] | memory[BOARDS + ply + 1][LOST]
        if may_skip and not threatens and standing + HOPELESS * (depth + 1) <= floor:
            control[HORIZONS] += 1
            continue
        onward = depth - 1 + threatens * is_calm * (not (is_late and is_selective))
        found = floor + 1
        if is_late and is_calm and onward < depth:
            eagerness = 2 * is_wide + is_improving + 2 * threatens + 2 * (not is_selective)
            less = reduction(depth, tried, merit, eagerness)
            if less:
                found = -value(rules, memory, ply + 1, onward - less, -floor - 1, -floor)
        if tried > 1 and found > floor and beta > floor + 1:
            found = -value(rules, memory, ply + 1, onward, -floor - 1, -floor)
        if found > floor:
            found = -value(rules, memory, ply + 1, onward, -beta, -floor)
        if found > best:
            best, favourite = found, move if found > alpha else favourite
        if best >= beta:
            reward(memory, ply, index, depth)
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
    control = memory[CONTROL]
    step(rules, memory, 0, move)
    is_deep = control[SELECTIVE] != 0 and depth >= 4
    if alpha > -WIN:
        # A rival of the best move must first look better in a shorter search.
        is_quiet = is_deep and abs(alpha) < CERTAIN and memory[BOARDS + 1][THREAT] == 0
        for onward in range(depth - is_quiet, depth + 1):
            found = -value(rules, memory, 1, onward, -alpha - 1, -alpha)
            if found <= alpha:
                return found
    # A narrow window around the expected value is quicker, and is widened until the value lies within.
    width, found = WINDOW if is_deep else 2 * WIN, max(alpha, control[EXPECTED])
    while True:
        low, high = max(alpha, found - width), min(WIN, found + width)
        found = -value(rules, memory, 1, depth, -high, -low)
        if found <= alpha or control[STOP]:
            return found
        if low < found < high:
            control[EXPECTED] = found
            return found
        width *= 4
