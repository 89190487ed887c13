"""The built-in players, and what a policy may answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._checks import MAX_SEED, whole_number
from ._core import Board

Policy: TypeAlias = Callable[[Board], Any]
"""Returns a column or a probability for each, or a pair of that and a value from -1 to 1."""

# Enough for probabilities in half precision.
TOLERANCE = 0.02


class Player:
    """A built-in player, which is a policy: call it with a Board, and it returns a column.

    `name` is "random", "level:1" to "level:10", "minimax:DEPTH", "mcts:PLAYOUTS" or "perfect".
    A move may take 10 seconds, or as long as an ending such as "@200ms" says. A player always
    answers a position in the same way unless its time runs out, so vary `seed` to vary its games.
    """

    def __init__(self, name: str, seed: int | None = None) -> None:
        if seed is not None:
            seed = whole_number(seed, 0, MAX_SEED, "seed")
        self.name = _core.seeded_name(name, seed)

    def __call__(self, board: Board) -> int:
        return _core.players_move(self.name, board)

    def __repr__(self) -> str:
        return f"Player({self.name!r})"


@dataclass(frozen=True)
class Answer:
    """What a policy said about one position."""

    column: int | None
    """Its move or its likeliest legal one, and None if that is not legal or there is none."""
    probabilities: NDArray[np.float64] | None
    """If it gave any, these are 0 for a full column and are scaled up for the others."""
    value: float | None


def ask(policy: Policy, board: Board) -> Answer:
    """Raises ValueError for an answer in no known form."""
    # The policy may play on the board that it is given.
    reply = policy(board.copy())
    try:
        is_pair = isinstance(reply, tuple | list) and len(reply) == 2
        move, value = (reply[0], _value_in(reply[1])) if is_pair else (reply, None)
        numbers = np.asarray(move).squeeze()
        if numbers.ndim == 0 and numbers.dtype.kind in "iu":
            return Answer(int(numbers) if int(numbers) in board.legal_moves else None, None, value)
        probabilities = _probabilities_in(numbers, board)
    except ValueError as error:
        raise ValueError(f"in {board!r} the policy returned {reply!r}, but {error}") from None
    column = int(probabilities.argmax()) if probabilities.any() else None
    return Answer(column, probabilities, value)


def _value_in(reply: Any) -> float:
    value = np.asarray(reply).squeeze()
    if value.ndim != 0 or value.dtype.kind not in "iuf" or not abs(value) <= 1 + TOLERANCE:
        raise ValueError("a value must be one number from -1 (a loss) to 1 (a win)")
    return float(value)


def _probabilities_in(numbers: NDArray[Any], board: Board) -> NDArray[np.float64]:
    columns = board.rules.columns
    if numbers.shape != (columns,) or numbers.dtype.kind not in "biuf":
        raise ValueError(f"a move must be a column as an int, or {columns} probabilities")
    if not ((numbers >= 0).all() and abs(numbers.sum() - 1) <= TOLERANCE):
        raise ValueError("probabilities must be at least 0 and add up to 1; logits need a softmax")
    legal = np.zeros(columns)
    legal[board.legal_moves] = numbers[board.legal_moves]
    if legal.any():
        legal /= legal.sum()
    return legal
