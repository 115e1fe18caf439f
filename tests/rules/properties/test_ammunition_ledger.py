"""Ammunition only ever moves from one pile to another."""

from collections import Counter

from rules.actions.gear.bench import Make
from rules.actions.gear.loot import Loot
from rules.actions.gear.quiver import Give, Restock
from rules.actions.people.characters import CreateCharacter
from rules.actions.people.imports import ImportCharacter
from rules.actions.people.sheets import Equip
from rules.combat import roster
from rules.model.ammunition import Place, net
from rules.model.combatant import Combatant
from tests.support.states import piles

STOCKING = (Restock, CreateCharacter, ImportCharacter, Equip, Give, Loot, Make)


def totals(state, *places):
    found = Counter()
    for pile, count in piles(state).items():
        if not places or pile.place in places:
            found[pile.owner, pile.item] += count
    return found


def test_the_moves_in_the_log_add_up_to_the_piles(plays):
    moves = 0
    for play in plays:
        ledger = Counter(piles(play.game.state))
        for step in play.steps(200):
            assert all(move.number > 0 and move.source.item == move.to.item for move in step.entry.moves)
            ledger.update(net(step.entry.moves))
            counted = {pile: n for pile, n in ledger.items() if n and pile.place is not Place.SUPPLY}
            assert piles(play.game.state) == counted, step.action
            assert all(count > 0 for count in counted.values())
            moves += len(step.entry.moves)
    assert moves > 30


def test_a_character_gains_nothing_unstocked_and_spends_one_for_each_shot(plays):
    shots = 0
    for play in plays:
        for before, action, _, entry in play.steps(200):
            if entry.kind == "undo" or isinstance(action, STOCKING):
                continue
            after, view = play.game.state, play.game.view()
            was, now = totals(before), totals(after)
            had, has = (totals(state, Place.SERVICEABLE, Place.LOADED) for state in (before, after))
            for key in was | now:
                owner, item = key
                if not (after.get(Combatant, 0, owner) and roster.known(view, owner).counts(item)):
                    continue
                assert now[key] == was[key], (action, key)
                if entry.kind == "shot" and item in after.items and not after.items[item].returns:
                    loosed = sum((each.attacker.id, each.declared.ammo) == key for each in entry.attacks)
                    assert had[key] - has[key] == loosed, (action, key)
                    shots += loosed
    assert shots >= 5


def test_no_weapon_is_overfilled(plays):
    """Homebrew may shrink a magazine under what is in it, so a weapon is held to the most it ever took."""
    seen = 0
    for play in plays:
        largest = Counter()
        for step in play.steps(200):
            largest |= {name: item.magazine for name, item in step.before.items.items() if item.magazine}
            loaded = [
                ((pile.owner, pile.weapon), count)
                for pile, count in piles(play.game.state).items()
                if pile.place is Place.LOADED
            ]
            assert len(dict(loaded)) == len(loaded), f"two kinds in one weapon after {step.action!r}"
            assert all(count <= max(1, largest[weapon]) for (_, weapon), count in loaded), step.action
            seen += len(loaded)
    assert seen > 10
