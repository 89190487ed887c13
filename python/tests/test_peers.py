"""Against the real PettingZoo, OpenSpiel and BitBully."""

import random
from types import SimpleNamespace
from typing import Any

import bitbully
import naive
import numpy as np
import pyspiel
import pytest
from numpy.testing import assert_array_equal
from pettingzoo.classic.connect_four import connect_four

import connect4
from connect4 import Board, Rules


def test_random_games_in_pettingzoo() -> None:
    rng = random.Random(3)
    env = connect_four.env()
    for _ in range(50):
        env.reset()
        board = Board()
        while True:
            observation, reward, is_over, _, _ = env.last()
            assert connect4.from_pettingzoo(observation) == board
            assert connect4.from_pettingzoo(observation["observation"]) == board
            np.testing.assert_equal(connect4.to_pettingzoo(board), observation)
            assert is_over == board.is_over
            if is_over:
                break
            with pytest.raises(ValueError, match="not to move"):
                connect4.from_pettingzoo(env.observe(f"player_{1 - board.to_move}"))
            board.play(rng.choice(board.legal_moves))
            env.step(board.moves[-1])
        assert reward == (0 if board.winner is None else -1)


@pytest.mark.parametrize("rules", [Rules(), Rules(5, 4, 3), Rules(8, 7, 5)], ids=str)
@pytest.mark.parametrize("egocentric", [False, True])
def test_random_games_in_openspiel(rules: Rules, egocentric: bool) -> None:
    rng = random.Random(4)
    size = {"columns": rules.columns, "rows": rules.rows, "x_in_row": rules.connect}
    game = pyspiel.load_game("connect_four", size | {"egocentric_obs_tensor": egocentric})
    for _ in range(15):
        state, board = game.new_initial_state(), Board(rules=rules)
        while not state.is_terminal():
            tensor = state.observation_tensor()
            assert connect4.from_openspiel(tensor, rules, egocentric=egocentric) == board
            assert_array_equal(connect4.to_openspiel(board, egocentric=egocentric), tensor)
            assert state.legal_actions() == board.legal_moves
            assert state.current_player() == board.to_move
            board.play(rng.choice(board.legal_moves))
            state.apply_action(board.moves[-1])
            assert connect4.from_openspiel(state) == board
        assert board.is_over
        assert state.returns() == {None: [0, 0], 0: [1, -1], 1: [-1, 1]}[board.winner]


def test_scores_are_those_of_bitbully() -> None:
    solver = bitbully.BitBully()
    boards = list(naive.random_positions(6))
    assert {board.discs for board in boards} >= set(range(30))
    for board, ours in zip(boards, connect4.scores(boards), strict=True):
        theirs = solver.score_all_moves(bitbully.Board.from_moves(board.moves))
        assert {column: ours[column] for column in board.legal_moves} == theirs, repr(board)
        assert connect4.solve(board) == max(theirs.values())


def test_boards_that_no_game_reaches_get_their_own_scores_and_not_the_books() -> None:
    solver = bitbully.BitBully(opening_book=None)
    rng = np.random.default_rng(5)
    for _ in range(8):
        # The first player, who is to move, has no disc on the bottom row.
        cells = np.zeros((6, 7), dtype=np.int8)
        columns = [0, 1, 2, 4, 5]
        cells[5, columns], cells[4, columns] = -1, 1
        cells[3, rng.choice(columns, 4, replace=False)] = [1, 1, -1, -1]
        theirs = bitbully.Board(np.where(cells == -1, 2, cells).tolist())
        assert connect4.solve(cells) == solver.mtdf(theirs), cells


KAGGLE = {"board": [0] * 10 + [0, 0, 2, 0, 0] + [1, 0, 1, 0, 0], "mark": 2, "step": 3}
KAGGLE_RULES = {"columns": 5, "rows": 4, "inarow": 3}


def test_kaggles_arguments_are_keys_or_attributes() -> None:
    board = Board([2, 2, 0], Rules(5, 4, 3))
    assert connect4.from_kaggle(KAGGLE, KAGGLE_RULES) == board
    assert connect4.from_kaggle(SimpleNamespace(**KAGGLE), SimpleNamespace(**KAGGLE_RULES)) == board
    arguments: Any = connect4.to_kaggle(board)
    assert arguments == (KAGGLE, KAGGLE_RULES)
    assert (arguments[0].mark, arguments[1].inarow) == (2, 3)


@pytest.mark.parametrize(
    ("convert", "arguments", "cause"),
    [
        (connect4.from_pettingzoo, [np.zeros((2, 6, 7))], "has the shape"),
        (connect4.from_pettingzoo, [np.ones((6, 7, 2))], "no cell may be in both"),
        (connect4.from_openspiel, [np.zeros((6, 7, 3))], "has the shape"),
        (connect4.from_openspiel, [np.zeros((3, 6, 7))], "must mark the empty cells"),
        (connect4.from_openspiel, [pyspiel.load_game("go").new_initial_state()], "not of connect"),
        (connect4.from_kaggle, [KAGGLE], "board for 7x6"),
        (connect4.from_kaggle, [KAGGLE | {"mark": 1}, KAGGLE_RULES], "2 is to move"),
        (connect4.from_kaggle, [[0] * 42], 'gives "board"'),
    ],
)
def test_another_form_is_refused_and_never_guessed(
    convert: Any, arguments: Any, cause: str
) -> None:
    with pytest.raises(ValueError, match=cause):
        convert(*arguments)
