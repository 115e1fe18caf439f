"""A whole campaign as a JSON file."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

import msgspec
from pydantic import ValidationError

from data.catalogue import book
from data.files.upload import FORMAT, check_size, not_valid, read_json
from data.log import Log
from rules import limits
from rules.campaign import Campaign
from rules.piles import Move, Pile, Place
from rules.reading.text import quoted
from rules.record import Entry
from rules.refusal import Refusal
from rules.rows import (
    AnyRow,
    Charter,
    Choice,
    Combatant,
    Homebrew,
    Position,
    Presence,
    Question,
    Scene,
    Sheet,
    Stock,
)
from rules.rulesets import RULESETS
from rules.settings import shown
from rules.waiting import ABOUT_SHOTS

_WHAT = "a file from /gm export"


class CampaignFile(msgspec.Struct):
    format: Literal[1]
    ruleset: str
    scene: int
    """The scene that it was exported from, which carries on in the channel that imports it."""
    last_entry: Annotated[int, msgspec.Meta(ge=0, lt=1 << 40)]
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
    if file.ruleset not in RULESETS:
        raise Refusal(f"That campaign plays {quoted(file.ruleset)}, which this bot does not have.")
    try:
        rows = file.rows
        if not any(isinstance(row, Scene) and row.channel == channel for row in rows):
            rows = [
                row.but(channel=channel) if isinstance(row, Scene) and row.id == file.scene else row
                for row in rows
            ]
        state = Campaign.of(book(file.ruleset), rows, file.last_entry)
        _need(len(state.rows(Homebrew)) <= limits.HOMEBREW, "it has too many homebrew entries")
        _need(all(name == item.name for name, item in state.items.items()), "a homebrew entry has two names")
    except ValidationError as error:
        raise not_valid(_WHAT, error) from None
    _need(len(rows) == sum(1 for _ in state.all_rows()), "a row is there twice")
    _check(state, file.entries)
    return Arrival(
        state, file.entries, unexplained(state, (move for entry in file.entries for move in entry.moves))
    )


def _need(holds: object, fault: str) -> None:
    if not holds:
        raise Refusal(f"That file is not {_WHAT}, or has been changed since: {fault}.")


def _check(state: Campaign, log: list[Entry]) -> None:
    """What the rules take for granted about a campaign."""
    _need(state.get(Charter), "it has no charter")
    ids = [entry.id for entry in log]
    _need(
        ids == sorted(set(ids)) and all(0 < each <= state.last_entry for each in ids),
        "its log is out of order",
    )
    for choice in state.rows(Choice):
        setting = state.book.settings.get(choice.name)
        _need(
            setting and setting.read(shown(choice.value)) == choice.value,
            f"the setting {quoted(choice.name)} is wrong",
        )
    everyone = list(state.every(Combatant))
    _need(all(state.get(Sheet, each.id) for each in everyone), "someone has no sheet")
    _need(
        sum(not (each.scene or each.retired) for each in everyone) <= limits.CHARACTERS,
        "it has too many characters",
    )
    _need(
        max(Counter(each.scene for each in everyone if each.scene).values(), default=0) <= limits.COMBATANTS,
        "it has too many NPCs",
    )
    here: list[Position | Presence] = [*state.every(Position), *state.every(Presence)]
    for row in here:
        _need(
            state.get(Combatant, 0, row.who) or state.get(Combatant, row.scene, row.who),
            "an encounter holds someone unknown",
        )
    shots = {entry.id: len(entry.shots) for entry in log}
    for question in state.every(Question):
        _need(
            question.ask not in ABOUT_SHOTS or 0 <= question.shot < shots.get(question.entry, 0),
            "a waiting shot is missing",
        )


def unexplained(state: Campaign, moves: Iterable[Move]) -> tuple[Move, ...]:
    """The moves to and from the supply that a log would need to end with the piles as they are."""
    gap = Counter[Pile]({stock.pile: stock.count for stock in state.every(Stock)})
    for source, to, number in moves:
        gap[source] += number
        gap[to] -= number
    found = (
        Move(Pile(pile.owner, pile.item, Place.SUPPLY), pile, count)
        for pile, count in gap.items()
        if count and pile.place is not Place.SUPPLY
    )
    return tuple(move if move.number > 0 else move.opposite()._replace(number=-move.number) for move in found)
