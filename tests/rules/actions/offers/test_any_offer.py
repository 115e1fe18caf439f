"""Fights in which every turn is a random open offer."""

from random import Random

import pytest

from rules.actions.deeds.move import MoveTo
from rules.actions.effects.conditions import ImposeCondition
from rules.actions.maps.walls import DrawWall
from rules.actions.offers import squads
from rules.actions.offers.attacks import hit_chance, targets_of
from rules.actions.offers.offer import Choice, Option
from rules.actions.offers.take import TakeOffer
from rules.actions.rulings.answer import ResolveAll
from rules.actions.turns.order import SetOrder
from rules.combat import movement, room, roster
from rules.combat.resolution import exchange_for, new_attack
from rules.combat.turns import fight_is_decided, squad_up
from rules.model.prospect import ExactOdds
from rules.model.ruleset import ruleset_of
from rules.model.terrain.squares import middle_of_square
from tests.support.game import ANN, BOB, Playthrough
from tests.support.offers import offers
from tests.support.random_play import Eventful

RARE = (Option.FLEE, Option.SURRENDER, Option.GO_TO)


def skirmish(ruleset, seed):
    rng, game = Random(seed), Playthrough(ruleset)
    game.dice, step = Eventful(seed), game.state.book.arms_length
    for number, player in enumerate((ANN, BOB)):
        game.character(player.name, rng.choice(("archer", "crossbowman", "skirmisher")), by=player)
        game.do(MoveTo(f"0 {2 * step * number}"), player)
    game.npc(
        "Gob",
        template=rng.choice(("bandit", "thug", "raider")),
        count=4,
        position=f"{rng.randint(2, 40) * step}",
    )
    game.npc("Beast", template="wolf", position=f"{20 * step} {rng.randint(9, 30) * step}")
    game.do(ImposeCondition("prone", character=rng.choice(("Ann", "Gob 2"))))
    game.do(SetOrder())
    return game, rng


def walled_skirmish(ruleset, seed):
    rng, game = Random(seed), Playthrough(ruleset)
    game.dice = Eventful(seed)
    for column, height in zip("FIL", ("low", "full", "high"), strict=True):
        top = rng.randint(1, 6)
        game.do(DrawWall(f"{column}{top}", f"{column}{top + 5}", height))
    for player, square in (ANN, "C4"), (BOB, "C6"):
        game.character(player.name, "skirmisher", by=player)
        game.do(MoveTo(square), player)
    game.npc("Gob", template="thug", count=6, position=f"P{rng.randint(4, 9)}")
    game.do(SetOrder())
    return game, rng


def offers_of(squad):
    found = list(offers(squads.leader(squad)))
    if not squads.is_group(squad):
        return found
    foes = targets_of(squads.leader(squad)).foes
    whom = [(), *((foe.id,) for foe in foes)]
    choices = [Choice(option, targets=each) for option in (Option.SHOOT, Option.STRIKE) for each in whom]
    choices += [
        each.choice for each in found if each.declared is None and each.choice.option is not Option.CHARGE
    ]
    return [squads.squad_offer(squad, each) for each in choices] + squads.remedies(squad)


def turns(ruleset, seed, most=60, scene=skirmish):
    """Each offer that is taken, with the view in which it was made. Taking it must not be refused."""
    game, rng = scene(ruleset, seed)
    for _ in range(most):
        while game.questions:
            game.do(ResolveAll())
        view = game.view()
        if fight_is_decided(view):
            return
        squad = squad_up(view)
        open_offers = [each for each in offers_of(squad) if each.is_open and each.choice.option not in RARE]
        assert len(open_offers) > 1 or not squad.able
        attacks = [each for each in open_offers if each.declared]
        offer = rng.choice(attacks if attacks and rng.random() < 0.4 else open_offers)
        game.do(TakeOffer(turn=view.turn.entry, **offer.choice._asdict()))
        yield game, view, offer


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
@pytest.mark.parametrize("seed", range(8))
def test_no_open_offer_is_refused_and_none_moves_anyone_too_far(ruleset, seed):
    taken = 0
    for game, before, _ in turns(ruleset, seed):
        after, taken = game.view(), taken + 1
        spots = after.battlefield.positions
        for fighter in roster.present(before):
            gone, move = (
                fighter.position.distance_to(spots[fighter.id]),
                ruleset_of(before).pace(fighter).move,
            )
            attacked = any(each.attacker.id == fighter.id for each in game.log[after.last_entry].attacks)
            assert gone <= (move / 2 if attacked else 2 * move) + 0.01
            assert not gone or gone + movement.moved(fighter) <= 2 * move + 0.01
            assert not gone or not room.is_taken(roster.known(after, fighter.id), spots[fighter.id])
    assert taken > 5


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
def test_an_offers_chance_is_that_of_the_full_odds(ruleset):
    compared = 0
    for _, view, offer in turns(ruleset, seed=1):
        if offer.declared:
            prospect = view.need(ExactOdds).prospect(
                exchange_for(view, new_attack(view, offer.declared)), "", blind=False
            )
            assert hit_chance(offer) == pytest.approx(prospect.hit)
            compared += 1
    assert compared > 3


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
@pytest.mark.parametrize("seed", range(5))
def test_among_walls_every_move_is_allowed_and_ends_in_a_square_of_its_own(ruleset, seed):
    moves = 0
    for game, before, _ in turns(ruleset, seed, scene=walled_skirmish):
        field = game.view().battlefield
        ground, spots = field.ground, field.positions
        assert len(set(spots.values())) == len(spots)
        for fighter in roster.present(before):
            at = spots[fighter.id]
            assert at == middle_of_square(at, ground.square)
            way = ground.way(fighter.position, at)
            assert way.length + movement.moved(fighter) <= 2 * ruleset_of(before).pace(fighter).move + 0.01
            moves += bool(way.legs)
    assert moves
