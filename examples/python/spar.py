"""Plays 20 games against one process, whose play varies."""

import subprocess

COMMAND = ["connect4", "move", "--player", "level:4", "--vary", "--seed", "1"]


def agent(moves: str) -> str:
    """Your agent goes here. This one fills the board from the centre."""
    return next(column for column in "4352617" if moves.count(column) < 6)


def last_move_won(moves: str) -> bool:
    squares = [(int(column), moves[:i].count(column)) for i, column in enumerate(moves)]
    own = set(squares[::-2])
    return any(
        all((x + i * right, y + i * up) in own for i in range(4))
        for x, y in own
        for right, up in [(1, 0), (0, 1), (1, 1), (1, -1)]
    )


with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as rival:
    assert rival.stdin and rival.stdout
    games = set()
    for game in range(20):
        moves = ""
        while len(moves) < 42 and not last_move_won(moves):
            if len(moves) % 2 == game % 2:
                moves += agent(moves)
            else:
                print(moves or "start", file=rival.stdin, flush=True)
                moves += rival.stdout.readline().split()[1]  # from "POSITION COLUMN"
        games.add(moves)
print(f"{len(games)} different games")
