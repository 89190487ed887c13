"""The boards of other libraries. Each has its own function, since their shapes are too alike."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import Board, Rules


def from_pettingzoo(observation: Any) -> Board:
    """Reads the observation of the agent to move in PettingZoo's connect_four_v3.

    It may be the whole dict, or its "observation" array of shape (6, 7, 2).
    """
    is_whole = isinstance(observation, Mapping)
    planes = np.asarray(observation["observation"] if is_whole else observation)
    if planes.shape != (6, 7, 2):
        raise ValueError(f"PettingZoo's observation has the shape (6, 7, 2), not {planes.shape}")
    cells = _cells(planes[..., 0], planes[..., 1])
    if is_whole and not np.any(observation["action_mask"]) and not cells.all():
        raise ValueError("this is the observation of the agent that is not to move")
    return Board.from_array(cells)


def to_pettingzoo(board: Board) -> dict[str, NDArray[np.int8]]:
    """What the agent to move would observe in PettingZoo."""
    cells = board.to_array()
    return {
        "observation": np.stack([cells == 1, cells == -1], axis=-1).astype(np.int8),
        "action_mask": (cells[0] == 0).astype(np.int8),
    }


def from_openspiel(state: Any, rules: Rules | None = None, *, egocentric: bool = False) -> Board:
    """Reads a state of OpenSpiel's connect_four, or its observation tensor.

    A state knows its rules. A tensor does not, and may be flat or of shape (3, rows, columns). It
    must be from OpenSpiel 2. If the game has egocentric_obs_tensor, pass `egocentric`, and the
    tensor of the player to move.
    """
    if hasattr(state, "get_game"):
        return _from_openspiel_state(state, rules)
    rules = rules or Rules()
    shape = (3, rules.rows, rules.columns)
    tensor = np.asarray(state)
    if tensor.shape not in (shape, (np.prod(shape),)):
        raise ValueError(f"OpenSpiel's tensor is flat or has the shape {shape}, not {tensor.shape}")
    first, second, empty = tensor.reshape(shape)[:, ::-1]
    cells = _cells(first, second)
    if not np.array_equal(empty, cells == 0):
        raise ValueError("the last plane of OpenSpiel's tensor must mark the empty cells")
    # In an egocentric tensor, the first plane is the opponent's.
    return Board.from_array(-cells, rules) if egocentric else _from_colours(cells, rules)


def to_openspiel(board: Board, *, egocentric: bool = False) -> NDArray[np.float32]:
    """The flat observation tensor that OpenSpiel 2 would give the player to move."""
    cells = (-board.to_array() if egocentric else _colours(board))[::-1]
    return np.stack([cells == 1, cells == -1, cells == 0]).astype(np.float32).ravel()


def from_kaggle(observation: Any, configuration: Any = None) -> Board:
    """Reads the two arguments of a ConnectX agent. With no configuration, the game is on 7x6."""
    rules = Rules()
    if configuration is not None:
        rules = Rules(*(_member(configuration, name) for name in ("columns", "rows", "inarow")))
    marks = np.asarray(_member(observation, "board"))
    if marks.shape != (rules.rows * rules.columns,) or not np.isin(marks, (0, 1, 2)).all():
        raise ValueError(f"Kaggle's board for {rules} is a flat list of 0, 1 or 2 for each cell")
    marks = marks.reshape(rules.rows, rules.columns)
    board = _from_colours(_cells(marks == 1, marks == 2), rules)
    mark = _member(observation, "mark")
    if mark != board.to_move + 1 and not board.is_over:
        raise ValueError(f"the mark is {mark}, but by the discs {board.to_move + 1} is to move")
    return board


def to_kaggle(board: Board) -> tuple[dict[str, Any], dict[str, Any]]:
    """The observation and the configuration for a ConnectX agent: agent(*to_kaggle(board))."""
    rules = board.rules
    if not rules.diagonals:
        raise ValueError("diagonals always count in Kaggle's game")
    colours = _colours(board)
    marks = np.where(colours == -1, 2, colours).ravel().tolist()
    return (
        _Members(board=marks, mark=board.to_move + 1, step=board.discs),
        _Members(columns=rules.columns, rows=rules.rows, inarow=rules.connect),
    )


class _Members(dict[str, Any]):
    """Kaggle's agents read members both as keys and as attributes."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def _member(holder: Any, name: str) -> Any:
    try:
        return holder[name] if isinstance(holder, Mapping) else getattr(holder, name)
    except (KeyError, AttributeError):
        raise ValueError(f'Kaggle gives "{name}", and this has none: {holder!r:.60}') from None


def _from_openspiel_state(state: Any, rules: Rules | None) -> Board:
    game = state.get_game()
    if game.get_type().short_name != "connect_four":
        raise ValueError(f"this is a state of {game}, not of connect_four")
    given = game.get_parameters()
    own = Rules(given.get("columns", 7), given.get("rows", 6), given.get("x_in_row", 4))
    if rules not in (None, own):
        raise ValueError(f"the state's rules are {own}, and not {rules}")
    # Its text is the same in every version, and its history is empty if it began from a board.
    symbols = np.array([list(row) for row in str(state).split()])
    return _from_colours(_cells(symbols == "x", symbols == "o"), own)


def _cells(ones: NDArray[Any], minus_ones: NDArray[Any]) -> NDArray[np.int8]:
    if not np.isin([ones, minus_ones], (0, 1)).all() or np.logical_and(ones, minus_ones).any():
        raise ValueError("each plane must hold only 0 and 1, and no cell may be in both")
    return np.subtract(ones.astype(np.int8), minus_ones.astype(np.int8))


def _colours(board: Board) -> NDArray[np.int8]:
    """The cells with 1 for the first player, whoever is to move."""
    return -board.to_array() if board.to_move else board.to_array()


def _from_colours(colours: NDArray[np.int8], rules: Rules) -> Board:
    lead = int(colours.sum())
    if lead not in (0, 1):
        raise ValueError("the first player must have as many discs as the second, or one more")
    return Board.from_array(-colours if lead else colours, rules)
