"""A shot of `mastery` as an attack."""

import math
from collections.abc import Iterable

from data.upgrade.stored import Json
from data.upgrade.to_format_2 import old
from data.upgrade.to_format_2.rows import point, shock, terms
from data.upgrade.to_format_2.shots import BUTT, EVERYONE, ShotConverter, knows_numbers_of, sees

_SUCCESS = 1
_ZONE_DIE = {"point blank": 6, "direct": 8, "volley": 0}
_VERDICTS = {name: name for name in ("fumble", "misfire", "blocked", "dodged", "countered")}
_VERDICTS |= {"drifts past": "drifted", "finds nobody": "nobody"}
_AROUND = range(-14, 15)
_SQUARES = sorted(((x, y) for x in _AROUND for y in _AROUND), key=lambda at: (math.hypot(*at), at))
"""Where a crowd with no positions stood around a volley's mark, nearest first."""


def _shock_of(shot: old.Shot) -> Json:
    state = shot.blow.shock if shot.blow else ""
    return shock(
        shot.victim.id, shot.id, shot.entry, shot.number, state or None, waiting=shot.waiting == "shock"
    )


def waiting_shocks(shots: Iterable[old.Shot]) -> dict[str, Json]:
    return {shot.id: _shock_of(shot) for shot in shots if shot.waiting == "shock"}


def _check(test: old.Check) -> Json:
    return {"terms": terms(test.terms), "roll": test.roll or 0, "stunned": test.stunned}


