"""Trains a small network on exact labels, with numpy alone, and grades it. It takes about a minute.

python3 train.py [--positions N] [--epochs N]
"""

import argparse
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

import connect4

Array = NDArray[Any]

ROWS, COLUMNS = 6, 7
BATCH = 256
HELD_OUT = 600
LEARNING_RATE = 0.004

CELLS = np.arange(ROWS * COLUMNS).reshape(ROWS, COLUMNS)
# The four cells of each of the 69 lines that can win.
LINES = np.array(
    [
        [CELLS[row + i * down, column + i * right] for i in range(4)]
        for row, column in np.ndindex(ROWS, COLUMNS)
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]
        if row + 3 * down < ROWS and 0 <= column + 3 * right < COLUMNS
    ]
)
IS_IN_LINE = np.eye(ROWS * COLUMNS, dtype=np.float32)[LINES].sum(axis=1)


def features(boards: Array) -> Array:
    """Each side's discs, and the empty cells in the lines where it alone has two or three.

    Those cells are given again where a disc would land in each column, and just above.
    """
    cells = boards.reshape(len(boards), -1)
    landing_rows = (boards == 0).sum(axis=1, keepdims=True) - 1
    rows = np.arange(ROWS)[:, None]
    parts = []
    for side in (1, -1):
        own, others = (cells == side) @ IS_IN_LINE.T, (cells == -side) @ IS_IN_LINE.T
        parts.append(cells == side)
        for discs in (2, 3):
            lines = (((own == discs) & (others == 0)) @ IS_IN_LINE) * (cells == 0)
            parts.append(lines)
            for above in (0, 1):
                parts.append((lines.reshape(boards.shape) * (rows == landing_rows - above)).sum(1))
    return np.concatenate(parts, axis=1, dtype=np.float32)


class Network:
    """Two hidden layers, and then a logit for each column and a value."""

    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        shapes = list(pairwise([inputs, 192, 96, COLUMNS + 1]))
        self.weights = [rng.normal(0, shape[0] ** -0.5, shape).astype("f") for shape in shapes]
        self.biases = [np.zeros(shape[1], "f") for shape in shapes]

    def forward(self, inputs: Array, is_open: Array) -> tuple[Array, Array, list[Array]]:
        """The probabilities, the values, and what went into each layer."""
        layers = [inputs]
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            layers.append(np.maximum(layers[-1] @ weights + biases, 0))
        outputs = layers[-1] @ self.weights[-1] + self.biases[-1]
        logits = np.where(is_open, outputs[:, :COLUMNS], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True), np.tanh(outputs[:, COLUMNS]), layers

    def gradients(self, inputs: Array, scores: Array) -> list[Array]:
        """Of the cross-entropy against the best moves, plus the value's against the result."""
        probabilities, values, layers = self.forward(inputs, ~np.isnan(scores))
        score = np.nanmax(scores, axis=1)
        best = (scores == score[:, None]).astype("f")
        targets = best / best.sum(axis=1, keepdims=True)
        error = np.column_stack([probabilities - targets, values - np.sign(score)]) / len(inputs)
        of_weights: list[Array] = []
        of_biases: list[Array] = []
        for weights, layer in zip(self.weights[::-1], layers[::-1], strict=True):
            of_weights.insert(0, layer.T @ error)
            of_biases.insert(0, error.sum(axis=0))
            error = (error @ weights.T) * (layer > 0)
        return of_weights + of_biases

    def __call__(self, board: connect4.Board) -> tuple[Array, float]:
        """This is the policy that is graded."""
        boards = board.to_array()[None]
        probabilities, values, _ = self.forward(features(boards), boards[:, 0] == 0)
        return probabilities[0], values[0]


def train(data: connect4.LabelledPositions, epochs: int) -> Network:
    """Adam with weight decay, and a rate that falls to 0."""
    rng = np.random.default_rng(0)
    # A mirror image has the same scores in the opposite order, which doubles the data.
    inputs = np.concatenate([features(data.boards), features(data.boards[:, :, ::-1])])
    scores = np.concatenate([data.scores, data.scores[:, ::-1]])
    network = Network(inputs.shape[1], rng)
    parameters = network.weights + network.biases
    means = [np.zeros_like(each) for each in parameters]
    squares = [np.zeros_like(each) for each in parameters]
    steps = epochs * len(inputs) // BATCH
    for step in range(1, steps + 1):
        batch = rng.integers(len(inputs), size=BATCH)
        rate = LEARNING_RATE * (1 - step / steps)
        for i, gradient in enumerate(network.gradients(inputs[batch], scores[batch])):
            means[i] += (gradient - means[i]) / min(step, 10)
            squares[i] += (gradient**2 - squares[i]) / min(step, 1000)
            parameters[i] -= rate * (means[i] / np.sqrt(squares[i] + 1e-12) + 0.2 * parameters[i])
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=50_000)
    parser.add_argument("--epochs", type=int, default=12)
    options = parser.parse_args()

    print(f"Labelling {options.positions} positions...", flush=True)
    data = connect4.positions(HELD_OUT + options.positions, discs=(4, 36), wins_in_one=True)
    print("Training...", flush=True)
    network = train(data[HELD_OUT:], options.epochs)
    print(f"Grading on {HELD_OUT} positions that it has not seen...", flush=True)
    print(connect4.grade(network, positions=data[:HELD_OUT]))


if __name__ == "__main__":
    main()
