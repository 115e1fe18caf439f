"""A shot from storage format 1 kept only some of its victim's figures. The rest are found when needed."""

from typing import Any

import msgspec

from rules.combat import roster
from rules.model.attack import Attack
from rules.model.exchange import Exchange
from rules.model.game import Game
from rules.model.log import full_address
from rules.model.ruleset import ruleset_of


def with_defender(game: Game, attack: Attack) -> Attack:
    """The victim is taken as they are now but for this shot, with what it recorded of them laid over that."""
    if attack.recorded is None or roster.by_id(game, attack.victim.id) is None:
        return attack
    ruleset = ruleset_of(game)
    its_doing = [row for effect in attack.result.effects if (row := game.get(*full_address(effect)))]
    game.drop(*its_doing)
    exchange: Exchange[Any, Any, Any] = Exchange(game, attack, (), ruleset.fighter, ruleset.describe_defender)
    exchange.victim = attack.victim
    now = exchange.defender
    for row in its_doing:
        game.put(row)
    defender = msgspec.convert(_laid_over(msgspec.to_builtins(now), attack.recorded), type(now))
    return attack.but(defenders=attack.defenders | {attack.victim.id: defender}, recorded=None)


def _laid_over(under: object, over: object) -> object:
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {name: _laid_over(under.get(name), value) for name, value in over.items()}
    return over
