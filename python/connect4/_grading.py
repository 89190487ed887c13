"""Grades a policy against perfect play, beside the levels."""

import math
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from . import _core
from ._checks import MAX_SEED, whole_number
from ._core import Board, Question, Rules
from ._player import Answer, Player, Policy, ask
from ._solver import LabelledPositions, PositionOrBatch

PHASES = ("opening", "middle", "ending", "all")
USUAL_COUNT = 300
MAX_COUNT = 100_000

Answered = list[tuple[Question, Answer]]

# Training grades again and again on the same positions, which need solving only once.
_draw_exam = lru_cache(maxsize=2)(_core.draw_exam)


@dataclass(frozen=True)
class Marks:
    """Shares of the positions, from 0 to 1, or nan if there were none."""

    positions: int
    best: float
    """No move has a higher score."""
    kept_result: float
    """A won position stays won, and a drawn one drawn."""


@dataclass(frozen=True)
class ValueMarks:
    """How near the values are to the true results, which are 1, 0 and -1."""

    positions: int
    right: float
    """The share of the values that round to the result."""
    squared_error: float
    """The mean over the positions."""


@dataclass(frozen=True)
class Mistake:
    board: Board
    column: int
    score: int
    best_column: int
    best_score: int


@dataclass(frozen=True, repr=False)
class Report:
    """Each row of marks has the keys "opening", "middle", "ending" and "all"."""

    policy: dict[str, Marks]
    """For its moves, or for the likeliest legal ones if it gave probabilities."""
    sampled: dict[str, Marks] | None
    """The exact average if moves were drawn by its probabilities, if it gave any."""
    value: dict[str, ValueMarks] | None
    levels: dict[int, dict[str, Marks]]
    """Levels 1 to 10 on the same positions. Level 0 is random play."""
    nearest_levels: list[int]
    """Several if they tie, and none if the policy never made a legal move."""
    worst: list[Mistake]
    """Up to three. Those that change the result come first."""
    illegal: int
    """How many moves were not legal. They count as wrong."""
    unsolved: int
    """How many positions were left out, as they could not be solved in time."""

    def __repr__(self) -> str:
        rows = {"this policy": self.policy} | ({"  sampled": self.sampled} if self.sampled else {})
        rows |= {_name_of(level): self.levels[level] for level in reversed(self.levels)}
        lines = [
            _line("", (f"{phase} ({marks.positions})" for phase, marks in self.policy.items())),
            _line("", ["best  kept"] * len(PHASES)),
        ]
        for name, row in rows.items():
            cells = (f"{_rate(marks.best)}{_rate(marks.kept_result):>6}" for marks in row.values())
            lines.append(_line(name, cells))
        if self.value:
            values = self.value.values()
            lines += ["", _line("value right", (_rate(marks.right) for marks in values))]
            lines.append(_line("sq. error", (f"{marks.squared_error:.2f}" for marks in values)))
        lines.append("")
        if self.nearest_levels:
            # The widest that a 95% interval gets, which is for a rate of one half.
            margin = math.ceil(98 / math.sqrt(self.policy["all"].positions))
            nearest = " and ".join(map(_name_of, self.nearest_levels))
            lines.append(f"Nearest: {nearest}. Chance may move an overall rate by {margin}%.")
        if self.illegal:
            lines.append(f"Illegal moves, counted as wrong: {self.illegal}.")
        if self.unsolved:
            lines.append(f"Positions left out, as not solved within the timeout: {self.unsolved}.")
        return "\n".join(lines)


