import copy
import pickle
import random
from typing import Any
from xml.etree import ElementTree

import naive
import numpy as np
import pytest

from connect4 import Board, Rules

SOME_RULES = [Rules(), Rules(4, 4, 3), Rules(12, 9, 6), Rules(5, 8, 4, diagonals=False)]


@pytest.mark.parametrize("rules", SOME_RULES, ids=str)
def test_random_games_follow_the_rules(rules: Rules) -> None:
    rng = random.Random(2)
    for _ in range(10):
        board, stacks = Board(rules=rules), naive.stacks_after([], rules)
        while not board.is_over:
            assert board.legal_moves == [i for i, s in enumerate(stacks) if len(s) < rules.rows]
            column, mover = rng.choice(board.legal_moves), board.to_move
            board.play(column)
            stacks = naive.after(stacks, column)
            assert board.to_array().tolist() == naive.cells(stacks, rules)
            assert board.winner == (mover if naive.last_move_won(stacks, rules) else None)
            assert Board.from_array(board.to_array(), rules) == board
        assert board.legal_moves == []
        assert board.winner is not None or board.discs == rules.columns * rules.rows


def test_a_string_counts_from_1_and_a_list_from_0() -> None:
    assert Board("4453").moves == Board("4 4 5 3").moves == Board([3, 3, 4, 2]).moves
    assert Board("") == Board("start") == Board([]) == Board()
    assert Board("al", Rules(12, 9)).moves == [0, 11]


def test_numpy_integers_are_columns() -> None:
    columns: Any = np.array([3, 3, 4])
    board = Board(columns)
    board.play(columns[0])
    assert board.moves == [3, 3, 4, 3]


def test_equality_is_by_discs_and_rules() -> None:
    boards = [Board("4453"), Board("5344"), Board("5443"), Board("4453", Rules(connect=5))]
    assert [board == boards[0] for board in boards] == [True, True, False, False]
    assert len(set(boards)) == 3
    assert boards[0] != "4453"


@pytest.mark.parametrize("rules", SOME_RULES, ids=str)
@pytest.mark.parametrize("from_array", [False, True])
def test_copies_and_pickles_are_equal_and_independent(rules: Rules, from_array: bool) -> None:
    board = Board([0, 1, 1], rules)
    if from_array:
        board = Board.from_array(board.to_array(), rules)
    board.play(2)
    pickled = pickle.loads(pickle.dumps(board))
    for other in [board.copy(), copy.copy(board), copy.deepcopy(board), pickled]:
        assert (other, other.moves, other.rules) == (board, board.moves, rules)
        assert hash(other) == hash(board)
        other.undo()
        assert (other, board.discs) == (Board([0, 1, 1], rules), 4)
    assert eval(repr(board)) == board


def test_pictures_show_each_disc_in_its_place() -> None:
    board = Board("112", Rules(4, 4))
    assert str(board) == ". . . .\n. . . .\nB . . .\nR R . .\n0 1 2 3"
    circles = ElementTree.fromstring(board._repr_svg_()).findall("{*}circle")
    fills = [circle.get("fill") for circle in circles]
    assert [fills.index(fill) for fill in fills] == [0] * 8 + [8, 0, 0, 0, 12, 12, 0, 0]


def test_numpy_reads_a_board() -> None:
    cells = np.asarray(Board("4"), dtype=np.float32)
    assert cells.dtype == np.float32
    assert (cells.shape, cells[5, 3], cells.sum()) == ((6, 7), -1, -1)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Board("48"), ValueError, "move 2: column 8 is off the board"),
        (lambda: Board("40"), ValueError, "columns count from 1"),
        (lambda: Board("444444").play(3), ValueError, "index 3 is full"),
        (lambda: Board().play(-1), ValueError, "index -1 is off the board"),
        (lambda: Board("1212121").play(3), ValueError, "the game is over"),
        (lambda: Board().undo(), IndexError, "no move to take back"),
        (lambda: Board.from_array(np.zeros((2, 6, 7))), ValueError, "not a batch"),
        (lambda: Rules(13), ValueError, "columns must be from 4 to 12"),
    ],
)
def test_errors_name_the_cause(call: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        call()
