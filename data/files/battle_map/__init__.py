"""Reading an uploaded battle map: a Universal VTT file, or a picture and its number of squares.

A child process does the reading. Parsing so large a file would hold up every table, even from a thread,
and only a process that ends gives all of its memory back.
"""

import asyncio
import subprocess
from concurrent.futures import ThreadPoolExecutor

import msgspec

from data.children import child_command, child_environment
from data.files.battle_map.contents import EXPORT_SMALLER, BattleMap, Refused, Segment
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal

__all__ = ["BattleMap", "Segment", "check_map_size", "read_battle_map"]

_ONE_AT_A_TIME = ThreadPoolExecutor(max_workers=1, thread_name_prefix="battle-map")


def check_map_size(size: int) -> None:
    if size > limits.MAP_UPLOAD:
        raise OverLimit(
            f"That file is {size:,} bytes, and a map can be {limits.MAP_UPLOAD >> 20} MiB at most. "
            f"{EXPORT_SMALLER}"
        )


async def read_battle_map(upload: bytes, squares: int | None) -> BattleMap:
    """The map in an uploaded file. `squares` is how many it is across, which a picture alone cannot say."""
    check_map_size(len(upload))
    if squares is not None:
        limits.within("The number of squares across", squares, 1, limits.MAP_SQUARES)
    answer = await asyncio.get_running_loop().run_in_executor(_ONE_AT_A_TIME, _ask_child, upload, squares)
    if isinstance(answer, Refused):
        raise OverLimit(answer.message) if answer.over_limit else Refusal(answer.message)
    return answer


def _ask_child(upload: bytes, squares: int | None) -> BattleMap | Refused:
    command = child_command("data.files.battle_map.child", str(squares or 0))
    environment = child_environment() | {"VIPS_CONCURRENCY": "1"}
    try:
        child = subprocess.run(
            command, input=upload, capture_output=True, env=environment, timeout=limits.MAP_SECONDS
        )
    except subprocess.TimeoutExpired:
        return Refused(f"That map took over {limits.MAP_SECONDS} seconds to read. {EXPORT_SMALLER}", True)
    if child.returncode < 0:
        return Refused(f"That map is damaged, or needs more memory than the bot has. {EXPORT_SMALLER}")
    if child.returncode:
        raise RuntimeError(f"The map reader failed: {child.stderr.decode(errors='replace')[-2000:]}")
    answer: BattleMap | Refused = msgspec.msgpack.decode(child.stdout, type=BattleMap | Refused)
    return answer
