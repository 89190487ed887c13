import pickle
from typing import Any

import naive
import numpy as np
import pytest

import connect4
from connect4 import Board, Player, Rules

SMALL = Rules(5, 4)
BOARDS = list(naive.random_positions(10, SMALL, discs=13))
SCORES = np.array([naive.scores_of(board) for board in BOARDS])
SCORE = np.nanmax(SCORES, axis=1, keepdims=True)


def test_marks_agree_with_a_naive_search() -> None:
    weights = np.array([0.1, 0.15, 0.4, 0.3, 0.05])
    report = connect4.grade(lambda board: (weights, 0.6), positions=BOARDS)

    chances = weights * ~np.isnan(SCORES)
    chances /= chances.sum(axis=1, keepdims=True)
    likeliest = np.eye(5)[chances.argmax(axis=1)]
    best, kept = np.equal(SCORES, SCORE), np.sign(SCORES) == np.sign(SCORE)
    assert report.sampled and report.value
    for marks, played in [(report.policy["all"], likeliest), (report.sampled["all"], chances)]:
        assert marks.positions == len(BOARDS)
        assert marks.best == pytest.approx((played * best).sum(axis=1).mean())
        assert marks.kept_result == pytest.approx((played * kept).sum(axis=1).mean())
    assert report.value["all"].right == pytest.approx(np.mean(SCORE > 0))
    assert report.value["all"].squared_error == pytest.approx(np.mean((np.sign(SCORE) - 0.6) ** 2))
    assert report.sampled["middle"].positions == sum(board.discs < 14 for board in BOARDS)

    assert len(report.worst) == 3
    for mistake in report.worst:
        scores = naive.scores_of(mistake.board)
        assert mistake.score == scores[mistake.column] < scores[mistake.best_column]
        assert mistake.best_score == np.nanmax(scores)


def test_the_solver_gets_full_marks_in_each_phase() -> None:
    def perfect(board: Board) -> tuple[np.intp, int]:
        return np.nanargmax(connect4.scores(board)), np.sign(connect4.solve(board))

    report = connect4.grade(perfect, count=30)
    assert report.policy["opening"] == report.policy["ending"] == connect4.Marks(10, 1, 1)
    assert report.value and report.value["all"] == connect4.ValueMarks(30, 1, 0)
    assert 10 in report.nearest_levels
    assert (report.worst, report.sampled) == ([], None)
    assert str(report).splitlines()[2].split() == ["this", "policy"] + ["100%"] * 8


def test_a_level_and_even_chances_get_the_marks_of_their_own_rows() -> None:
    report = connect4.grade("level:3", count=30)
    assert report.policy == report.levels[3]
    report = connect4.grade(lambda board: np.full((1, 7), 1 / 7), count=30)
    assert report.sampled
    assert report.sampled["middle"].best == pytest.approx(report.levels[0]["middle"].best)


def test_an_illegal_move_is_wrong() -> None:
    full = sum(0 not in board.legal_moves for board in BOARDS)
    assert full > 0
    assert connect4.grade(lambda board: 0, positions=BOARDS).illegal == full
    assert connect4.grade(lambda board: [1, 0, 0, 0, 0], positions=BOARDS).illegal == full
    report = connect4.grade(lambda board: 5, positions=BOARDS)
    assert (report.policy["all"].kept_result, report.nearest_levels) == (0, [])


def test_a_policy_may_play_on_its_board() -> None:
    def meddler(board: Board) -> int:
        board.play(board.legal_moves[0])
        return board.moves[-1]

    expected = connect4.grade(lambda board: board.legal_moves[0], count=30)
    assert connect4.grade(meddler, count=30) == expected


def test_what_cannot_be_solved_is_left_out_and_counted() -> None:
    with pytest.raises(TimeoutError):
        connect4.grade("random", Rules(12, 9), positions=["a"], timeout=0.01)
    late = next(naive.random_positions(500, Rules(12, 9, 6), discs=104))
    report = connect4.grade("random", positions=[Board("a", late.rules), late], timeout=0.5)
    assert (report.unsolved, report.policy["all"].positions) == (1, 1)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (None, "a column as an int"),
        (3.0, "a column as an int"),
        ([0.25] * 4, "5 probabilities"),
        ([2, -1, 0, 0, 0], "softmax"),
        ([1, 2, 3, 4, 5], "add up to 1"),
        ([np.nan] * 5, "add up to 1"),
        ((0, 7), "from -1"),
    ],
)
def test_an_answer_in_no_known_form_is_an_error(reply: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=f"in Board.* the policy returned .*{cause}"):
        connect4.grade(lambda board: reply, positions=BOARDS)


@pytest.mark.parametrize("name", ["level:2", "minimax:1", "mcts:200", "perfect@500ms"])
def test_each_player_takes_a_win(name: str) -> None:
    assert pickle.loads(pickle.dumps(Player(name)))(Board("717172")) == 6


def test_a_seed_fixes_a_players_moves() -> None:
    def moves(player: Player) -> list[int]:
        return [player(board) for board in naive.random_positions(1)]

    assert moves(Player("random", 5)) == moves(Player("random:5")) != moves(Player("random", 6))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("human", "not a player"), ("exec:bot", "not a player"), ("level:11", "from 1 to 10")],
)
def test_a_bad_name_is_refused(name: str, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        Player(name)
