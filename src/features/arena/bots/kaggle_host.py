"""Loads the ConnectX agent in argv[1], and answers each line `CELLS MARK` with `action COLUMN`."""

from __future__ import annotations

import os
import sys

# The working folder leaves the import path first, or a student's random.py would replace Python's.
sys.path[:] = [folder for folder in sys.path if folder]

import contextlib  # noqa: E402
import random  # noqa: E402
import time  # noqa: E402
from pathlib import Path  # noqa: E402
from typing import Any  # noqa: E402


class Record(dict):  # type: ignore[type-arg]
    """Answers to both .name and ["name"], and so do its copies."""

    def __init__(self, *others: Any, **members: Any) -> None:
        super().__init__(*others, **members)
        self.__dict__ = self

    def __reduce__(self) -> Any:
        return Record, (dict(self),)


class Seconds(float):
    """Part of a second, which signal.alarm() accepts as it does Kaggle's whole numbers."""

    def __index__(self) -> int:
        return int(self) + 1


def setting(name: str) -> int:
    return int(os.environ["CONNECT4_" + name])


def uses_numpy(file: Path) -> bool:
    return os.access(file, os.R_OK) and file.is_file() and b"numpy" in file.read_bytes()


def load(path: str) -> Any:
    """The last callable that the file binds."""
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        sys.exit(f"cannot read {path}: {error.strerror}")
    random.seed(setting("SEED"))
    # On Kaggle numpy is loaded already, so importing it takes an agent no thinking time.
    folder = Path(path).resolve().parent
    if b"numpy" in source or any(map(uses_numpy, [*folder.glob("*.py"), *folder.glob("*/*.py")])):
        with contextlib.suppress(ImportError):
            __import__("numpy.random").random.seed(setting("SEED"))
    sys.path += [str(folder), os.getcwd()]
    names: dict[str, Any] = {}
    exec(compile(source, path, "exec", dont_inherit=True), names)
    agents = [value for value in names.values() if callable(value)]
    if not agents:
        sys.exit(f"{path} defines no function")
    return agents[-1]


def answer(action: Any) -> str:
    if action is None:
        print("The agent returned None, which Kaggle takes as column 0.", file=sys.stderr)
        return "action 0"
    if isinstance(action, int) and not isinstance(action, bool):
        return f"action {int(action)}"
    value = " ".join(ascii(action)[:40].split())
    return f"it returned {value}, of type {type(action).__name__}, where Kaggle needs a plain int,"


def main(path: str) -> None:
    # Whatever the agent prints or reads must not mix with our lines.
    questions = os.fdopen(os.dup(0))
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    agent = load(path)

    # Kaggle gives 2 s a move and a bank of 60 s. An agent is never told more than it has here.
    seconds = setting("MOVETIME") / 1000 or 62
    each_move = min(2, int(seconds)) or Seconds(seconds)
    bank = min(60, seconds - each_move)
    for line in questions:
        cells, mark = line.split()
        observation = Record(
            remainingOverageTime=bank,
            step=len(cells) - cells.count("0"),
            board=[int(cell) for cell in cells],
            mark=int(mark),
        )
        configuration = Record(
            episodeSteps=1000,
            actTimeout=each_move,
            runTimeout=1200,
            columns=setting("COLUMNS"),
            rows=setting("ROWS"),
            inarow=setting("CONNECT"),
            agentTimeout=60,
            timeout=each_move,
            __raw_path__=path,
        )
        wanted = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2
        start = time.monotonic()
        action = agent(*[observation, configuration][:wanted])
        bank = max(0, bank - max(0, time.monotonic() - start - each_move))
        print(answer(action), file=answers, flush=True)


try:
    main(sys.argv.pop())
except Exception as error:
    import traceback

    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals is globals():  # ours would only confuse
        frames = frames.tb_next
    traceback.print_exception(type(error), error, frames)
    sys.exit(1)