class MasteryShot(ShotConverter):
    def facts(self) -> Json:
        shot, missile = self.shot, self.shot.missile
        stats = self.then.get("sheet", shot.shooter.id).get("stats", {})
        poise = {
            "grip": terms([("Dexterity", 5 * stats.get("dexterity", 10))]),
            "footing": terms([("Agility", 5 * stats.get("agility", 10))]),
        }
        kept = ("aspect", "pierces", "bleeds", "family", "durability")
        return {name: getattr(missile, name) for name in kept} | {
            "facts": "mastery_blow",
            "die": dict(zip(("dice", "sides", "bonus"), missile.die, strict=True)),
            "bonus": terms(missile.bonus),
            "zone_die": _ZONE_DIE[shot.band],
            "base_range": missile.reach,
            "stunned": shot.attack.stunned,
            "poise": poise | self._poise(shot.shooter),
        }

    def crowd(self) -> list[Json]:
        """Format 1 did not keep where people stood under a volley."""
        shot, lob, then = self.shot, self.shot.lob, self.then
        if lob is None:
            return super().crowd()
        found = {}
        for row in then.rows("position") if lob.mapped else ():
            if row["scene"] == then.scene and (each := then.get("combatant", row["who"])):
                who = old.Who(each["id"], each["name"], bool(each.get("scene")), each.get("hidden", False))
                found[who.id] = who, point(row["at"])
        if shot.target.id:
            found.setdefault(shot.target.id, (shot.target, self.on_grid(lob.mark)))
        unplaced = sorted((who for who in shot.crowd if who.id not in found), key=lambda who: who.hidden)
        grid = self.choices().get("crowd_grid", 5)
        for who, (x, y) in zip(unplaced, _SQUARES[1 if shot.target.id else 0 :], strict=False):
            found[who.id] = who, self.on_grid((lob.mark[0] + x * grid, lob.mark[1] + y * grid))
        return [{"who": self.rows.who(who), "at": at} for who, at in found.values()]

    def _held_by(self, who: old.Who) -> str:
        if who.id == self.shot.shooter.id:
            return self.shot.weapon
        last_used: str = self.then.get("habit", who.id).get("weapon", "")
        return self.rows.dropped.get((self.shot.id, who.id), last_used)

    def _poise(self, who: old.Who) -> Json:
        fumble, stumble = self.shot.event("fumble", who.id), self.shot.event("stumble", who.id)
        was_prone = any(
            row["who"] == who.id and row["name"] == "prone" for row in self.then.rows("condition")
        )
        poise: Json = {"prone": was_prone and not stumble}
        if held := self._held_by(who):
            poise["holding"] = held
        if fumble and fumble.test:
            poise["grip"] = terms(fumble.test.terms)
        if stumble and stumble.test:
            poise["footing"] = terms(stumble.test.terms)
        return poise

    def recorded(self) -> Json:
        shot = self.shot
        # There was no cover then and wounds did not compound, and a ruling must not bring either in.
        figures: Json = {"cover": "", "hurts": [], "poise": self._poise(shot.victim)}
        if defence := shot.defence:
            figures |= {"standing": defence.kind, "helpless": defence.why}
            if defence.test:
                figures["defences"] = {defence.kind: terms(defence.test.terms)}
            if defence.kind == "counterstrike":
                # The GM entered its blow by hand.
                figures["counter"] = None
        if (shocked := shot.event("shock", shot.victim.id)) and shocked.test:
            figures["shock"] = terms(each for each in shocked.test.terms if each[0] != "glancing blow")
        if blow := shot.blow:
            pierced = shot.missile.pierces if blow.protection and shot.missile.aspect == "piercing" else 0
            total = blow.protection + pierced
            worn = total if shot.pile and shot.pile.rest == "armour" else 0
            figures["recorded_protection"] = {blow.location: [total - worn, worn, blow.glancing]}
        return figures

    def tell(self) -> None:
        shot, attack, victim = self.shot, self.shot.attack, self.shot.victim
        chance = min(95, max(5, sum(value for _, value in attack.terms)))
        self.emit("weighed", self.knows_roll, terms=terms(attack.terms), chance=chance)
        if attack.roll is not None:
            self.emit(
                "attack_rolled", self.knows_roll, roll=attack.roll, level=attack.level, stunned=attack.stunned
            )
        if (lob := shot.lob) and lob.fell:
            from_mark = round(math.dist(lob.fell, lob.mark))
            self.emit(
                "shaft_fell",
                sees(shot.target),
                at=self.on_grid(lob.fell),
                from_mark=from_mark,
                stray=lob.stray,
            )
            if victim.hidden and shot.struck and shot.outcome == "miss":
                self.emit("missed", EVERYONE, how="nobody")
            if shot.struck:
                self.emit("volley_found", sees(victim), victim)
        if shot.defence:
            self._tell_defence(shot.defence)
        if verdict := _VERDICTS.get(shot.verdict):
            subject = shot.shooter if verdict in ("fumble", "misfire") else victim
            self.emit("missed", EVERYONE if verdict == "nobody" else sees(subject), how=verdict)
        if shot.blow:
            self._tell_blow(shot.blow)
        for each in shot.events:
            if each.name != "shock":
                self._tell_event(each)
        self._tell_shock()

    def _tell_defence(self, defence: old.Defence) -> None:
        victim, is_hit = self.shot.victim, self.shot.outcome == "hit"
        if defence.test:
            passed, overcome = defence.test.level >= _SUCCESS, is_hit and defence.kind != "counterstrike"
            self.emit("defended", sees(victim), victim, kind=defence.kind, passed=passed, overcome=overcome)
            self.emit("defence_checked", knows_numbers_of(victim), check=_check(defence.test))
        elif victim.id != BUTT and (is_hit or self.shot.attack.level >= _SUCCESS):
            self.emit("undefended", sees(victim), victim, why=defence.why)

    def _tell_blow(self, blow: old.Blow) -> None:
        shot, victim, missile = self.shot, self.shot.victim, self.shot.missile
        self.emit("impact", sees(victim), impact=blow.impact)
        if shot.ruling is None or shot.ruling.damage is None:
            audience = min(sees(victim), knows_numbers_of(shot.shooter))
            self.emit(
                "impact_sum",
                audience,
                parts=terms(blow.terms),
                aspect=missile.aspect,
                pierces=missile.pierces,
            )
        effective = max(0, blow.impact - blow.protection)
        self.emit("protected", knows_numbers_of(victim), protection=blow.protection, effective=effective)
        harm = {"location": blow.location, "bleeding": blow.bleeding}
        self.emit(
            "struck",
            sees(victim),
            None,
            injury=blow.injury,
            glancing=blow.glancing,
            straw=victim.id == BUTT,
            **harm,
        )
        if blow.injury and victim.id != BUTT:
            self.effects.append(
                {"row": "wound", "who": victim.id, "cause": shot.id, "level": blow.injury, **harm}
            )

    def _tell_about(self, was: old.Event, event: str, **fields: object) -> None:
        self.emit(event, sees(was.who), was.who, **fields)
        if was.test:
            self.emit("checked", knows_numbers_of(was.who), check=_check(was.test))

    def _tell_event(self, event: old.Event) -> None:
        """Format 1 kept some of these results only as words."""
        who = event.who
        weapon = self.shot.weapon if who.id == self.shot.shooter.id else ""
        failed = event.test is None or event.test.level < _SUCCESS
        match event.name:
            case "fumble":
                if failed and (held := self._held_by(who)):
                    self.afflict(who, "dropped", held)
                self._tell_about(event, "fumbled", failed=failed, weapon=weapon)
            case "stumble":
                if failed:
                    self.afflict(who, "prone")
                self._tell_about(event, "stumbled", failed=failed)
            case "misfire":
                if damaged := event.result.startswith("damages"):
                    self.afflict(who, "damaged", weapon, lasting=True)
                self._tell_about(event, "misfired", failed=damaged, weapon=weapon)
            case "advantage":
                self._tell_about(event, "earned_advantage", count=int(event.result.split()[1]))
            case "counterstrike":
                self._tell_about(event, "countered")
            case "breakage":
                self._tell_about(event, "may_break", is_shield=True)
            case _:
                raise ValueError(f"a shot has an event called {event.name}")

    def _tell_shock(self) -> None:
        shot = self.shot
        told = [each for each in shot.events if each.name == "shock"]
        if not (told and shot.blow):
            return
        first, state = told[0], shot.blow.shock
        if not state:
            how = "withstood" if first.test is None or first.test.level >= _SUCCESS else "too_slight"
        elif shot.waiting:
            how = "waiting"
        elif shot.answers.get("shock") == "waive":
            how = "waived"
        else:
            how, state = "taken", told[-1].result.removeprefix("is ")
        if how in ("waiting", "taken"):
            self.effects.append(_shock_of(shot))
        self._tell_about(first, "shocked", how=how, state=state)
