"""The child process: it reads a job from its input, and writes a line to its output for each fight."""

import gc
import os
import sys
import time
from random import Random

from data.forecast.job import read_job
from rules.actions.forecast.fight import fight_once
from rules.engine.stored import encode

_NICENESS = 10


def main() -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    setup, budget = read_job(sys.stdin.buffer.read())
    # The collector then skips all that was imported.
    gc.freeze()
    gc.set_threshold(10_000)
    rng, ends = Random(budget.seed), time.monotonic() + budget.seconds
    for _ in range(budget.fights):
        fought = fight_once(setup, rng, lambda: time.monotonic() >= ends)
        if fought is None:
            return
        sys.stdout.buffer.write(encode(fought) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
