"""Who is here and how they are, a line for each."""

import math
from collections.abc import Sequence
from itertools import product

from cogs.cards.text import GAP, capital, escape
from rules.combat import roster
from rules.combat.seen import SeenFighter
from rules.combat.visibility import Viewer
from rules.combat.wording import called
from rules.model.battlefield import are_foes
from rules.model.combatant import FOE, NEUTRAL, PARTY, Who
from rules.model.encounter import Point, Position, Timer
from rules.model.game import Game
from rules.parsing.text import listed, plural, signed

_CONDITIONS_FIRST = 2
"""The rest follow the wounds, so that labels never push those off the line."""
_WORDS_A_LINE = 8
_MOST_NEIGHBOURS = 6
_ON = {"channel": "", "shooter": " on attacks by ", "target": " on attacks at "}
_SIDES = {PARTY: "The party", FOE: "Foes", NEUTRAL: "Neutral"}


def section(heading: str, lines: list[str]) -> list[str]:
    return [f"{GAP}\n**{heading}**\n{lines[0]}", *lines[1:]] if lines else []


def state_words(fighter: SeenFighter) -> list[str]:
    words = ["hidden"] if fighter.who.hidden else []
    words += [fighter.morale.value] if fighter.morale else []
    words += fighter.conditions[:_CONDITIONS_FIRST]
    if fighter.cover:
        words.append(f"in {fighter.cover} cover")
    if fighter.evasion is not None:
        words.append(f"evading {signed(fighter.evasion)}")
    if aim := fighter.aim:
        words.append(
            "aiming" + (f" at the {aim.at}" if aim.at else "") + (f" ({aim.ap} AP)" if aim.ap else "")
        )
    return words + fighter.health + fighter.conditions[_CONDITIONS_FIRST:]


def name_line(people: Sequence[Who], words: Sequence[str]) -> str:
    """Bandit 1–2 · next to Brand · prone"""
    if len(words) > _WORDS_A_LINE:
        words = [*words[: _WORDS_A_LINE - 1], f"{len(words) - _WORDS_A_LINE + 1} more"]
    return " · ".join([f"**{escape(called(people))}**", *map(escape, words)])


def _cell(at: Point, size: float) -> tuple[int, int]:
    return math.floor(at.x / size), math.floor(at.y / size)


def _by_cell(positions: list[Position], size: float) -> dict[tuple[int, int], list[Position]]:
    """So that finding someone's neighbours does not measure the way to everyone."""
    cells: dict[tuple[int, int], list[Position]] = {}
    for each in sorted(positions, key=lambda each: each.who):
        cells.setdefault(_cell(each.at, size), []).append(each)
    return cells


def _next_to(game: Game, fighter: SeenFighter) -> str:
    """The foes at arm's length who are in sight and still in the fight."""
    here, reach, battlefield = fighter.position, game.book.arms_length, game.battlefield
    if here is None:
        return ""
    size = max(reach, battlefield.ground.square)
    cells, (x, y), foes = game.derive(Position, game.scene, _by_cell, size), _cell(here, size), []
    for cell in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
        for near in cells.get(cell, ()):
            who = battlefield.characters.get(near.who) or battlefield.npcs.get(near.who)
            if not who or who.hidden or not are_foes(fighter.who, who):
                continue
            if battlefield.can_reach(here, near.at, reach) and not roster.known(game, who.id).out:
                foes.append(who)
            if len(foes) > _MOST_NEIGHBOURS:
                return "surrounded"
    return f"next to {called(sorted(foes, key=lambda who: who.id), 3)}" if foes else ""


def _stand_together(one: SeenFighter, others: Sequence[SeenFighter], gap: float) -> bool:
    here = one.position
    if here is None:
        return others[0].position is None
    return any(other.position and other.position.distance_to(here) <= gap for other in reversed(others))


def place_words(game: Game, bunch: Sequence[SeenFighter]) -> list[str]:
    places, ground = [each.position for each in bunch if each.position], game.battlefield.ground
    if len(places) < 2:
        return [f"at {ground.name(at)}" for at in places]
    middle = Point(
        round(sum(at.x for at in places) / len(places)),
        round(sum(at.y for at in places) / len(places)),
        places[0].z,
    )
    return [f"around {ground.name(middle)}"]


def roll_call(game: Game, fighters: Sequence[SeenFighter]) -> list[str]:
    """Members of a group share a line if they stand together and are in the same state."""
    alike: dict[tuple[object, str, tuple[str, ...]], list[list[SeenFighter]]] = {}
    gap = 2 * game.settings.rank_spacing
    for each in fighters:
        beside = "" if each.down else _next_to(game, each)
        bunches = alike.setdefault((each.who.group or each.who.id, beside, tuple(state_words(each))), [])
        bunch = next((found for found in bunches if beside or _stand_together(each, found, gap)), None)
        if bunch:
            bunch.append(each)
        else:
            bunches.append([each])
    return [
        name_line([each.who for each in bunch], [*([beside] if beside else place_words(game, bunch)), *words])
        for (_, beside, words), bunches in alike.items()
        for bunch in bunches
    ]


def has_fallen(fighter: SeenFighter) -> bool:
    """A player's character keeps a line of their own, since their friends need to know how they are."""
    return fighter.down and fighter.who.npc


def fallen_line(fighters: Sequence[SeenFighter]) -> list[str]:
    """One line for all of the fallen among them, if there are any."""
    alike: dict[str, list[Who]] = {}
    for each in filter(has_fallen, fighters):
        words = [*each.health[:1], *(["bleeding"] * each.bleeding), *(["hidden"] * each.who.hidden)]
        alike.setdefault(", ".join(words), []).append(each.who)
    told = " · ".join(f"{called(people)} ({words})" for words, people in alike.items())
    return [f"**Fallen** · {escape(told)}"] if told else []


def by_side(game: Game, fighters: Sequence[SeenFighter]) -> list[str]:
    """The party first."""
    sides: dict[str, list[SeenFighter]] = {PARTY: []}
    for each in fighters:
        sides.setdefault(each.who.side_name, []).append(each)
    lines = []
    for side, members in sides.items():
        standing = roll_call(game, [each for each in members if not has_fallen(each)])
        lines += section(escape(_SIDES.get(side) or capital(side)), standing + fallen_line(members))
    return lines


def modifier_lines(game: Game, viewer: Viewer) -> list[str]:
    timers = {each.modifier: each for each in game.rows(Timer, game.scene)}
    names: dict[tuple[str, str], list[str]] = {}
    for modifier, name in viewer.modifiers(game):
        timer = timers.get(modifier.id)
        left = f" · {plural(timer.rounds_left(game.turn), 'round')} left" if timer else ""
        names.setdefault((f"{modifier.name} {signed(modifier.value)}{_ON[modifier.on]}", left), []).append(
            name
        )
    return [escape(text + listed(whom, most=4) + left) for (text, left), whom in names.items()]
