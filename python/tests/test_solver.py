import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any

import naive
import numpy as np
import pytest
from numpy.testing import assert_array_equal

import connect4
from connect4 import Board, Rules

# No search of its opening will ever end.
HUGE = Rules(12, 9)
LATE = list(naive.random_positions(12, discs=22))


@pytest.mark.parametrize(
    ("rules", "games", "discs"),
    [(Rules(), 40, 35), (Rules(4, 4, 3), 15, 8), (Rules(5, 4, 4, diagonals=False), 10, 13)],
    ids=str,
)
def test_every_form_gets_the_scores_of_a_naive_search(rules: Rules, games: int, discs: int) -> None:
    boards = list(naive.random_positions(games, rules, discs))
    assert len(boards) > 20
    expected = np.array([naive.scores_of(board) for board in boards])
    strings = ["".join(str(column + 1) for column in board.moves) for board in boards]
    batches: list[Any] = [boards, strings, np.array(strings), np.array(boards)]
    for batch in batches:
        assert_array_equal(connect4.scores(batch, rules), expected)
        assert_array_equal(connect4.solve(batch, rules), np.nanmax(expected, axis=1))
        assert_array_equal([connect4.scores(one, rules) for one in batch], expected)
        assert [connect4.solve(one, rules) for one in batch] == list(np.nanmax(expected, axis=1))


def test_the_empty_board_has_its_published_scores() -> None:
    assert connect4.solve("") == connect4.solve(np.zeros((6, 7))) == 1
    assert connect4.scores("start").tolist() == [-2, -1, 0, 1, 0, -1, -2]


def test_the_shape_gives_the_size() -> None:
    board = Board("1234412", Rules(5, 4))
    assert_array_equal(connect4.scores(board.to_array()), connect4.scores(board))


@pytest.mark.parametrize("dtype", ["i1", "i2", "i4", "i8", "f2", "f4", "f8", ">i4"])
def test_any_type_and_layout_of_array_will_do(dtype: str) -> None:
    expected = connect4.scores(LATE)
    cells = np.array([board.to_array() for board in LATE]).astype(dtype)
    assert_array_equal(connect4.scores(np.asfortranarray(cells)), expected)
    assert_array_equal(connect4.scores(cells[::-2, :, ::-1]), expected[::-2, ::-1])
    assert_array_equal(connect4.scores(cells.tolist()), expected)
    assert_array_equal(connect4.scores(list(cells)), expected)


def test_an_empty_batch_keeps_its_shape() -> None:
    assert connect4.solve([]).shape == (0,)
    assert connect4.scores(np.zeros((0, 4, 5))).shape == (0, 5)


def drawn(*bottom_rows: str) -> Any:
    rows = ["." * 7] * (6 - len(bottom_rows)) + list(bottom_rows)
    return [[{".": 0, "x": 1, "o": -1, "2": 2, "h": 0.5}[cell] for cell in row] for row in rows]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (drawn("x......", ".o....."), "a disc is floating"),
        (drawn("x......"), "1 cells of 1 and 0 of -1"),
        (drawn("oo....."), "0 cells of 1 and 2 of -1"),
        (drawn("x2....."), r"cell \[5, 1\] must be"),
        (drawn("h......"), r"cell \[5, 0\] must be"),
        (np.full((6, 7), np.nan), r"cell \[0, 0\] must be"),
        (drawn("xxx....", "oooo..."), "the game is over"),
        (drawn("ooo....", "xxxx..o"), "play went on after"),
    ],
)
def test_a_bad_board_is_named_by_its_index(cells: Any, cause: str) -> None:
    batch = np.zeros((30, 6, 7))
    batch[17] = batch[25] = cells
    for function in (connect4.solve, connect4.scores):
        with pytest.raises(ValueError, match=f"^board 17: .*{cause}"):
            function(batch)
        with pytest.raises(ValueError, match=cause):
            function(cells)


