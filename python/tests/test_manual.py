"""The manual's page and the examples, as a user would run them."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def output_of(example: str, *arguments: str) -> str:
    command = [sys.executable, "-W", "error", str(ROOT / "examples/python" / example), *arguments]
    return subprocess.check_output(command, text=True)


def test_the_page_shows_what_really_happens() -> None:
    page = (ROOT / "docs/python.md").read_text().replace("```", "")
    session = doctest.DocTestParser().get_doctest(page, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session)
    assert attempted > 10
    assert failed == 0


def test_a_short_training_beats_random_play() -> None:
    report = output_of("train.py", "--positions", "1500", "--epochs", "10")
    best = dict(re.findall(r"^(this policy|random play) .* (\d+)% +\d+%$", report, re.MULTILINE))
    assert int(best["this policy"]) > int(best["random play"]) + 20


def test_the_sparring_agent_beats_random_play_and_loses_to_level_4() -> None:
    results = re.findall(r"won (\d+), drew \d+, lost (\d+)", output_of("spar.py"))
    assert [int(won) > int(lost) for won, lost in results[::2]] == [True, False]
