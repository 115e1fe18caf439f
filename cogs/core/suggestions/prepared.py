"""Suggestions for what a GM prepares: templates, bodies, saved NPCs, saved encounters and walls."""

from itertools import chain

from cogs.cards.library import plan_summary, sheet_summary
from cogs.core.autocomplete import Suggestions, Typed, among, hinted
from cogs.core.suggestions.rulebook import templates
from rules.actions.maps.walls import REMOVE, WITH_PARAPET, named_walls
from rules.model import library
from rules.model.game import Game
from rules.model.parts import Bodies


def saved_npcs(game: Game, typed: Typed, text: str) -> Suggestions:
    found = library.saved_npcs(game).containing(text)
    return ((name, f"saved, {sheet_summary(row.sheet)}") for name, row in found)


def saved_encounters(game: Game, typed: Typed, text: str) -> Suggestions:
    return ((name, plan_summary(row.plan)) for name, row in library.saved_encounters(game).containing(text))


def npc_templates(game: Game, typed: Typed, text: str) -> Suggestions:
    return chain(saved_npcs(game, typed, text), templates(game, typed, text))


def bodies(game: Game, typed: Typed, text: str) -> Suggestions:
    part = game.part(Bodies)
    return among(part.names(game), text) if part else ()


def wall_heights(game: Game, typed: Typed, text: str) -> Suggestions:
    if text.isdecimal():
        return (text, ""), (f"{text} {WITH_PARAPET}", "cover for those who stand on it")
    ground = game.battlefield.ground
    heights = {name: wall.height for name, wall in named_walls(ground).items()} | {REMOVE: 0}
    return hinted(
        ((name, f"{height:g} {ground.unit}" if height else "") for name, height in heights.items()), text
    )
