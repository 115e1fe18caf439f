"""The exact chances of an attack, and of the others that might be made in its place."""

from contextlib import suppress
from typing import NamedTuple

from rules.actions.action import check_parts
from rules.actions.deeds.shoot import Mark, Shoot
from rules.actions.deeds.strike import Strike
from rules.combat import roster, weapons
from rules.combat.figures import Chart, Stretch
from rules.combat.resolution import exchange_for, new_attack
from rules.combat.seen import SeenAttack
from rules.combat.visibility import Viewer
from rules.engine.errors import Refusal
from rules.model.attack import Declaration
from rules.model.encounter import Aim
from rules.model.exchange import Missile
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import (
    aims_on,
    steady_aim,
    zones_of,
)
from rules.model.prospect import ExactOdds, Prospect
from rules.model.terms import Terms
from rules.parsing.names import Names


class Odds(NamedTuple):
    attack: SeenAttack
    terms: Terms
    prospect: Prospect
    blind: bool
    """The target's numbers are secret, so this is against no defence and no armour."""
    obstacles: list[str]
    """What would refuse the attack as things stand, though the chances can be given."""
    defences: dict[str, Prospect]
    aims: dict[str, Prospect]
    chart: Chart | None


class Matchup:
    """One attacker against one target. It writes on the game, which must never be committed."""

    def __init__(self, attacker: Fighter, target: Fighter, action: Shoot | Strike) -> None:
        self.game, self.attacker, self.target, self.action = attacker.game, attacker, target, action
        self.blind = not Viewer.private(self.game).knows(target.who)
        self.missile: Missile | None = None
        if isinstance(action, Shoot):
            self.missile = weapons.choose_missile(attacker, action.weapon, action.ammo)

    def declare(self, at: str | None, distance: float | None = None) -> Declaration:
        action = self.action.but(at=at)
        if isinstance(action, Strike):
            option = weapons.choose_melee(self.attacker, action.weapon, action.mode)
            return action.but(allow=True).weigh(self.attacker, self.target, option)[1]
        assert self.missile is not None
        mark = Mark(self.target, action.typed_distance(self.game) if distance is None else distance)
        crowd = roster.several(self.game, action.crowd) if action.crowd else []
        return action.weigh(self.attacker, self.missile, [mark], crowd)[0].declared

    def prospect(self, declared: Declaration, defence: str = "") -> Prospect:
        exchange = exchange_for(self.game, new_attack(self.game, declared))
        return self.game.need(ExactOdds).prospect(exchange, defence, blind=self.blind)

    def obstacles(self) -> list[str]:
        try:
            if self.missile:
                weapons.need_ready(self.attacker, self.missile)
            elif isinstance(self.action, Strike):
                option = weapons.choose_melee(self.attacker, self.action.weapon, self.action.mode)
                self.action.weigh(self.attacker, self.target, option)
        except Refusal as refusal:
            return [str(refusal)]
        return []

    def chart(self, declared: Declaration) -> Chart | None:
        bands = self.game.need(ExactOdds).bands(self.attacker, self.missile) if self.missile else []
        if not (bands and declared.range):
            return None
        stretches = []
        for band, until in bands:
            chance = 0.0
            # Where the aim cannot be kept, as in a volley, the chance is without it.
            for at in dict.fromkeys((self.action.at, None)):
                with suppress(Refusal):
                    chance = self.prospect(self.declare(at, until)).hit
                    break
            stretches.append(Stretch(band, until, chance))
        return Chart(self.game.book.unit, tuple(stretches), declared.range.distance)

    def aims(self, held: Aim) -> dict[str, Prospect]:
        found = {}
        for zone in zones_of(self.target):
            # Not every attack can reach every part.
            with suppress(Refusal):
                found[f"at the {zone}"] = self.prospect(self.declare(zone))
        most = 0 if self.attacker.unfocused or not self.missile else steady_aim(self.game)[1]
        for ap in range(held.ap + 1, min(most, held.ap + 3) + 1):
            self.game.put(held.but(ap=ap))
            found[f"for {ap} AP"] = self.prospect(self.declare(self.action.at))
        return found


def odds(game: Game, action: Shoot | Strike) -> Odds:
    check_parts(game, action)
    attacker = roster.actor(game, action.character)
    attacker.need_able()
    matchup = Matchup(attacker, roster.named(game, action.target, "target"), action)
    declared = matchup.declare(action.at)
    attack, prospect = new_attack(game, declared), matchup.prospect(declared)
    seen = Viewer.private(game).attack(attack)
    assert seen is not None

    held = attacker.aim or Aim(game.scene, attacker.id)
    if declared.lob and held.at not in aims_on(matchup.target):
        # The volley gives that aim up, and it must not blank the nearer bands of the chart.
        game.put(held.but(at=""))
    defences = {kind: matchup.prospect(declared, kind) for kind in prospect.defences}
    obstacles, chart = matchup.obstacles(), None if prospect.called else matchup.chart(declared)
    aims = {} if declared.lob else matchup.aims(held)
    return Odds(seen, attack.terms, prospect, matchup.blind, obstacles, defences, aims, chart)


def attack_meant(game: Game, shot: Shoot, mode: str | None, *, strike: bool) -> Shoot | Strike:
    """A strike if one is asked for, or if the attacker cannot shoot with that weapon or with any."""
    attacker = roster.actor(game, shot.character)
    missile_weapons = Names(weapons.missile_weapons(attacker).items())
    if shot.weapon:
        melee = Names((each.weapon or each.mode, each) for each in attacker.melee_options())
        strike |= bool(melee.near(shot.weapon)) and not missile_weapons.near(shot.weapon)
    else:
        strike |= not (missile_weapons.exact or shot.distance or shot.ammo)
    if not (strike or mode):
        return shot
    if shot.distance or shot.ammo:
        raise Refusal("A strike has no distance or ammunition. Leave those out.")
    return shot.as_a_strike().but(mode=mode)
