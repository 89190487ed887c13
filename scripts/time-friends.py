#!/usr/bin/env python3
"""Times a move from one friend's key to the other's screen, and the CPU of a waiting game.

    scripts/time-friends.py [BINARY [FOLDER_FOR_STATE]]

Linux only. Each move is synced to the disk that holds the folder.
"""

import os
import pty
import re
import select
import signal
import statistics
import sys
import tempfile
import time
from pathlib import Path

BINARY = sys.argv[1] if len(sys.argv) > 1 else "build/connect4"
MOVES = "121212343434565656212121434343"
GAMES = 4
IDLE_SECONDS = 10


class Terminal:
    def __init__(self, state, arguments):
        self.pid, self.fd = pty.fork()
        if self.pid == 0:
            os.environ.update(XDG_STATE_HOME=state, TERM="xterm-256color", LC_ALL="C.UTF-8")
            os.execv(BINARY, [BINARY, *arguments])

    def read(self, seconds):
        return os.read(self.fd, 65536) if select.select([self.fd], [], [], seconds)[0] else b""

    def wait_for(self, pattern):
        shown = b""
        while not (found := re.search(pattern, shown)):
            shown += self.read(10) or sys.exit(f"never saw {pattern}")
        return found

    def cpu_ms(self):
        return int(Path(f"/proc/{self.pid}/schedstat").read_text().split()[0]) / 1e6


def play(state, view, idles):
    host = Terminal(state + "/host", ["host", "--port", "0", *view])
    line = host.wait_for(rb"join (127\.0\.0\.1:\d+) ([\w-]{23})")
    both = [host, Terminal(state + "/guest", ["join", *map(bytes.decode, line.groups()), *view])]
    for terminal in both:
        terminal.wait_for(b"to move")
    delays = []
    for number, column in enumerate(MOVES):
        for terminal in both:
            while terminal.read(0.05):
                pass
        start = time.perf_counter()
        os.write(both[number % 2].fd, (column + "\n" * ("--plain" in view)).encode())
        both[1 - number % 2].wait_for(rb"\S")
        delays.append(1000 * (time.perf_counter() - start))
    time.sleep(1)
    before = [terminal.cpu_ms() for terminal in both]
    time.sleep(IDLE_SECONDS * idles)
    idle = max(terminal.cpu_ms() - used for terminal, used in zip(both, before))
    for terminal in both:
        os.kill(terminal.pid, signal.SIGKILL)
        os.waitpid(terminal.pid, 0)
    return delays, idle


for flag in ("--plain", "--no-animation"):
    times = []
    for game in range(1, GAMES + 1):
        with tempfile.TemporaryDirectory(dir=sys.argv[2] if len(sys.argv) > 2 else None) as folder:
            more, cpu = play(os.path.abspath(folder), [flag], game == GAMES)
            times += more
    print(
        f"{flag}: {len(times)} moves, median {statistics.median(times):.1f} ms,"
        f" worst {max(times):.1f} ms; {cpu:.1f} ms of CPU in {IDLE_SECONDS} s of waiting"
    )
