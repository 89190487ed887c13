"""Labels 1,000 positions, and loads them with pandas and with numpy."""

# mypy: disable-error-code="import"
import subprocess

import numpy as np
import pandas as pd

subprocess.run(
    "connect4 positions --count 1000 --discs 8-36 | connect4 solve --csv > labels.csv",
    shell=True,
    check=True,
)

table = pd.read_csv("labels.csv", dtype={"position": str})
print(f"{len(table)} positions, of which {(table['score'] > 0).sum()} are won")

numbers = np.loadtxt("labels.csv", delimiter=",", skiprows=1, usecols=range(1, 51))
boards = numbers[:, :42].reshape(-1, 6, 7)  # boards[i, 0] is the top row
best = numbers[:, 43:] == numbers[:, 42:43]  # true for each column that is a best move
print(f"boards {boards.shape}, best moves {best.shape}")
