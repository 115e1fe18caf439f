"""A shot of `bands` as an attack."""

from typing import cast

from data.upgrade import format1 as old
from data.upgrade.rows import terms
from data.upgrade.shots import ShotConverter
from rules.combat.events import Undefended, Weighed
from rules.engine.events import EVERYONE
from rules.model.attack import Outcome
from rules.model.combatant import BUTT, DAMAGED, JAMMED, PRONE, STRAINED, knows_numbers_of, sees
from rules.model.questions import RESOLVE, Reply
from rules.model.settings import Value
from rules.model.terms import Terms, total
from rules.rulesets.bands import events, setbacks
from rules.rulesets.bands.contest import CALLED, COLLATERAL, COMPLICATION, DAMAGE, ENTER_DAMAGE, NO_DAMAGE
from rules.rulesets.bands.facts import Defender, Family, Weapon
from rules.rulesets.bands.fighter import Damage
from rules.rulesets.bands.settings import BandsSettings


class BandsShot(ShotConverter[Defender]):
    def facts(self) -> Weapon:
        weapon = self.game.items.get(self.shot.weapon)
        return Weapon(
            family=cast("Family", self.shot.missile.family),
            damage=terms(self.shot.missile.bonus),
            has_magazine=bool(weapon and weapon.magazine),
        )

    def choices(self) -> dict[str, Value]:
        """A shot with no die was called at the table, whatever the setting was when it was made."""
        choices = {name: value for name, value in self.game.choices.items() if name != "exchange"}
        return choices if self.shot.attack.roll else choices | {"exchange": "called"}

    def other_reply(self, ask: str, answer: str) -> Reply:
        if ask == DAMAGE.name and answer.startswith(ENTER_DAMAGE):
            return Reply(ask, self.victim.id, ENTER_DAMAGE, number=int(answer.removeprefix(ENTER_DAMAGE)))
        if ask == DAMAGE.name:
            return Reply(ask, self.victim.id, NO_DAMAGE)
        if answer.startswith(setbacks.OWN_WORDS):
            words = answer.removeprefix(setbacks.OWN_WORDS).strip()
            return Reply(ask, self.attacker.id, setbacks.OWN_WORDS, words)
        return Reply(ask, self.attacker.id, answer)

    def as_recorded(self, defender: Defender) -> Defender:
        if defence := self.shot.defence:
            defense = terms(defence.test.terms) if defence.test else defender.defense
            defender = defender.but(standing=defence.kind, helpless=defence.why, defense=defense)
        blow = self.shot.blow
        if blow and blow.terms[:1] == self.shot.missile.bonus[:1]:
            defender = defender.but(armour=-dict(blow.terms).get("armour", 0))
        return defender

    def tell(self, sum_of: Terms) -> None:
        shot = self.shot
        weighed = events.ToBeCalled if shot.waiting == CALLED.name else Weighed
        self.emit(weighed(sum_of, total(sum_of)), self.knows_roll)
        if shot.answers.get(CALLED.name) == RESOLVE and not shot.ruling:
            self.emit(events.Uncalled(), EVERYONE)
        if shot.complication is not None:
            if shot.outcome is not Outcome.PENDING or shot.waiting == COMPLICATION.name:
                self.emit(events.Scored(shot.attack.roll, shot.attack.level), self.knows_roll)
            self.emit(events.Complicated(shot.complication), EVERYONE)
        if shot.answers.get(COMPLICATION.name) == COLLATERAL and not (shot.ruling and shot.ruling.redirected):
            among = tuple([self.rows.who(who) for who in (shot.target, *shot.crowd) if not who.hidden])
            self.emit(events.Drawn(among, None if self.victim.hidden else self.victim), sees(self.target))
        if shot.defence:
            self._tell_defence(shot.defence)
        if shot.blow:
            self._tell_blow(shot.blow)
        elif shot.outcome is Outcome.MISS:
            self.emit(events.Unharmed(), EVERYONE)
        if setback := shot.event("setback", self.attacker.id):
            self._tell_setback(setback)

    def _tell_defence(self, defence: old.Defence) -> None:
        victim, test, is_hit = self.victim, defence.test, self.shot.outcome is Outcome.HIT
        if test:
            self.emit(events.Defended(victim, bool(test.level), is_hit), sees(victim))
            checked = events.DefenceChecked(terms(test.terms), test.roll or 0, test.level)
            self.emit(checked, knows_numbers_of(victim))
        elif is_hit and victim.id != BUTT:
            self.emit(Undefended(victim, defence.why), sees(victim))
        if self.shot.verdict:
            self.emit(events.Stopped(passively=not (test and test.level)), sees(victim))

    def _tell_blow(self, blow: old.Blow) -> None:
        shot, victim = self.shot, self.victim
        if victim.id != BUTT:
            self.emit(events.Hurt(events.LOOKS.index(blow.looks)), sees(victim))
        self.emit(events.Damaged(blow.damage), knows_numbers_of(victim))
        if len(blow.terms) > 1:
            self.emit(events.DamageSum(terms(blow.terms)), knows_numbers_of(victim, self.attacker))
        if blow.damage and victim.id != BUTT:
            self.effects.append(Damage(victim.id, shot.id, blow.damage))
        if shot.event("down", victim.id):
            self.emit(events.WentDown(victim), sees(victim))
        if health := shot.event("health", victim.id):
            self.emit(events.HealthLeft(victim, int(health.result.split()[1])), sees(victim))

    def _tell_setback(self, event: old.Event) -> None:
        shot, who, number = self.shot, self.rows.who(event.who), 0
        reply = self.other_reply(setbacks.SETBACK.name, shot.answers[setbacks.SETBACK.name])
        match reply.option:
            case setbacks.JAM | setbacks.OVERHEAT | setbacks.FOUL:
                self.afflict(who, JAMMED, shot.weapon)
            case setbacks.BROKEN_STRING:
                self.afflict(who, DAMAGED, shot.weapon, lasting=True)
            case setbacks.LOSE_FOOTING:
                self.afflict(who, PRONE)
            case setbacks.STRAIN:
                self.afflict(who, STRAINED, shot.weapon)
                number = cast("BandsSettings", self.game.settings).strain_penalty
            case setbacks.DROP_AMMUNITION if not who.npc:
                number = sum(count for _, _, count in shot.spilled)
            case setbacks.EXPOSED:
                self.reveals_attacker = True
        gear = ("", "") if self.reveals_attacker else (shot.weapon, shot.ammo)
        self.emit(setbacks.SetBack(who, reply.option, *gear, number, reply.text), sees(who))
