from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import connect4
from connect4 import Board, Rules
from connect4.env import Connect4Env


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"opponent": "random", "first": False, "render_mode": "ansi"},
        {"opponent": "mcts:20", "rules": Rules(9, 7, 5), "render_mode": "rgb_array"},
        {"opponent": lambda board: np.full(7, 1 / 7)},
    ],
)
def test_it_passes_gymnasiums_checker(options: Any) -> None:
    check_env(gymnasium.make("connect4.env:Connect4-v0", **options).unwrapped)


def play(env: Connect4Env, seed: int, agent: Any) -> float:
    """Checks what the agent is shown at each step, and returns the last reward."""
    observation, info = env.reset(seed=seed)
    side = env.board.to_move
    while True:
        assert Board.from_array(observation, env.rules) == env.board
        assert list(np.flatnonzero(info["action_mask"])) == env.board.legal_moves
        observation, reward, is_over, is_cut_short, info = env.step(agent(env.board))
        assert (is_over, is_cut_short) == (env.board.is_over, False)
        if is_over:
            assert (observation == 1).sum() == len(env.board.moves[side::2])
            return reward
        assert reward == 0


def test_the_reward_is_the_result() -> None:
    perfect = connect4.Player("perfect")
    assert play(Connect4Env("level:4", first=True), 1, perfect) == 1
    assert play(Connect4Env("perfect", first=False), 1, connect4.Player("level:4", 1)) == -1
    assert play(Connect4Env("perfect", rules=Rules(4, 4)), 1, perfect) == 0


def test_games_vary_with_the_seed_and_only_with_it() -> None:
    def game(seed: int) -> tuple[int, ...]:
        env = Connect4Env("level:2")
        play(env, seed, lambda board: board.legal_moves[0])
        return tuple(env.board.moves)

    games = [game(seed) for seed in range(20)]
    assert games == [game(seed) for seed in range(20)]
    assert len(set(games)) > 10
    env = Connect4Env()
    assert {env.reset(seed=seed)[0].sum() for seed in range(20)} == {0, -1}


def test_a_move_in_a_full_column_loses_and_ends_the_episode() -> None:
    env = Connect4Env(lambda board: 0, first=True)
    env.reset()
    for _ in range(3):
        env.step(0)
    assert env.action_masks().tolist() == [False] + [True] * 6
    with pytest.raises(ValueError, match="from 0 to 6"):
        env.step(7)
    _, reward, is_over, _, info = env.step(0)
    assert (reward, is_over, info["illegal_move"]) == (-1, True, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(1)


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_many_run_side_by_side(mode: str) -> None:
    connect4.solve("4453" * 3 + "1276")
    envs = gymnasium.make_vec("connect4.env:Connect4-v0", 2, mode, opponent="level:10")
    _, info = envs.reset(seed=1)
    rewards: list[float] = []
    for _ in range(25):
        _, reward, _, _, info = envs.step(info["action_mask"].argmax(axis=1))
        rewards += list(reward)
    envs.close()
    assert set(rewards) == {0, -1}
