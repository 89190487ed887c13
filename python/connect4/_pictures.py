"""A board as text or as a picture. The labels are the indices that play() takes."""

import numpy as np
from numpy.typing import NDArray

from ._core import Board

CELL = 40
RADIUS = 16
FRAME = (37, 99, 200)
# For an empty cell, and then each player's discs.
COLOURS = np.array([(255, 255, 255), (220, 50, 47), (25, 25, 25)], dtype=np.uint8)


def _owners(board: Board) -> NDArray[np.int8]:
    """0 for an empty cell, 1 for the first player's disc, and 2 for the second's."""
    cells = board.to_array()
    first = -1 if board.to_move else 1
    return np.select([cells == first, cells == -first], [1, 2]).astype(np.int8)


def text(board: Board) -> str:
    labels = [str(column) for column in range(board.rules.columns)]
    rows = [[".RB"[owner] for owner in row] for row in _owners(board)] + [labels]
    return "\n".join(" ".join(cell.rjust(len(labels[-1])) for cell in row) for row in rows)


def svg(board: Board) -> str:
    width, height = board.rules.columns * CELL, board.rules.rows * CELL
    parts = [f'<rect width="{width}" height="{height}" rx="8" fill="rgb{FRAME}"/>']
    for row, colours in enumerate(COLOURS[_owners(board)].tolist()):
        for column, colour in enumerate(colours):
            centre = f'cx="{(column + 0.5) * CELL}" cy="{(row + 0.5) * CELL}"'
            parts.append(f'<circle {centre} r="{RADIUS}" fill="rgb{tuple(colour)}"/>')
    for column in range(board.rules.columns):
        place = f'x="{(column + 0.5) * CELL}" y="{height + 16}" text-anchor="middle"'
        parts.append(f'<text {place} fill="gray">{column}</text>')
    size = f'width="{width}" height="{height + CELL // 2}"'
    font = 'font-family="sans-serif" font-size="14"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>{"".join(parts)}</svg>'


def pixels(board: Board) -> NDArray[np.uint8]:
    """Shape (height, width, 3)."""
    offsets = np.arange(CELL) - (CELL - 1) / 2
    outside_disc = np.hypot(offsets[:, None], offsets) > RADIUS
    picture: NDArray[np.uint8] = COLOURS[_owners(board)].repeat(CELL, axis=0).repeat(CELL, axis=1)
    picture[np.tile(outside_disc, (board.rules.rows, board.rules.columns))] = FRAME
    return picture
