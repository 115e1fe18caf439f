"""This checkout beside an earlier commit: two processes, which take turns."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

RELEASE = "33adcf4"
_ROOT = Path(__file__).parent.parent
_MEASURES = (
    ("/shoot in mastery, ms", "mastery", 15),
    ("/shoot in bands, ms", "bands", 15),
    ("Shots a second, 200 campaigns at once", "rate", 5),
    ("/log format:json of 100,000 entries, s", "log", 3),
)


class Comparison(NamedTuple):
    name: str
    earlier: float
    now: float
    ratio: float
    """The median of each turn's ratio."""


@contextmanager
def _contender(checkout: Path, database: Path) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        [sys.executable, "-P", _ROOT / "benchmarks" / "contender.py", database],
        cwd=checkout,
        env=os.environ | {"PYTHONPATH": str(checkout)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        yield process


def _ask(contender: subprocess.Popen[str], measure: str) -> float:
    print(measure, file=contender.stdin, flush=True)
    return float(contender.stdout.readline())


def compare(folder: Path) -> Iterator[Comparison]:
    folder = folder.resolve()
    checkout = folder / RELEASE
    checkout.mkdir()
    archive = subprocess.run(["git", "archive", RELEASE], cwd=_ROOT, check=True, capture_output=True)
    subprocess.run(["tar", "-x"], cwd=checkout, input=archive.stdout, check=True)
    with _contender(checkout, folder / "earlier.db") as earlier, _contender(_ROOT, folder / "now.db") as now:
        for name, measure, turns in _MEASURES:
            # The first turn only warms up.
            _, *pairs = [(_ask(earlier, measure), _ask(now, measure)) for _ in range(turns + 1)]
            medians = map(median, zip(*pairs, strict=True))
            yield Comparison(name, *medians, median(ours / theirs for theirs, ours in pairs))
