"""Giving ground: falling back, running, leaving the field, and what the cornered do."""

from collections.abc import Iterator

from rules.actions.maps.doors import doors_beside
from rules.actions.offers import single
from rules.actions.offers.offer import Choice, Offer, Option
from rules.actions.tactics import shooting, ways
from rules.actions.tactics.foes import Foe, next_to
from rules.combat import movement, sight
from rules.model.fighter import Fighter
from rules.model.ruleset import ruleset_of
from rules.model.tactics import Retreat

_TURNS_FALLING_BACK = 1
"""After which someone who is withdrawing turns and goes."""
_TURNS_TO_GET_AWAY = 2
"""After which a runner has got away, or else has been caught."""


def turns_in_retreat(fighter: Fighter) -> int:
    """Before this round's."""
    game = fighter.game
    row = game.get(Retreat, game.scene, fighter.id)
    return row.turns if row and row.round == game.turn.round - 1 else 0


def note_retreat(fighter: Fighter) -> None:
    game = fighter.game
    game.put(Retreat(game.scene, fighter.id, game.turn.round, turns_in_retreat(fighter) + 1))


def withdraw(fighter: Fighter, foes: list[Foe]) -> Iterator[Offer]:
    """In good order: they shoot as they go, and fight if they are cornered."""
    turns = turns_in_retreat(fighter)
    if turns >= _TURNS_FALLING_BACK or foes[0].gap is None:
        yield from _run(fighter, foes, turns - _TURNS_FALLING_BACK, can_be_caught=False)
    elif not movement.moved(fighter):
        yield single.offer_of(fighter, Choice(Option.BACK_OFF, targets=(foes[0].fighter.id,)))
    for offer in shooting.hold(fighter, foes):
        # Whatever they dropped is behind them now.
        if not (offer.choice.option is Option.READY and movement.moved(fighter)):
            yield offer


def flee(fighter: Fighter, foes: list[Foe]) -> Iterator[Offer]:
    """Someone who cannot get away, or is run down, surrenders, and a beast turns at bay."""
    yield from _run(fighter, foes, turns_in_retreat(fighter))
    if movement.moved(fighter) and not ruleset_of(fighter.game).pace(fighter).lamed:
        return
    if fighter.is_beast:
        yield from shooting.hold(fighter, foes)
    else:
        yield single.offer_of(fighter, Choice(Option.SURRENDER))


def _run(fighter: Fighter, foes: list[Foe], turns: int, *, can_be_caught: bool = True) -> Iterator[Offer]:
    """`turns` is how many they have run for. Their foes get a turn at them before they are gone."""
    leave, pace = Choice(Option.FLEE), ruleset_of(fighter.game).pace(fighter)
    if fighter.distance_to(foes[0].fighter) is None:
        yield single.offer_of(fighter, leave)
        return
    is_caught, has_moved = can_be_caught and bool(next_to(fighter, foes)), bool(movement.moved(fighter))
    if pace.lamed and not fighter.is_beast:
        return
    away = single.first_open(
        single.offer_of(fighter, Choice(option, targets=(foes[0].fighter.id,)))
        for option in (Option.RUN_AWAY, Option.BACK_OFF)
    )
    if _is_at_the_edge(fighter) and (turns > 0 or not (away or has_moved)):
        yield single.offer_of(fighter, leave)
    if turns > 0 and not is_caught and _has_got_away(fighter, foes, turns, can_go_on=away is not None):
        yield single.offer_of(fighter, leave)
    if away and not (is_caught and turns >= _TURNS_TO_GET_AWAY):
        yield away
    if away is None and not (has_moved or fighter.is_beast):
        yield from (ways.open_door(fighter, door) for door in doors_beside(fighter) if not door.wall.open)


def _has_got_away(fighter: Fighter, foes: list[Foe], turns: int, *, can_go_on: bool) -> bool:
    game = fighter.game
    if not any(sight.has_a_line(foe.fighter, fighter) for foe in foes):
        return True
    is_well_ahead = not foes[0].is_within(ruleset_of(game).pace(fighter).move)
    return can_go_on and (turns >= _TURNS_TO_GET_AWAY or (is_well_ahead and not game.battlefield.ground.grid))


def _is_at_the_edge(fighter: Fighter) -> bool:
    """Of the map, with no wall along it."""
    ground, at = fighter.game.battlefield.ground, fighter.position
    if at is None or ground.grid is None:
        return False
    steps = ((1, 0), (-1, 0), (0, 1), (0, -1))
    beyond = (at.shifted(x * ground.square, y * ground.square) for x, y in steps)
    return any(not ground.on_map(each) and not ground.cover(at, each) for each in beyond)
