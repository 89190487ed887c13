"""A Kaggle agent that plays the open column nearest to the centre."""

from typing import Any


def agent(observation: Any, configuration: Any) -> int:
    columns = range(configuration.columns)
    free = [column for column in columns if observation.board[column] == 0]
    return min(free, key=lambda column: abs(2 * column - len(columns) + 1))
