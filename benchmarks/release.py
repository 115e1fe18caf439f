"""This checkout beside the released commit: two processes, which take turns and are measured alike."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from benchmarks import contender
from rules.registry import RULESETS

RELEASE = "2942940"
_ROOT = Path(__file__).parent.parent
_TURNS, _WARMING_UP = 200, 10
_CROWD_TURNS = 6
_AT_ONE_TABLE = {
    "A turn by taps": contender.turn_by_taps,
    "A typed shot, with a board": contender.shot_with_board,
    "A typed shot with no board, until its card is sent": contender.shot_until_card,
}


class Comparison(NamedTuple):
    name: str
    released: float
    now: float


@contextmanager
def _contender(checkout: Path, database: Path) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        [sys.executable, "-m", contender.__name__, database],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        yield process


def _check_out_release(folder: Path) -> Path:
    """With today's benchmarks in place of its own."""
    checkout = folder / RELEASE
    checkout.mkdir()
    archive = subprocess.run(["git", "archive", RELEASE], cwd=_ROOT, check=True, capture_output=True)
    subprocess.run(["tar", "-x"], cwd=checkout, input=archive.stdout, check=True)
    shutil.copytree(_ROOT / "benchmarks", checkout / "benchmarks", dirs_exist_ok=True)
    return checkout


def _ask(process: subprocess.Popen[str], measure: str) -> float:
    print(measure, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def _means(pair: list[subprocess.Popen[str]], measure: str, turns: int, warming_up: int) -> list[float]:
    """Not medians, which would leave out the turns on which a map is drawn."""
    figures = [[_ask(process, measure) for process in pair] for _ in range(warming_up + turns)]
    return [mean(each) for each in zip(*figures[warming_up:], strict=True)]


def compare(folder: Path) -> Iterator[Comparison]:
    folder = folder.resolve()
    with (
        _contender(_check_out_release(folder), folder / "released.db") as released,
        _contender(_ROOT, folder / "now.db") as now,
    ):
        for name, measure in _AT_ONE_TABLE.items():
            for ruleset in RULESETS:
                means = _means([released, now], f"{measure.__name__} {ruleset}", _TURNS, _WARMING_UP)
                yield Comparison(f"{name}, in `{ruleset}`: ms", *means)
        means = _means([released, now], f"{contender.shots_a_second.__name__} mastery", _CROWD_TURNS, 1)
        yield Comparison(f"Typed shots a second, with {contender.CAMPAIGNS} campaigns at once", *means)
