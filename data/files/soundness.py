"""What the rules take for granted about a campaign, checked for one that comes from a file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random

import msgspec

from rules.actions.encounters.end import End
from rules.actions.play import play
from rules.actions.rulings.undo import UndoEntry
from rules.actions.turns.take_turn import action_asked_for
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal
from rules.engine.rows import Row, Undo
from rules.model.ammunition import Move, Pile, Place, Search, Stock
from rules.model.attack import Attack
from rules.model.book import Book
from rules.model.campaign import Campaign, Charter, Choice, Homebrew, Scene
from rules.model.combatant import BUTT, Combatant, Sheet
from rules.model.encounter import Position, Presence
from rules.model.game import Actor, Game
from rules.model.log import Entry, full_address
from rules.model.maps import Door, Walls
from rules.model.questions import ALLOW, REQUESTS, UNDO, Question
from rules.model.settings import shown
from rules.parsing.text import quoted

_LAST_TIME = 1 << 37
"""Some thousands of years from now, and within what a date can hold."""


def unexplained(state: Campaign, moved: Counter[Pile]) -> tuple[Move, ...]:
    """The moves to and from the supply that a log with this net effect lacks, given the piles as they are."""
    gap = Counter[Pile]({stock.pile: stock.count for stock in state.every(Stock)})
    gap.subtract(moved)
    found = []
    for pile, count in gap.items():
        if count and pile.place is not Place.SUPPLY:
            supply = pile.at(Place.SUPPLY)
            found.append(Move(supply, pile, count) if count > 0 else Move(pile, supply, -count))
    return tuple(found)


def sound_state(book: Book, rows: Sequence[Row], last_entry: int) -> Campaign:
    _refuse_at_first(_of_rows(book, rows))
    state = Campaign.of(book, rows, last_entry)
    _refuse_at_first(_of_references(state))
    return state


def check_picture_keys(in_rows: set[str], in_file: Sequence[str]) -> None:
    if not in_rows <= set(in_file):
        raise _changed("the picture of a map is missing")
    if len(in_rows) > limits.PICTURES:
        raise _changed(f"it has over {limits.PICTURES} pictures")


def sound_log(state: Campaign, log: Iterable[Entry]) -> Iterator[Entry]:
    """Each entry once it is checked, and a refusal at the first that fails. Only waiting ones are held."""
    asked_about = {each.entry for each in state.every(Question)}
    waiting: dict[int, Entry] = {}
    attacks_in: dict[int, int] = {}
    last = 0
    for entry in log:
        if not last < entry.id <= state.last_entry:
            raise _changed("its log is out of order")
        last = entry.id
        attacks_in[entry.id] = len(entry.attacks)
        if not _sound_entry(state, entry, attacks_in):
            raise _changed(f"entry #{entry.id} is wrong")
        if entry.id in asked_about:
            waiting[entry.id] = entry
        yield entry
    _refuse_at_first(_of_questions(state, waiting))


def _changed(fault: str) -> Refusal:
    return Refusal(f"That file has been changed since /gm export wrote it: {fault}.")


def _refuse_at_first(faults: Iterator[str]) -> None:
    """Each check leans on those before it, so none is run after one has failed."""
    if fault := next(faults, ""):
        raise _changed(fault)


def _of_rows(book: Book, rows: Sequence[Row]) -> Iterator[str]:
    seen, in_group = set(), Counter[tuple[type[Row], int]]()
    for number, row in enumerate(rows, 1):
        kind, group, _ = address = full_address(row)
        in_group[kind, group] += 1
        if kind.limit and in_group[kind, group] > kind.limit[0]:
            yield f"it has over {kind.limit[0]:,} {kind.limit[1]}"
        if not _sound_row(book, row):
            yield f"row {number:,} ({row.tag()}) is wrong"
        if address in seen:
            yield f"row {number:,} ({row.tag()}) is there twice"
        seen.add(address)
    if in_group[Combatant, 0] > limits.CHARACTERS_EVER:
        yield f"it has over {limits.CHARACTERS_EVER:,} characters"


def _sound_row(book: Book, row: Row) -> bool:
    # A Refusal or a ValueError here is one of the ordinary readers turning the value down.
    with suppress(Refusal, ValueError):
        match row:
            case Choice(name=name, value=value):
                setting = book.settings.get(name)
                return setting is not None and repr(setting.read(shown(value))) == repr(value)
            case Homebrew():
                return book.item.model_validate(row.fields).name == row.name
            case Combatant():
                return row.id > BUTT
            case Sheet():
                return book.own_skills or set(row.stats) <= set(book.stats)
            case Stock(pile=pile):
                # Undoing a removal can take a quiver past the limit, but not far past it.
                most = 1 << 30 if pile.place is Place.GONE else 10 * limits.ITEMS
                return pile.place is not Place.SUPPLY and row.count <= most
            case Search():
                return set(row.hazards) <= set(book.hazards)
            case Question():
                return _sound_question(book, row)
        return True
    return False


def _sound_question(book: Book, question: Question) -> bool:
    """Its options become buttons, whose ids are parted by colons."""
    if question.ask not in (*REQUESTS, *(ask.name for ask in book.asks)):
        return False
    if question.ask == UNDO.name:
        msgspec.convert(question.request, UndoEntry)
    if question.ask == ALLOW.name:
        action_asked_for(question.request)
    options = question.options
    return 0 < len(set(options)) == len(options) <= 15 and all(
        0 < len(each) <= 30 and ":" not in each for each in options
    )


def _of_references(state: Campaign) -> Iterator[str]:
    if not state.get(Charter):
        yield "it has no charter"
    everyone = {each.id: each for each in state.every(Combatant)}
    if len(everyone) < len(state.every(Combatant)):
        yield "two combatants have one id"
    for each in everyone.values():
        if not state.get(Sheet, each.id):
            yield f"{quoted(each.name)} has no sheet"
    here: list[Position | Presence] = [*state.every(Position), *state.every(Presence)]
    if any(row.who not in everyone or everyone[row.who].scene not in (0, row.scene) for row in here):
        yield "an encounter holds someone unknown"
    owners = everyone.keys() | {scene.id for scene in state.every(Scene)}
    if any(stock.pile.owner not in owners for stock in state.every(Stock)):
        yield "a quiver belongs to nobody"
    walls = Counter(door.scene for door in state.every(Door))
    for row in state.every(Walls):
        walls[row.scene] += len(row.walls)
    if max(walls.values(), default=0) > limits.WALLS:
        yield f"a map has over {limits.WALLS:,} walls and doors"


def _sound_entry(state: Campaign, entry: Entry, attacks_in: dict[int, int]) -> bool:
    rows = [row for change in entry.changes for row in (change.before, change.after) if row is not None]
    about = [(row.entry, row.number) for row in rows if isinstance(row, Question) and row.about_attack]
    about += [(attack.entry, attack.number) for attack in entry.amended]
    return (
        entry.time < _LAST_TIME
        and all(row.undo is not Undo.NEVER and _sound_row(state.book, row) for row in rows)
        and all(move.source.item == move.to.item for move in entry.moves)
        and all((attack.entry, attack.number) == (entry.id, n) for n, attack in enumerate(entry.attacks))
        and all(_sound_attack(state.book, attack) for attack in (*entry.attacks, *entry.amended))
        and all(0 <= number < attacks_in[at] for at, number in about if at in attacks_in)
    )


def _sound_attack(book: Book, attack: Attack) -> bool:
    return (
        attack.result.waiting in ("", *(ask.name for ask in book.asks))
        and all(_sound_row(book, Choice(*choice)) for choice in attack.declared.choices.items())
        and all(row.undo is Undo.EXACT and _sound_row(book, row) for row in attack.result.effects)
        and all(_sound_row(book, row) for row in attack.set_aside)
    )


def _of_questions(state: Campaign, past: dict[int, Entry]) -> Iterator[str]:
    waiting = [each for each in state.every(Question) if each.about_attack]
    for question in waiting:
        attacks = past[question.entry].attacks if question.entry in past else ()
        if not (
            0 <= question.number < len(attacks) and attacks[question.number].result.waiting == question.ask
        ):
            yield f"the attack that waits in #{question.entry} is missing"
    for scene in {each.scene for each in waiting}:
        if not _can_end(state, past, scene):
            yield "a waiting attack cannot be resolved"


def _can_end(state: Campaign, past: dict[int, Entry], scene: int) -> bool:
    """What an attack needs in order to land is each ruleset's own affair, so it is tried on a copy."""
    game = Game(state, Actor(1, "GM", 0), Random())
    game.gm, game.scene, game.past = True, scene, past
    try:
        # A limit is no fault of the file's: play can reach one too.
        with suppress(OverLimit):
            play(game, End())
    except (Refusal, LookupError, ValueError, ArithmeticError, AssertionError, AttributeError):
        return False
    return state.get(Scene, 0, scene) is not None
