"""A Gymnasium environment: gymnasium.make("connect4.env:Connect4-v0", opponent="level:3")."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._core import Board, Rules
from ._pictures import pixels
from ._player import Player, Policy, ask

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("connect4.env needs Gymnasium: pip install gymnasium") from error

__all__ = ["Connect4Env"]

Observation = NDArray[np.int8]


class Connect4Env(gymnasium.Env[Observation, int | np.integer[Any]]):
    """One game in each episode, against a built-in player's name or any policy.

    The agent moves `first`, or second if that is False, and with None each episode tosses a coin.
    An observation is the board, top row first, with 1 for the agent and -1 for its opponent.
    info["action_mask"] and action_masks() say which columns are open.

    The reward is 1 for a win and -1 for a loss, and otherwise 0. A move in a full column loses,
    and sets info["illegal_move"].
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 2}

    def __init__(
        self,
        opponent: Policy | str = "level:3",
        first: bool | None = None,
        rules: Rules | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi", "rgb_array"):
            raise ValueError(f'render_mode must be "ansi" or "rgb_array", not {render_mode!r}')
        self.opponent = opponent
        self.first = first
        self.rules = rules or Rules()
        self.render_mode = render_mode
        self.action_space = gymnasium.spaces.Discrete(self.rules.columns)
        shape = (self.rules.rows, self.rules.columns)
        self.observation_space = gymnasium.spaces.Box(-1, 1, shape, np.int8)
        self._policy = self._seeded_opponent(0)
        self._board = Board(rules=self.rules)
        self._side = 0
        self._is_playing = False

    @property
    def board(self) -> Board:
        """A copy of the game so far."""
        return self._board.copy()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each column is open. sb3-contrib's MaskablePPO looks for this name."""
        is_open: NDArray[np.bool_] = self._board.to_array()[0] == 0
        return is_open

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._policy = self._seeded_opponent(int(self.np_random.integers(2**63)))
        self._side = int(self.np_random.integers(2) if self.first is None else not self.first)
        self._board = Board(rules=self.rules)
        if self._side == 1:
            self._play_opponent()
        self._is_playing = True
        return self._observation(), self._info(illegal_move=False)

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_playing:
            raise gymnasium.error.ResetNeeded("no game is in progress: call reset() first")
        column = operator.index(action)
        if not 0 <= column < self.rules.columns:
            raise ValueError(f"an action must be from 0 to {self.rules.columns - 1}, not {column}")
        self._is_playing = False
        if column not in self._board.legal_moves:
            return self._observation(), -1.0, True, False, self._info(illegal_move=True)

        self._board.play(column)
        if not self._board.is_over:
            self._play_opponent()
        self._is_playing = not self._board.is_over
        reward = {None: 0.0, self._side: 1.0}.get(self._board.winner, -1.0)
        info = self._info(illegal_move=False)
        return self._observation(), reward, self._board.is_over, False, info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return str(self._board) if self.render_mode == "ansi" else pixels(self._board)

    def _seeded_opponent(self, seed: int) -> Policy:
        return Player(self.opponent, seed) if isinstance(self.opponent, str) else self.opponent

    def _play_opponent(self) -> None:
        answer = ask(self._policy, self._board)
        if answer.column is None:
            raise ValueError(f"the opponent chose no legal move in {self._board!r}")
        if answer.probabilities is None:
            self._board.play(answer.column)
        else:
            self._board.play(self.np_random.choice(self.rules.columns, p=answer.probabilities))

    def _observation(self) -> Observation:
        cells = self._board.to_array()
        return cells if self._board.to_move == self._side else -cells

    def _info(self, illegal_move: bool) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8), "illegal_move": illegal_move}


gymnasium.register("Connect4-v0", entry_point="connect4.env:Connect4Env")
