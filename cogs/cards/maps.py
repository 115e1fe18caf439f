"""The whole of a battle map."""

from dataclasses import replace

from cogs.cards.card import Card
from rules.actions.maps.layout import LoadMap
from rules.combat.figures import scene_map, whole_map
from rules.combat.visibility import Viewer
from rules.engine.errors import NothingToDo
from rules.model.game import Game
from rules.model.maps import Layout
from rules.parsing.distance import number


def preview_card(preview: Card, load: LoadMap, unit: str) -> Card:
    warning = "**Players will see the whole picture**, with its walls and doors, secret ones too."
    figure = whole_map(unit, Layout(load.grid, load.walls))
    return replace(preview, lines=[*preview.lines, warning], figure=figure)


def map_card(game: Game) -> Card:
    """A GM's has the hidden on it."""
    ground, viewer = game.battlefield.ground, Viewer.private(game)
    if not ground.mapped:
        advice = "Upload one with /map load, or draw with /map wall." if game.gm else "The GM can load one."
        raise NothingToDo(f"There is no map here. {advice}")
    facts = [f"A square is {number(ground.square)} {ground.unit}"]
    if ground.grid:
        facts.insert(0, f"A1 to {ground.grid.last_square}")
    if ground.roofed:
        facts.append("Roofed")
    return Card("The map", [" · ".join(facts)], figure=scene_map(game, viewer.present(game), whole=True))
