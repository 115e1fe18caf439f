"""A shot of `mastery` as an attack."""

from typing import cast

from data.upgrade import format1 as old
from data.upgrade.rows import terms
from data.upgrade.shots import ShotConverter
from rules.combat.events import ShaftFell, Undefended, Weighed
from rules.engine.dice import Throw
from rules.engine.events import EVERYONE, Event
from rules.model.attack import Outcome
from rules.model.combatant import BUTT, DAMAGED, DROPPED, PRONE, Who, knows_numbers_of, sees
from rules.model.terms import Terms
from rules.rulesets.mastery import events, injury, mishaps
from rules.rulesets.mastery.attack import ZONE_DIE, Band
from rules.rulesets.mastery.checks import MS, Check, chance
from rules.rulesets.mastery.facts import COUNTERSTRIKE, Blow, Defender, Layer, Poise
from rules.rulesets.mastery.fighter import MasteryFighter, body_called
from rules.rulesets.mastery.rows import Shock, State, Wound
from rules.rulesets.mastery.wounding import SHOCK, WAIVE

_VERDICTS: dict[str, events.Verdict] = {
    "fumble": "fumble",
    "misfire": "misfire",
    "blocked": "blocked",
    "dodged": "dodged",
    "countered": "countered",
    "drifts past": "drifted",
    "finds nobody": "nobody",
}


def shock_of(shot: old.Shot) -> Shock:
    state = cast("State | None", shot.blow and shot.blow.shock)
    is_waiting = shot.waiting == SHOCK.name
    return Shock(shot.victim.id, shot.id, shot.entry, shot.number, state or None, waiting=is_waiting)


def _check(test: old.Check) -> Check:
    return Check(terms(test.terms), test.roll or 0, test.stunned)


