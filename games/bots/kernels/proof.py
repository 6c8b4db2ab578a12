"""Proves short forced wins. The main search skimps on quiet moves, and so can miss one."""

from games.bots.judgement import WIN
from games.bots.kernels.search import (
    BOARDS,
    CONTROL,
    KILLERS,
    LISTS,
    STOP,
    TASK,
    Memory,
    credit,
    enter,
    is_repeated,
    leave,
    rank,
    step,
    take_best,
    value_after,
)
from games.core.kernel import FINISHING, KEY, LOST, MOVE_MASK, NULL_MOVE, REPEATED, Kernel, compiled

SEARCHING, PROVING, LISTING = range(3)  # the tasks
CRAMPED = 30  # moves. A side with more is not expected to have none at its next turn.


@compiled
def succeeds(rules: Kernel, memory: Memory, ply: int, last: int, freedom: int) -> bool:
    """Whether the seat to move gets its way: at an even ply a win by ply `last`, at an odd one to hold out.

    `freedom` is how many moves the defender had at its latest turn.
    """
    board, moves, is_defending = memory[BOARDS + ply], memory[LISTS + ply], ply % 2 == 1
    if memory[CONTROL][STOP]:
        return is_defending
    if board[LOST]:
        return False
    if is_repeated(memory, board[KEY], rules.REPEATS):
        return board[REPEATED] + is_defending > 0
    if ply == last and freedom > CRAMPED:
        return True
    board[FINISHING] = ply == last - 1 and freedom > CRAMPED
    count, is_stuck, found = rules.moves(board, moves, False), board[FINISHING] == 0, False
    board[FINISHING] = 0
    if ply < last - 1:
        rank(memory, ply, count, NULL_MOVE)
    enter(memory, board[KEY])
    for index in range(count):
        move = (take_best(moves, index, count) if ply < last - 1 else moves[index]) & MOVE_MASK
        if step(rules, memory, ply, move):
            is_stuck = False
            found = ply == last or not succeeds(
                rules, memory, ply + 1, last, count if is_defending else freedom
            )
        if found:
            memory[KILLERS][ply] = move
            credit(memory, ply, move, 1, 1)
            break
    leave(memory, board[KEY])
    return found or (is_stuck and is_defending and not rules.loses_if_stuck(board))


@compiled
def run(rules: Kernel, memory: Memory, move: int, depth: int, alpha: int) -> int:
    """The way into the machine code.

    A listing gives the number of the root's moves. A proof gives the value of a win in `depth` plies, or 0.
    """
    if memory[CONTROL][TASK] == LISTING:
        return rules.moves(memory[BOARDS], memory[LISTS], False)
    if memory[CONTROL][TASK] == SEARCHING:
        return value_after(rules, memory, move, depth, alpha)
    return WIN - depth if step(rules, memory, 0, move) and not succeeds(rules, memory, 1, depth, 0) else 0
