"""Loads the ConnectX agent in argv[1], and answers each line `CELLS MARK` with `action COLUMN`."""

import os
import sys

# The working folder leaves the import path first, or a student's random.py would replace Python's.
sys.path[:] = [folder for folder in sys.path if folder]

import numbers  # noqa: E402
import random  # noqa: E402
from collections.abc import Callable  # noqa: E402
from typing import Any  # noqa: E402


class Record(dict[str, Any]):
    """Answers to both .name and ["name"]."""

    def __init__(self, **members: Any) -> None:
        super().__init__(members)
        self.__dict__ = self


def setting(name: str) -> int:
    return int(os.environ["CONNECT4_" + name])


def load(path: str) -> Callable[..., Any]:
    """The last callable that the file binds."""
    try:
        with open(path, "rb") as file:
            source = file.read()
    except OSError as error:
        sys.exit(f"cannot read {path}: {error.strerror}")
    sys.path.append(os.path.dirname(os.path.abspath(path)))
    names: dict[str, Any] = {}
    exec(compile(source, path, "exec"), names)
    agents: list[Callable[..., Any]] = [value for value in names.values() if callable(value)]
    if not agents:
        sys.exit(f"{path} defines no function")
    return agents[-1]


def main(path: str) -> None:
    # Whatever the agent prints or reads must not mix with our lines.
    questions = os.fdopen(os.dup(0))
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    random.seed(setting("SEED"))
    agent = load(path)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(setting("SEED"))

    # Kaggle gives 2 s a move and a bank of 60 s. An agent is never told more than it has here.
    seconds = setting("MOVETIME") / 1000 or 62
    each_move = min(2, seconds)
    for line in questions:
        cells, mark = line.split()
        observation = Record(
            board=[int(cell) for cell in cells],
            mark=int(mark),
            step=len(cells) - cells.count("0"),
            remainingOverageTime=min(60, seconds - each_move),
        )
        configuration = Record(
            columns=setting("COLUMNS"),
            rows=setting("ROWS"),
            inarow=setting("CONNECT"),
            actTimeout=each_move,
            timeout=each_move,
            agentTimeout=60,
            runTimeout=1200,
            episodeSteps=1000,
            __raw_path__=path,
        )
        wanted = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2
        action = agent(*[observation, configuration][:wanted])
        whole = isinstance(action, numbers.Real) and float(action).is_integer()
        print("action", int(action) if whole else ascii(action)[:40], file=answers, flush=True)


try:
    main(os.path.expanduser(sys.argv.pop()))
except Exception as error:
    import traceback

    # Only the end is shown, so our own frames are left out.
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename != "<string>":
            print(f"{os.path.basename(frame.filename)}, line {frame.lineno}", file=sys.stderr)
    sys.exit("".join(traceback.format_exception_only(type(error), error)))
