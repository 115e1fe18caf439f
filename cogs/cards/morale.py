"""Telling a GM that the NPCs whom they play have lost heart. Nothing here is ever public."""

from collections.abc import Iterable

from cogs.cards.card import Card
from cogs.cards.text import escape
from rules.actions.play import Done
from rules.actions.turns.order import TurnBegan
from rules.combat import roster
from rules.combat.morale import MoraleNow
from rules.combat.turns import squad_up
from rules.combat.wording import called
from rules.model.combatant import Who
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.morale import Morale, MoraleResult, morale_of


def morale_lines(game: Game, fighters: Iterable[Fighter]) -> list[str]:
    states: dict[Morale, list[Who]] = {}
    for fighter in fighters if game.gm else ():
        if (morale := morale_of(fighter)).is_broken:
            states.setdefault(morale, []).append(fighter.who)
    return [f"Morale of {escape(called(people))}: **{morale}**." for morale, people in states.items()]


def morale_card(done: Done) -> Card | None:
    """For a GM who has just played them, and may not know: a player's shot can break an NPC unseen."""
    game, events = done.game, done.entry.events
    if done.entry.kind == "undo" or not (game.gm and game.person and game.base.tables.get(MoraleResult)):
        return None
    before, played = game.as_it_was(), {who.id for who in game.draft.actors}
    if any(isinstance(each, TurnBegan) for each in events) and (up := squad_up(before)):
        played.update(each.id for each in up.able)
    played.difference_update(each.who.id for each in events if isinstance(each, MoraleNow))
    played -= {each.id for each in roster.present(game) if each.id in played and each.down}
    lines = morale_lines(
        game, (each for each in roster.present(before) if each.id in played and not each.out)
    )
    return Card("Morale", lines, footer="Players are not told. It binds tactics, not you.") if lines else None
