"""Plays the open column that is nearest to the centre."""

import os
import sys

columns = int(os.environ["CONNECT4_COLUMNS"])
rows = int(os.environ["CONNECT4_ROWS"])
for line in sys.stdin:
    moves = line.strip()  # such as "start" or "4453"
    free = [c for c in range(1, columns + 1) if moves.count(str(c)) < rows]
    print(min(free, key=lambda c: abs(2 * c - columns - 1)), flush=True)
