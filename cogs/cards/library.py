"""The GM's saved NPCs and encounters, and the ready-made templates."""

from collections.abc import Iterable
from functools import partial
from itertools import groupby

from cogs.cards import presses
from cogs.cards.card import Button, Card
from cogs.cards.lines import page_of
from cogs.cards.text import capital, clip, escape
from rules.actions.people.sides import ALLY
from rules.combat.wording import called
from rules.engine import limits
from rules.model.combatant import PARTY, Combatant, Who
from rules.model.game import Game
from rules.model.ground import Ground
from rules.model.library import (
    EncounterPlan,
    PlannedModifier,
    SavedEncounter,
    SavedNpc,
    Spot,
    saved_encounters,
    saved_npcs,
)
from rules.model.maps import Layout
from rules.model.portable import PortableSheet
from rules.parsing.stats import stats_line
from rules.parsing.text import listed, plural, signed


def bestiary_card(game: Game, number: int) -> Card:
    """Templates that have the same description, as the kinds of beast do, share a line."""
    alike: dict[str, list[str]] = {}
    for name, template in game.book.templates.containing(""):
        alike.setdefault(template.about, []).append(name)
    lines = [
        "A GM brings any of these on with `/npc add template:`. Type part of a name, or of what it is.\n"
    ]
    lines += [f"**{escape(', '.join(names))}**: {escape(about)}" for about, names in alike.items()]
    return page_of(lines, number).card("Bestiary", partial(presses.HelpTopic, "bestiary"))


def sheet_summary(sheet: PortableSheet) -> str:
    return ", ".join(filter(None, (sheet.body, *dict.fromkeys(sheet.items)))) or "no gear"


def plan_summary(plan: EncounterPlan) -> str:
    return called(
        [Who(0, member.name, group=npcs.group) for npcs in plan.npcs for member in npcs.members], most=5
    )


def library_card(game: Game, number: int = 0) -> Card:
    game.need_gm("see the library")
    lines = [_line(name, sheet_summary(row.sheet)) for name, row in saved_npcs(game).containing("")]
    if_empty = "None yet. `/npc save` puts one here, and `/npc add` takes them as a template."
    count = f"{len(lines)} of {limits.SAVED_NPCS}."
    return page_of(lines, number).card("Saved NPCs", presses.LibraryPage, if_empty, count)


def encounters_card(game: Game, number: int = 0) -> Card:
    game.need_gm("see saved encounters")
    lines = [_line(name, plan_summary(row.plan)) for name, row in saved_encounters(game).containing("")]
    if_empty = "None yet. Set one up with `/npc add`, then use `/encounter save`."
    count = f"{len(lines)} of {limits.SAVED_ENCOUNTERS}."
    return page_of(lines, number).card("Saved encounters", presses.EncountersPage, if_empty, count)


def _line(name: str, about: str) -> str:
    return f"**{escape(name)}** · {escape(clip(about, 120))}"


def saved_npc_card(saved: SavedNpc) -> Card:
    sheet = saved.sheet
    quiver = [f"{count:,} × {escape(item)}" for item, count in (sheet.quiver or {}).items()]
    return Card(
        escape(saved.name),
        [escape(stats_line(sheet.stats)) or "No stats are set."],
        author=" · ".join(filter(None, ("Saved NPC", sheet.body))),
        fields=[("Gear", [escape(listed(sheet.gear, most=limits.GEAR)) or "None."]), ("Quiver", quiver)],
        footer="To change them: /npc add with this template, /npc edit, and /npc save again.",
    )


def saved_encounter_card(game: Game, saved: SavedEncounter, start: Button) -> Card:
    plan, lines = saved.plan, []
    layout = plan.layout or Layout()
    ground = Ground(game.book.unit, layout.grid, layout.walls)
    for npcs in plan.npcs:
        summary = escape(clip(sheet_summary(npcs.sheet), 120))
        # Those who differ only in where they stand share a line.
        for (hidden, _), alike in groupby(npcs.members, lambda each: (each.hidden, _state(each))):
            members = list(alike)
            names = called([Who(0, member.name, group=npcs.group) for member in members])
            facts = [*_places(ground, members), *(["hidden"] if hidden else []), *_state(members[0])]
            lines.append(" · ".join([f"**{escape(names)}**", *map(escape, facts), f"*{summary}*"]))
    party = []
    for spot in plan.party:
        character = game.get(Combatant, 0, spot.character)
        if facts := [*_places(ground, [spot]), *_state(spot)]:
            party.append(escape(f"{character.name if character else 'Anyone'}: {', '.join(facts)}"))
    return Card(
        escape(saved.name),
        lines,
        author=f"Saved encounter · {plural(len(plan.members), 'NPC')}{' · a map' if plan.layout else ''}",
        fields=[
            ("The party", party),
            ("On every attack", [escape(capital(_modifier(each))) for each in plan.modifiers]),
        ],
        footer="To change it: start it in a private channel, change it there, and save it again.",
        rows=[[start]],
    )


def _places(ground: Ground, spots: Iterable[Spot]) -> list[str]:
    places = [ground.name(spot.at) for spot in spots if spot.at]
    return [f"at {listed(places, most=4)}"] if places else []


def _state(spot: Spot) -> list[str]:
    return [
        *([f"side: {ALLY if spot.side == PARTY else spot.side}"] if spot.side else []),
        *([f"{spot.cover} cover"] if spot.cover else []),
        *(_lasting(name, spot.rounds.get(name, 0)) for name in spot.conditions),
        *([f"number {spot.turn} in the turn order"] if spot.turn else []),
        *(f"{_modifier(each)} on their attacks" for each in spot.as_shooter),
        *(f"{_modifier(each)} on attacks on them" for each in spot.as_target),
    ]


def _modifier(modifier: PlannedModifier) -> str:
    return _lasting(f"{modifier.name} {signed(modifier.value)}", modifier.rounds)


def _lasting(text: str, rounds: int) -> str:
    return f"{text} for {plural(rounds, 'round')}" if rounds else text