@pytest.mark.parametrize(
    ("position", "options", "error", "cause"),
    [
        (["4", "4444444"], {}, ValueError, "board 1: move 7: column 4 is full"),
        ("12121212", {}, ValueError, "move 8: the game is over"),
        (Board("1212121"), {}, ValueError, "Red has won"),
        ([Board(), Board(rules=HUGE)], {}, ValueError, "board 1: its rules are 12x9"),
        (["4", 4], {}, TypeError, "board 1: .* not int"),
        (4453, {}, TypeError, "this int is not"),
        (None, {}, TypeError, "this NoneType is not"),
        (np.zeros(42), {}, ValueError, "1-dimensional"),
        (np.zeros((6, 7, 2)), {}, ValueError, "7 rows and 2 columns"),
        (np.zeros((7, 6)), {"rules": Rules()}, ValueError, "the rules are 7x6"),
        ("4", {"threads": 0}, ValueError, "threads must be"),
        ("4", {"timeout": 0}, ValueError, "timeout must be"),
        (Board(rules=HUGE), {"timeout": 0.01}, TimeoutError, "not solved"),
        (["ababab", "a"], {"rules": HUGE, "timeout": 0.01}, TimeoutError, "board 1"),
    ],
)
def test_errors_name_the_cause(position: Any, options: Any, error: Any, cause: str) -> None:
    with pytest.raises(error, match=cause):
        connect4.solve(position, **options)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: connect4.solve("", HUGE),
        lambda: connect4.scores("", HUGE, threads=2),
        lambda: connect4.solve(["ababab", "a", "b"], HUGE),
        lambda: connect4.positions(10**8),
        lambda: connect4.grade("random", count=10**5),
        lambda: connect4.Player("perfect@0ms")(Board(rules=HUGE)),
    ],
)
def test_long_work_lets_other_threads_run_and_stops_at_ctrl_c(endless: Any) -> None:
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        # The timer cannot fire unless the GIL is released.
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        endless()
    signal.signal(signal.SIGINT, previous)
    assert connect4.solve("4453") == -2


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_threads_and_forked_workers_get_the_same_scores() -> None:
    expected = connect4.solve(LATE).tolist()
    with ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as processes:
        assert list(processes.map(connect4.solve, LATE)) == expected
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(connect4.solve, LATE)) == expected


def test_python_exits_cleanly_while_daemon_threads_search() -> None:
    script = """
import connect4, threading, time
def again_and_again():
    while True:
        connect4.solve("445344534453127612")
threading.Thread(target=again_and_again, daemon=True).start()
time.sleep(0.1)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_labelled_positions_are_distinct_and_right() -> None:
    rules = Rules(5, 4)
    data = connect4.positions(60, rules, discs=(13, 16), seed=3)
    boards = [Board(moves, rules) for moves in data.moves]
    assert {board.discs for board in boards} == {13, 14, 15, 16}
    assert len({min(cells.tobytes(), cells[:, ::-1].tobytes()) for cells in data.boards}) == 60
    assert_array_equal(data.boards, [board.to_array() for board in boards])
    assert_array_equal(data.scores, [naive.scores_of(board) for board in boards])
    assert_array_equal(data.score, connect4.solve(boards))
    assert_array_equal(data.best, data.scores == np.nanmax(data.scores, axis=1, keepdims=True))

    fewer = connect4.positions(20, rules, discs=(13, 16), seed=3, threads=1)
    assert fewer.moves == data[:20].moves
    assert_array_equal(fewer.scores, data[:20].scores)
    assert fewer.moves != connect4.positions(20, rules, discs=(13, 16), seed=4).moves


def test_wins_in_one_are_drawn_only_if_allowed() -> None:
    assert max(connect4.positions(100, discs=30).score) < 6
    assert max(connect4.positions(100, discs=30, wins_in_one=True).score) == 6


def test_too_few_positions_give_a_warning_and_a_bad_range_an_error() -> None:
    with pytest.warns(UserWarning, match="found only 4 of 10"):
        assert len(connect4.positions(10, discs=1)) == 4
    with pytest.raises(ValueError, match="the end of discs must be from 9 to 42"):
        connect4.positions(10, discs=(9, 4))
