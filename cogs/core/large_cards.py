"""Making a card that may take a while, without holding up other tables."""

import asyncio
import math
from collections.abc import Callable, Iterable
from typing import TypeVar

from data.campaigns import WORK_ON_THE_LOOP
from rules.engine.effort import TooMuchWork
from rules.model.game import Game
from rules.model.log import Entry

T = TypeVar("T")


async def make(game: Game, build: Callable[[], T], about: Iterable[Entry] = ()) -> T:
    """On the loop, unless it proves large: then it is begun again in a thread. It must change nothing.

    `about` are the entries that it puts into words.
    """
    game.effort.left = WORK_ON_THE_LOOP
    try:
        game.count_the_ground()
        game.effort.spend(sum(each.size for each in about))
        return build()
    except TooMuchWork:
        pass
    finally:
        game.effort.left = math.inf
    return await asyncio.to_thread(build)
