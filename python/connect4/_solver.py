"""Exact scores, and positions that are labelled with them."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._checks import MAX_SEED, whole_number
from ._core import Board, Rules

# The sampler remembers every position, so as not to repeat it.
MAX_POSITIONS = 100_000_000

PositionOrBatch: TypeAlias = Board | str | Sequence[Board | str] | ArrayLike


@overload
def solve(
    position: Board | str,
    rules: Rules | None = None,
    *,
    threads: int | None = None,
    timeout: float | None = None,
) -> int: ...
@overload
def solve(
    position: Sequence[Board | str] | ArrayLike,
    rules: Rules | None = None,
    *,
    threads: int | None = None,
    timeout: float | None = None,
) -> Any: ...
def solve(
    position: PositionOrBatch,
    rules: Rules | None = None,
    *,
    threads: int | None = None,
    timeout: float | None = None,
) -> Any:
    """The exact score for the side to move: 0 is a draw, and a quicker win scores more.

    `position` is a Board, a string of moves, or an array of shape (rows, columns), and the result
    is an int. A batch is a list of those, or an array of shape (N, rows, columns). Its result
    is an int32 array of shape (N,).

    With no `rules`, a string is a game on 7x6, and an array is four in a row on its own shape.
    By default one position gets one thread, and a batch gets all the cores.

    Raises ValueError for a position that is impossible or finished, and TimeoutError for one that
    takes more than `timeout` seconds. In a batch, both name its index.
    """
    return _core.solve(position, rules, threads, timeout)


def scores(
    position: PositionOrBatch,
    rules: Rules | None = None,
    *,
    threads: int | None = None,
    timeout: float | None = None,
) -> NDArray[np.float32]:
    """The exact score of a move in each column, and nan where the column is full.

    The arguments are those of solve(). The shape is (columns,), or (N, columns) for a batch.
    """
    return _core.scores(position, rules, threads, timeout)


@dataclass(frozen=True, eq=False)
class LabelledPositions:
    """Positions with their exact scores. Slice it to split it."""

    rules: Rules
    moves: list[str]
    """The game that reached each position, as a string of moves."""
    boards: NDArray[np.int8]
    """Shape (N, rows, columns)."""
    scores: NDArray[np.float32]
    """Shape (N, columns), with nan where the column is full."""

    @property
    def score(self) -> NDArray[np.int32]:
        """The score of each position, with shape (N,)."""
        highest: NDArray[np.float32] = np.fmax.reduce(self.scores, axis=1)
        return highest.astype(np.int32)

    @property
    def best(self) -> NDArray[np.bool_]:
        """Whether each column is a best move, with shape (N, columns)."""
        return np.equal(self.scores, self.score[:, None])

    def __len__(self) -> int:
        return len(self.moves)

    def __getitem__(self, part: slice) -> "LabelledPositions":
        if not isinstance(part, slice):
            raise TypeError("labelled positions can only be sliced; index .boards or .scores")
        return LabelledPositions(self.rules, self.moves[part], self.boards[part], self.scores[part])

    def __repr__(self) -> str:
        return f"<LabelledPositions: {len(self)} under {self.rules}>"


def positions(
    count: int,
    rules: Rules | None = None,
    *,
    discs: int | tuple[int, int] | None = None,
    seed: int = 0,
    wins_in_one: bool = False,
    threads: int | None = None,
    timeout: float | None = None,
) -> LabelledPositions:
    """Draws positions, each from its own game between two casual players, and solves them.

    None is finished, a repeat or a mirror image. They cycle through the numbers of `discs`, which
    is one number or a range that includes both ends. `wins_in_one` allows positions that the side
    to move wins at once. A larger count only adds to the end, and if there are too few positions,
    it warns and returns those that it found.

    The default seed is not that of grade(), whose positions would then be among these.
    """
    rules = rules or Rules()
    squares = rules.columns * rules.rows
    if discs is None:
        discs = (0, squares)
    fewest, most = discs if isinstance(discs, tuple | list) else (discs, discs)
    moves, boards = _core.sample(
        rules,
        whole_number(count, 0, MAX_POSITIONS, "count"),
        whole_number(seed, 0, MAX_SEED, "seed"),
        whole_number(fewest, 0, squares - 1, "discs"),
        whole_number(most, fewest, squares, "the end of discs"),
        wins_in_one,
        threads,
    )
    if len(moves) < count:
        warnings.warn(f"found only {len(moves)} of {count} distinct positions", stacklevel=2)
    labels = scores(moves, rules, threads=threads, timeout=timeout)
    return LabelledPositions(rules, moves, boards, labels)
