"""A shot of `bands` as an attack."""

from data.upgrade.stored import Json
from data.upgrade.to_format_2 import old
from data.upgrade.to_format_2.rows import terms
from data.upgrade.to_format_2.shots import BUTT, EVERYONE, ShotConverter, knows_numbers_of, sees

_LOOKS = ("no harm done", "light wound", "serious wound", "grievous wound")
_WITH_MAGAZINES = ("Crossbow", "Pistol", "Shotgun", "Rifle")
_ENTER_DAMAGE, _OWN_WORDS = "enter damage", "own words"


class BandsShot(ShotConverter):
    def facts(self) -> Json:
        missile, homebrew = self.shot.missile, self.then.get("homebrew", self.shot.weapon)
        has_magazine = homebrew["fields"].get("magazine") if homebrew else self.shot.weapon in _WITH_MAGAZINES
        return {
            "facts": "bands_weapon",
            "family": missile.family,
            "damage": terms(missile.bonus),
            "has_magazine": bool(has_magazine),
        }

    def choices(self) -> Json:
        """A shot with no die was called at the table, whatever the setting was when it was made."""
        choices = {name: value for name, value in super().choices().items() if name != "exchange"}
        return choices if self.shot.attack.roll else choices | {"exchange": "called"}

    def reply(self, ask: str, answer: str) -> Json:
        victim, shooter = self.shot.victim.id, self.shot.shooter.id
        if ask == "damage" and answer.startswith(_ENTER_DAMAGE):
            return {"who": victim, "option": _ENTER_DAMAGE, "number": int(answer.removeprefix(_ENTER_DAMAGE))}
        if ask == "damage":
            return {"who": victim, "option": "no damage"}
        if answer.startswith(_OWN_WORDS):
            return {"who": shooter, "option": _OWN_WORDS, "text": answer.removeprefix(_OWN_WORDS).strip()}
        return {"who": shooter, "option": answer}

    def recorded(self) -> Json:
        figures: Json = {}
        if defence := self.shot.defence:
            figures |= {"standing": defence.kind, "helpless": defence.why}
            if defence.test:
                figures["defense"] = terms(defence.test.terms)
        blow = self.shot.blow
        if blow and blow.terms[:1] == self.shot.missile.bonus[:1]:
            figures["armour"] = -dict(blow.terms).get("armour", 0)
        return figures

    def tell(self) -> None:
        shot, attack = self.shot, self.shot.attack
        weighed = "to_be_called" if shot.waiting == "called" else "weighed"
        self.emit(weighed, self.knows_roll, terms=terms(attack.terms), chance=sum(n for _, n in attack.terms))
        if shot.answers.get("called") == "resolve" and not shot.ruling:
            self.emit("uncalled", EVERYONE)
        if shot.complication is not None:
            if shot.outcome != "pending" or shot.waiting == "complication":
                self.emit("scored", self.knows_roll, roll=attack.roll, hits=attack.level)
            self.emit("complicated", EVERYONE, complication=shot.complication)
        if shot.answers.get("complication") == "collateral" and not (shot.ruling and shot.ruling.redirected):
            among = [self.rows.who(who) for who in (shot.target, *shot.crowd) if not who.hidden]
            drawn = None if shot.victim.hidden else self.rows.who(shot.victim)
            self.emit("drawn", sees(shot.target), among=among, drawn=drawn)
        if shot.defence:
            self._tell_defence(shot.defence)
        if shot.blow:
            self._tell_blow(shot.blow)
        elif shot.outcome == "miss":
            self.emit("unharmed", EVERYONE)
        if setback := shot.event("setback", shot.shooter.id):
            self._tell_setback(setback.who)

    def _tell_defence(self, defence: old.Defence) -> None:
        victim, test, is_hit = self.shot.victim, defence.test, self.shot.outcome == "hit"
        if test:
            self.emit("bands_defended", sees(victim), victim, passed=bool(test.level), overcome=is_hit)
            audience = knows_numbers_of(victim)
            self.emit(
                "bands_defence_checked",
                audience,
                terms=terms(test.terms),
                roll=test.roll or 0,
                hits=test.level,
            )
        elif is_hit and victim.id != BUTT:
            self.emit("undefended", sees(victim), victim, why=defence.why)
        if self.shot.verdict:
            self.emit("stopped", sees(victim), passively=not (test and test.level))

    def _tell_blow(self, blow: old.Blow) -> None:
        shot, victim = self.shot, self.shot.victim
        if victim.id != BUTT:
            self.emit("hurt", sees(victim), looks=_LOOKS.index(blow.looks))
        self.emit("damaged", knows_numbers_of(victim), damage=blow.damage)
        if len(blow.terms) > 1:
            self.emit("damage_sum", knows_numbers_of(victim, shot.shooter), parts=terms(blow.terms))
        if blow.damage and victim.id != BUTT:
            self.effects.append({"row": "damage", "who": victim.id, "cause": shot.id, "amount": blow.damage})
        if shot.event("down", victim.id):
            self.emit("went_down", sees(victim), victim)
        if health := shot.event("health", victim.id):
            self.emit("health_left", sees(victim), victim, left=int(health.result.split()[1]))

    def _tell_setback(self, who: old.Who) -> None:
        shot, number = self.shot, 0
        reply = self.reply("setback", shot.answers["setback"])
        match reply["option"]:
            case "jam" | "overheat" | "foul":
                self.afflict(who, "jammed", shot.weapon)
            case "broken string":
                self.afflict(who, "damaged", shot.weapon, lasting=True)
            case "lose footing":
                self.afflict(who, "prone")
            case "strained weapon":
                self.afflict(who, "strained", shot.weapon)
                number = self.choices().get("strain_penalty", 10)
            case "drop ammunition" if not who.npc:
                number = sum(count for _, _, count in shot.spilled)
            case "exposed position":
                self.reveals_attacker = True
        gear = {} if self.reveals_attacker else {"weapon": shot.weapon, "ammo": shot.ammo}
        self.emit(
            "set_back",
            sees(who),
            who,
            setback=reply["option"],
            number=number,
            words=reply.get("text", ""),
            **gear,
        )
