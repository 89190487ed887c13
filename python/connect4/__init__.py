"""Connect Four: an exact solver, labelled positions, a grader and opponents.

Columns are indices from 0, but a string of moves such as "4453" counts from 1. An array has its top
row first, with 1 for the side to move and -1 for the other. `connect4.env` is for Gymnasium.
"""

from ._core import Board, Rules, __version__
from ._grading import Marks, Mistake, Report, ValueMarks, grade
from ._observations import (
    from_kaggle,
    from_openspiel,
    from_pettingzoo,
    to_kaggle,
    to_openspiel,
    to_pettingzoo,
)
from ._player import Player, Policy
from ._solver import LabelledPositions, positions, scores, solve

__all__ = [
    "Board",
    "LabelledPositions",
    "Marks",
    "Mistake",
    "Player",
    "Policy",
    "Report",
    "Rules",
    "ValueMarks",
    "__version__",
    "from_kaggle",
    "from_openspiel",
    "from_pettingzoo",
    "grade",
    "positions",
    "scores",
    "solve",
    "to_kaggle",
    "to_openspiel",
    "to_pettingzoo",
]
