"""What the rules take for granted about a campaign, checked for one that comes from a file."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random

from rules.actions.action import play
from rules.actions.answer import REQUESTS
from rules.actions.end import End
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.ammunition import Place
from rules.model.campaign import Campaign
from rules.model.catalogue import Book
from rules.model.game import Actor, Game
from rules.model.log import Entry
from rules.model.settings import shown
from rules.parsing.text import quoted
from rules.rows import (
    Charter,
    Choice,
    Combatant,
    Homebrew,
    Modifier,
    Position,
    Presence,
    Question,
    Row,
    Scene,
    Search,
    Sheet,
    Stock,
    Undo,
)
from rules.shot import BUTT, Shot
from rules.waiting import ABOUT_SHOTS

_FAR = 1000 * limits.DISTANCE
"""No honest coordinate comes near it, even where a volley scatters far past the edge of the map."""


def sound_state(book: Book, rows: Sequence[Row], last_entry: int) -> Campaign:
    _refuse_at_first(_of_rows(book, rows))
    state = Campaign.of(book, rows, last_entry)
    _refuse_at_first(_of_campaign(state))
    return state


def sound_log(state: Campaign, log: Iterable[Entry]) -> Iterator[Entry]:
    """Each entry once it is checked, and a refusal at the first that fails. Only waiting ones are held."""
    asked_about = {each.entry for each in state.every(Question)}
    waiting: dict[int, Entry] = {}
    shots_in: dict[int, int] = {}
    last = 0
    for entry in log:
        if not last < entry.id <= state.last_entry:
            raise _changed("its log is out of order")
        last = entry.id
        shots_in[entry.id] = len(entry.shots)
        if not _sound_entry(state, entry, shots_in):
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
    if sum(isinstance(row, Homebrew) for row in rows) > limits.HOMEBREW:
        yield f"it has over {limits.HOMEBREW} homebrew entries"
    seen = set()
    for number, row in enumerate(rows, 1):
        if not _sound_row(book, row):
            yield f"row {number:,} ({row.table}) is wrong"
        seen.add((row.table, row.address()))
        if len(seen) < number:
            yield f"row {number:,} ({row.table}) is there twice"


def _of_campaign(state: Campaign) -> Iterator[str]:
    if excess := state.excess():
        yield f"it has {excess}"
    yield from _of_references(state)


def _sound_row(book: Book, row: Row) -> bool:
    # A Refusal or a ValueError here is one of the ordinary readers turning the value down.
    with suppress(Refusal, ValueError):
        match row:
            case Choice(name=name, value=value):
                setting = book.settings.get(name)
                return setting is not None and repr(setting.read(shown(value))) == repr(value)
            case Homebrew():
                return book.ruleset.item.model_validate(row.fields).name == row.name
            case Combatant():
                return row.id > BUTT
            case Sheet():
                return set(row.stats) <= set(book.ruleset.stats)
            case Stock(pile=pile):
                # Undoing a removal can take a quiver past the limit, but not far past it.
                most = 1 << 30 if pile.place is Place.GONE else 10 * limits.ITEMS
                return pile.place is not Place.SUPPLY and row.count <= most
            case Position():
                return _on_the_map(*row.at)
            case Modifier():
                return abs(row.value) <= limits.NUMBER
            case Search():
                return set(row.hazards) <= set(book.ruleset.hazards)
            case Question():
                return _sound_question(row)
        return True
    return False


def _sound_question(question: Question) -> bool:
    """Its options become buttons, whose ids are parted by colons."""
    if question.ask in REQUESTS:
        REQUESTS[question.ask].model_validate(question.request)
    options = question.options
    return 0 < len(set(options)) == len(options) <= 15 and all(
        0 < len(each) <= 30 and ":" not in each for each in options
    )


def _on_the_map(*numbers: float) -> bool:
    return all(abs(each) <= _FAR for each in numbers)


def _of_references(state: Campaign) -> Iterator[str]:
    if not state.get(Charter):
        yield "it has no charter"
    everyone = {each.id: each for each in state.every(Combatant)}
    if len(everyone) < sum(1 for _ in state.every(Combatant)):
        yield "two combatants have one id"
    for each in everyone.values():
        if not state.get(Sheet, each.id):
            yield f"{quoted(each.name)} has no sheet"
    here: list[Position | Presence] = [*state.every(Position), *state.every(Presence)]
    if any(row.who not in everyone or everyone[row.who].scene not in (0, row.scene) for row in here):
        yield "an encounter holds someone unknown"
    if any(stock.pile.owner not in everyone for stock in state.every(Stock)):
        yield "a quiver belongs to nobody"


def _sound_entry(state: Campaign, entry: Entry, shots_in: dict[int, int]) -> bool:
    rows = [row for change in entry.changes for row in (change.before, change.after) if row is not None]
    about = [(row.entry, row.shot) for row in rows if isinstance(row, Question) and row.ask in ABOUT_SHOTS]
    about += [(shot.entry, shot.number) for shot in entry.amended]
    return (
        all(row.undo is not Undo.NEVER and _sound_row(state.book, row) for row in rows)
        and all(0 < move.number < 1 << 31 and move.source.item == move.to.item for move in entry.moves)
        and all(0 <= pile.owner < 1 << 63 for move in entry.moves for pile in move[:2])
        and all((shot.entry, shot.number) == (entry.id, n) for n, shot in enumerate(entry.shots))
        and all(_sound_shot(state.book, shot) for shot in (*entry.shots, *entry.amended))
        and all(0 <= shot < shots_in[at] for at, shot in about if at in shots_in)
    )


def _sound_shot(book: Book, shot: Shot) -> bool:
    die, lob = shot.missile.die, shot.lob
    return (
        bool(shot.attack.terms)
        and all(0 <= who.id < 1 << 63 for who in (shot.shooter, shot.target, shot.victim, *shot.crowd))
        and (not shot.at or any(shot.at in body.aims for body in book.bodies.values()))
        and 0 <= die.dice <= limits.DICE
        and bool(die.dice) <= die.sides <= limits.SIDES
        and 0 <= shot.distance <= _FAR
        and (lob is None or _on_the_map(*lob.origin, *lob.mark, *(lob.fell or ())))
    )


def _of_questions(state: Campaign, past: dict[int, Entry]) -> Iterator[str]:
    waiting = [each for each in state.every(Question) if each.ask in ABOUT_SHOTS]
    for question in waiting:
        shots = past[question.entry].shots if question.entry in past else ()
        if not (0 <= question.shot < len(shots) and shots[question.shot].waiting is question.ask):
            yield f"the shot that waits in #{question.entry} is missing"
    for scene in {each.scene for each in waiting}:
        if not _can_end(state, past, scene):
            yield "a waiting shot cannot be resolved"


def _can_end(state: Campaign, past: dict[int, Entry], scene: int) -> bool:
    """What a shot needs in order to land is each ruleset's own affair, so it is tried on scratch paper."""
    game = Game(state, Actor(1, "GM", 0), Random())
    game.gm, game.scene, game.past = True, scene, past
    try:
        play(game, End())
    except (Refusal, LookupError, ValueError, ArithmeticError, AssertionError):
        return False
    return state.get(Scene, 0, scene) is not None