def grade(
    policy: Policy | str,
    rules: Rules | None = None,
    *,
    count: int | None = None,
    positions: LabelledPositions | PositionOrBatch | None = None,
    seed: int = 1,
    threads: int | None = None,
    timeout: float | None = None,
) -> Report:
    """Asks a policy for its move in solved positions, and sets its marks beside the levels'.

    The policy takes a Board, and is called on this thread. It returns a column or a probability for
    each, or a pair of that and a value for the side to move, from -1 to 1. Probabilities of full
    columns are ignored. The name of a built-in player will also do.

    It is graded on the `positions` that are given, or else on `count` (300) from `seed`, a third
    from each phase, in each of which some move is worse than another. A position that takes more
    than `timeout` seconds to solve is left out. The default is no limit on 7x6, and otherwise 1.
    """
    seed = whole_number(seed, 0, MAX_SEED, "seed")
    if isinstance(policy, str):
        policy = Player(policy, seed)
    if not callable(policy):
        raise TypeError(f"a policy is a function or a player's name, not {policy!r}")
    if positions is None:
        count = whole_number(USUAL_COUNT if count is None else count, 1, MAX_COUNT, "count")
        questions, unsolved = _draw_exam(rules or Rules(), count, seed, threads, timeout)
        if (found := len(questions) + unsolved) < count:
            warnings.warn(f"found only {found} of {count} positions to grade on", stacklevel=2)
    elif count is not None:
        raise ValueError("give either count or positions")
    else:
        if isinstance(positions, LabelledPositions):
            rules = rules or positions.rules
            positions = positions.moves
        questions, unsolved = _core.exam_on(positions, rules, seed, threads, timeout)
    if not questions and unsolved:
        raise TimeoutError("no position was solved within the timeout")
    if not questions:
        raise ValueError("there are no positions to grade")
    return _report([(question, ask(policy, question.board)) for question in questions], unsolved)


def _report(answered: Answered, unsolved: int) -> Report:
    card = _core.Scorecard()
    for question, answer in answered:
        card.add(question, -1 if answer.column is None else answer.column)
    phases = {
        name: [pair for pair in answered if name in (PHASES[pair[0].phase], "all")]
        for name in PHASES
    }
    has_probabilities = any(answer.probabilities is not None for _, answer in answered)
    has_values = any(answer.value is not None for _, answer in answered)
    return Report(
        policy=_shares(card.player),
        sampled={name: _sampled(phases[name]) for name in PHASES} if has_probabilities else None,
        value={name: _value_marks(phases[name]) for name in PHASES} if has_values else None,
        levels={level: _shares(row) for level, row in enumerate(card.levels)},
        nearest_levels=card.nearest_levels,
        worst=[_mistake(move.question, move.column) for move in card.worst],
        illegal=card.forfeits,
        unsolved=unsolved,
    )


def _mean(total: float, count: int) -> float:
    return total / count if count else math.nan


def _marks(count: int, best: float, kept_result: float) -> Marks:
    return Marks(count, _mean(best, count), _mean(kept_result, count))


def _shares(row: list[_core.Marks]) -> dict[str, Marks]:
    return {
        name: _marks(marks.positions, marks.best, marks.kept_result)
        for name, marks in zip(PHASES, row, strict=True)
    }


def _sampled(answered: Answered) -> Marks:
    best = kept_result = 0.0
    for question, answer in answered:
        for column in question.board.legal_moves:
            given = answer.probabilities
            chance = float(column == answer.column if given is None else given[column])
            marks = question.marks_of(column)
            best += chance * marks.best
            kept_result += chance * marks.kept_result
    return _marks(len(answered), best, kept_result)


def _value_marks(answered: Answered) -> ValueMarks:
    pairs = [
        (answer.value, int(np.sign(question.score_of(question.best_column))))
        for question, answer in answered
        if answer.value is not None
    ]
    right = sum(round(value) == result for value, result in pairs)
    squared_error = sum((value - result) ** 2 for value, result in pairs)
    return ValueMarks(len(pairs), _mean(right, len(pairs)), _mean(squared_error, len(pairs)))


def _mistake(question: Question, column: int) -> Mistake:
    best = question.best_column
    return Mistake(question.board, column, question.score_of(column), best, question.score_of(best))


def _name_of(level: int) -> str:
    return f"level {level}" if level else "random play"


def _rate(share: float) -> str:
    """A rate is never rounded up to 100%."""
    if math.isnan(share):
        return "-"
    return "100%" if math.isclose(share, 1) else f"{min(share, 0.99):.0%}"


def _line(name: str, cells: Iterable[str]) -> str:
    return f"{name:12}" + "".join(f"{cell:>16}" for cell in cells)
