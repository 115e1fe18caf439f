"""Making a card that may take a while, by the rule that actions go by."""

import asyncio
import math
from collections.abc import Callable
from typing import TypeVar

from data.campaigns import WORK_ON_THE_LOOP
from rules.engine.effort import TooMuchWork
from rules.model.game import Game

T = TypeVar("T")


async def make(game: Game, build: Callable[[], T]) -> T:
    """On the loop, unless it proves large: then it is begun again in a thread. It must change nothing."""
    game.effort.left = WORK_ON_THE_LOOP
    try:
        game.count_the_ground()
        return build()
    except TooMuchWork:
        pass
    finally:
        game.effort.left = math.inf
    return await asyncio.to_thread(build)
