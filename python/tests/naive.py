"""The game in plain Python, to check the package against."""

import math
import random
from collections.abc import Iterator
from functools import cache
from typing import Any

from connect4 import Board, Rules

# Each column from the bottom, with 1 for the side to move and -1 for the other.
Stacks = tuple[tuple[int, ...], ...]


def stacks_after(moves: list[int], rules: Rules) -> Stacks:
    stacks: Stacks = ((),) * rules.columns
    for column in moves:
        stacks = after(stacks, column)
    return stacks


def after(stacks: Stacks, column: int) -> Stacks:
    return tuple(
        tuple(-disc for disc in stack) + ((-1,) if i == column else ())
        for i, stack in enumerate(stacks)
    )


def cells(stacks: Stacks, rules: Rules) -> list[list[int]]:
    rows = reversed(range(rules.rows))
    return [[stack[row] if row < len(stack) else 0 for stack in stacks] for row in rows]


def last_move_won(stacks: Stacks, rules: Rules) -> bool:
    discs = {(x, y) for x, stack in enumerate(stacks) for y, disc in enumerate(stack) if disc == -1}
    steps = [(1, 0), (0, 1)] + ([(1, 1), (1, -1)] if rules.diagonals else [])
    return any(
        all((x + i * right, y + i * up) in discs for i in range(rules.connect))
        for x, y in discs
        for right, up in steps
    )


@cache
def scores(stacks: Stacks, rules: Rules) -> list[float]:
    empty = rules.columns * rules.rows - sum(map(len, stacks))

    def score_of(column: int) -> float:
        if len(stacks[column]) == rules.rows:
            return math.nan
        child = after(stacks, column)
        if last_move_won(child, rules):
            return (empty + 1) // 2
        return 0 if empty == 1 else -max(s for s in scores(child, rules) if not math.isnan(s))

    return [score_of(column) for column in range(rules.columns)]


def scores_of(board: Board) -> Any:
    return scores(stacks_after(board.moves, board.rules), board.rules)


def random_positions(games: int, rules: Rules | None = None, discs: int = 0) -> Iterator[Board]:
    """Each unfinished position with at least so many discs, in games that put off their end."""
    rng = random.Random(1)
    for _ in range(games):
        board = Board(rules=rules)
        while not board.is_over:
            if board.discs >= discs:
                yield board
            children = [board.after(column) for column in board.legal_moves]
            board = rng.choice([child for child in children if not child.is_over] or children)
