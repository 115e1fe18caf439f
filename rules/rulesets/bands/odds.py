"""A shot's exact chances: each stage of a real shot, enumerated and combined."""

from collections import Counter

from rules import landing
from rules.combat.roster import known
from rules.model.game import Game
from rules.ruleset import Prospect
from rules.rulesets.bands import exchange, sheet
from rules.rulesets.bands.land import DEFEND, PASSIVE, choose_defence
from rules.shot import Shot, Test, total


def _hit_counts(game: Game, test: Test | None) -> dict[int, float]:
    if test is None:
        return {0: 1}
    step, target = game.number("bonus_hit_step"), exchange.chance(test.terms)
    return {
        hits: n / 100
        for hits, n in Counter(exchange.hits(roll, target, step) for roll in range(1, 101)).items()
    }


def prospect(game: Game, shot: Shot, *, blind: bool) -> Prospect:
    target = known(game, shot.target.id)
    defence = choose_defence(shot, target, PASSIVE if blind else landing.standing_defence(shot, target))
    passive, armour = (0, 0) if blind else (sheet.stat(target, "passive_defense"), sheet.armour(target))
    weapon, per_hit = total(shot.missile.bonus), game.number("damage_per_hit")
    damages: dict[int, float] = {}
    defended = _hit_counts(game, defence.test)
    for hits, attack in _hit_counts(game, shot.attack).items():
        for cancelled, chance in defended.items():
            if left := exchange.hits_left(hits, passive, cancelled):
                damage = exchange.damage(weapon, left, per_hit, armour)
                damages[damage] = damages.get(damage, 0) + attack * chance
    results = {f"{damage} damage": damages[damage] for damage in sorted(damages)}
    askable = (DEFEND, PASSIVE) if landing.has_a_say(shot, target) and not blind else ()
    above = sum(chance for damage, chance in damages.items() if damage > weapon)
    tells = f"for over {weapon} damage"
    return Prospect(sum(damages.values()), results, above, tells, defence.kind, askable, _caveat(game, shot))


def _caveat(game: Game, shot: Shot) -> str:
    if game.setting("exchange") == "called":
        return "This table rolls by its own book: the Success Target holds, but these are the house dice."
    if any(not who.hidden for who in shot.crowd):
        return "The line of fire is crowded. Collateral fire is the GM's choice, and is not counted here."
    return ""
