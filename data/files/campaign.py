"""A whole campaign as a JSON file."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, NamedTuple

import msgspec

from data.catalogue import book
from data.files.soundness import sound_log, sound_state
from data.files.upload import FORMAT, check_size, read_json
from data.log import Log
from rules.dependence import net
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.ammunition import Move, Pile, Place
from rules.model.campaign import Campaign
from rules.model.log import Entry
from rules.parsing.text import quoted
from rules.registry import RULESETS
from rules.rows import (
    AnyRow,
    Question,
    Row,
    Scene,
    Stock,
)

_WHAT = "a file from /gm export"


class Head(msgspec.Struct):
    format: int
    ruleset: str
    scene: int
    """The scene that it was exported from, which carries on in the channel that imports it."""
    last_entry: Annotated[int, msgspec.Meta(ge=0, lt=1 << 40)]


class CampaignFile(Head):
    format: Literal[1]
    rows: list[AnyRow]
    entries: list[Entry]


class Arrival(NamedTuple):
    campaign: Campaign
    log: list[Entry]
    balance: tuple[Move, ...]


async def campaign_json(log: Log, campaign: int, state: Campaign, scene: int) -> tuple[bytes, int]:
    """All of the state, and the newest entries that fit an upload. Also returns how many those are."""
    head = {
        "format": FORMAT,
        "ruleset": state.ruleset.name,
        "scene": scene,
        "last_entry": state.last_entry,
        "rows": [*state.all_rows()],
    }
    opening = msgspec.json.encode(head)[:-1] + b',"entries":[\n'
    waiting = await log.get(campaign, {each.entry for each in state.every(Question)})
    kept = {entry.id: entry.stored() for entry in waiting.values()}
    # Discord counts the whole request against its limit, not the file alone.
    room = limits.CAMPAIGN_UPLOAD - 16_384 - len(opening) - sum(len(each) + 2 for each in kept.values())
    if room < 0:
        raise Refusal(
            "This campaign is too large for one file. Resolve what is waiting and end its "
            "encounters, then try again."
        )
    before = state.last_entry + 1
    while room > 0 and (page := await log.before(campaign, before, 200)):
        for entry in page:
            body = entry.stored()
            room -= len(body) + 2
            if room > 0:
                kept[entry.id] = body
        before = page[-1].id
        await asyncio.sleep(0)
    return opening + b",\n".join(kept[entry] for entry in sorted(kept)) + b"\n]}\n", len(kept)


def read_campaign(data: bytes, channel: int) -> Arrival:
    check_size(len(data), limits.CAMPAIGN_UPLOAD)
    file = read_json(data, lambda parsed: msgspec.convert(parsed, CampaignFile), _WHAT)
    state = read_state(file, file.rows, channel)
    log = list(sound_log(state, file.entries))
    return Arrival(state, log, unexplained(state, (move for entry in log for move in entry.moves)))


def read_state(file: Head, rows: Sequence[Row], channel: int) -> Campaign:
    if file.ruleset not in RULESETS:
        raise Refusal(f"That campaign plays {quoted(file.ruleset)}, which this bot does not have.")
    if not any(isinstance(row, Scene) and row.channel == channel for row in rows):
        rows = [
            row.but(channel=channel) if isinstance(row, Scene) and row.id == file.scene else row
            for row in rows
        ]
    return sound_state(book(file.ruleset), rows, file.last_entry)


def unexplained(state: Campaign, moves: Iterable[Move]) -> tuple[Move, ...]:
    """The moves to and from the supply that a log would need to end with the piles as they are."""
    gap = Counter[Pile]({stock.pile: stock.count for stock in state.every(Stock)})
    gap.subtract(net(moves))
    found = []
    for pile, count in gap.items():
        if count and pile.place is not Place.SUPPLY:
            supply = Pile(pile.owner, pile.item, Place.SUPPLY)
            found.append(Move(supply, pile, count) if count > 0 else Move(pile, supply, -count))
    return tuple(found)
