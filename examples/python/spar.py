"""Plays an agent against three opponents in the Gymnasium environment."""

from collections import Counter
from typing import Any

import gymnasium

GAMES = 20


def agent(observation: Any, action_mask: Any) -> int:
    """Your agent goes here. This one fills the board from the centre."""
    return next(column for column in (3, 2, 4, 1, 5, 0, 6) if action_mask[column])


for opponent in ("random", "level:1", "level:4"):
    env = gymnasium.make("connect4.env:Connect4-v0", opponent=opponent)
    rewards: Counter[float] = Counter()
    for game in range(GAMES):
        observation, info = env.reset(seed=game)
        is_over = False
        while not is_over:
            action = agent(observation, info["action_mask"])
            observation, reward, is_over, _, info = env.step(action)
        rewards[float(reward)] += 1
    print(f"{opponent}: won {rewards[1]}, drew {rewards[0]}, lost {rewards[-1]}")