class MasteryShot(ShotConverter[Defender]):
    def facts(self) -> Blow:
        shot, missile = self.shot, self.shot.missile
        poise = self.shooter.poise(shot.weapon) if isinstance(self.shooter, MasteryFighter) else Poise()
        return Blow(
            die=Throw(*missile.die),
            bonus=terms(missile.bonus),
            aspect=missile.aspect,
            pierces=missile.pierces,
            bleeds=missile.bleeds,
            zone_die=ZONE_DIE[Band(shot.band)],
            family=missile.family,
            durability=missile.durability,
            base_range=missile.reach,
            stunned=shot.attack.stunned,
            poise=self._poise(self.attacker, poise).but(holding=shot.weapon),
        )

    def _poise(self, who: Who, poise: Poise) -> Poise:
        if fumble := self.shot.event("fumble", who.id):
            poise = poise.but(
                holding=self._held_by(who), grip=terms(fumble.test.terms) if fumble.test else poise.grip
            )
        if stumble := self.shot.event("stumble", who.id):
            poise = poise.but(
                prone=False, footing=terms(stumble.test.terms) if stumble.test else poise.footing
            )
        return poise

    def _held_by(self, who: Who) -> str:
        if who.id == self.attacker.id:
            return self.shot.weapon
        fighter = MasteryFighter.find(self.game, who.id)
        return self.dropped.get((self.shot.id, who.id), fighter.in_hand if fighter else "")

    def as_recorded(self, defender: Defender) -> Defender:
        # Wounds did not compound then, and a ruling must not start them doing so.
        defender = defender.but(hurts=(), poise=self._poise(self.victim, defender.poise))
        if defence := self.shot.defence:
            made = {defence.kind: terms(defence.test.terms)} if defence.test else {}
            defences = {} if defence.why else defender.defences | made
            defender = defender.but(standing=defence.kind, helpless=defence.why, defences=defences)
            if defence.kind == COUNTERSTRIKE:
                # The GM entered its blow by hand.
                defender = defender.but(counter=None)
        if (shock := self.shot.event("shock", self.victim.id)) and shock.test:
            own = [pair for pair in shock.test.terms if pair[0] != events.GLANCING]
            defender = defender.but(shock=terms(tuple(own)))
        return self._with_protection(defender)

    def _with_protection(self, defender: Defender) -> Defender:
        """Their armour may have changed while the shot waited."""
        blow = self.shot.blow
        at = body_called(self.game, defender.body).locations.get(blow.location) if blow else None
        if blow is None or at is None:
            return defender
        against = injury.protection_at(defender.hide, defender.layers, at)
        missing = blow.protection - injury.harm(0, self.facts(), against, defender.scale).protection
        return defender.but(layers=(*defender.layers, Layer(at.bare, missing))) if missing else defender

    def tell(self, sum_of: Terms) -> None:
        shot, attack = self.shot, self.shot.attack
        self.emit(Weighed(sum_of, chance(sum_of)), self.knows_roll)
        if attack.roll is not None:
            self.emit(events.AttackRolled(attack.roll, attack.level, attack.stunned), self.knows_roll)
        if shot.lob and shot.lob.fell:
            fell = self.on_grid(shot.lob.fell)
            from_mark = round(fell.distance_to(self.on_grid(shot.lob.mark)))
            self.emit(ShaftFell(fell, from_mark, shot.lob.stray), sees(self.target))
            if self.victim.hidden and shot.struck and shot.outcome is Outcome.MISS:
                self.emit(events.Missed("nobody"), EVERYONE)
            if shot.struck:
                self.emit(events.Found(self.victim), sees(self.victim))
        if shot.defence:
            self._tell_defence(shot.defence)
        if verdict := _VERDICTS.get(shot.verdict):
            subject = self.attacker if verdict in ("fumble", "misfire") else self.victim
            self.emit(events.Missed(verdict), EVERYONE if verdict == "nobody" else sees(subject))
        if shot.blow:
            self._tell_blow(shot.blow)
        for each in shot.events:
            if each.name != "shock":
                self._tell_about(each, self._event(each, self.rows.who(each.who)))
        self._tell_shock()

    def _tell_defence(self, defence: old.Defence) -> None:
        victim, is_hit = self.victim, self.shot.outcome is Outcome.HIT
        if defence.test:
            overcome = is_hit and defence.kind != COUNTERSTRIKE
            self.emit(events.Defended(victim, defence.kind, defence.test.level >= MS, overcome), sees(victim))
            self.emit(events.DefenceChecked(_check(defence.test)), knows_numbers_of(victim))
        elif victim.id != BUTT and (is_hit or self.shot.attack.level >= MS):
            self.emit(Undefended(victim, defence.why), sees(victim))

    def _tell_blow(self, blow: old.Blow) -> None:
        victim, missile, ruling = self.victim, self.shot.missile, self.shot.ruling
        self.emit(events.Impact(blow.impact), sees(victim))
        if ruling is None or ruling.damage is None:
            parts = events.ImpactSum(terms(blow.terms), missile.aspect, missile.pierces)
            self.emit(parts, min(sees(victim), knows_numbers_of(self.attacker)))
        effective = max(0, blow.impact - blow.protection)
        self.emit(events.Protected(blow.protection, effective), knows_numbers_of(victim))
        struck = events.Struck(blow.location, blow.injury, blow.glancing, blow.bleeding, victim.id == BUTT)
        self.emit(struck, sees(victim))
        if blow.injury and victim.id != BUTT:
            self.effects.append(Wound(victim.id, self.shot.id, blow.location, blow.injury, blow.bleeding))

    def _tell_about(self, was: old.Event, event: Event) -> None:
        who = self.rows.who(was.who)
        self.emit(event, sees(who))
        if was.test:
            self.emit(events.Checked(_check(was.test)), knows_numbers_of(who))

    def _event(self, event: old.Event, who: Who) -> Event:
        """Format 1 kept some of these results only as words."""
        weapon = self.shot.weapon if who.id == self.attacker.id else ""
        failed = event.test is None or event.test.level < MS
        match event.name:
            case "fumble":
                if failed and (held := self._held_by(who)):
                    self.afflict(who, DROPPED, held)
                return mishaps.Fumbled(who, failed, weapon)
            case "stumble":
                if failed:
                    self.afflict(who, PRONE)
                return mishaps.Stumbled(who, failed)
            case "misfire":
                if damaged := event.result.startswith("damages"):
                    self.afflict(who, DAMAGED, weapon, lasting=True)
                return mishaps.Misfired(who, damaged, weapon)
            case "advantage":
                return events.EarnedAdvantage(who, int(event.result.split()[1]))
            case "counterstrike":
                return events.Countered(who)
            case "breakage":
                return mishaps.MayBreak(who, is_shield=True)
        raise ValueError(f"a shot has an event called {event.name}")

    def _tell_shock(self) -> None:
        shot, victim = self.shot, self.victim
        told = [each for each in shot.events if each.name == "shock"]
        if not (told and shot.blow):
            return
        first, state = told[0], shot.blow.shock
        if not state:
            passed = first.test is None or first.test.level >= MS
            event = events.Shocked(victim, "withstood" if passed else "too_slight")
        elif shot.waiting:
            event = events.Shocked(victim, "waiting", state)
        elif shot.answers.get(SHOCK.name) == WAIVE:
            event = events.Shocked(victim, "waived", state)
        else:
            event = events.Shocked(victim, "taken", told[-1].result.removeprefix("is "))
        if event.how in ("waiting", "taken"):
            self.effects.append(shock_of(shot))
        self._tell_about(first, event)
