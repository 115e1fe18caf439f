"""A shot as an attack: what every ruleset's have in common."""

import math
from collections.abc import Iterator

from data.upgrade.stored import Json
from data.upgrade.to_format_2 import old
from data.upgrade.to_format_2.moment import Moment
from data.upgrade.to_format_2.rows import RowConverter, moves, point, terms

GM, NUMBERS, EVERYONE = 0, 1, 2
"""Who may know of an event. The narrower of two is their `min`."""
BUTT = 1

_MEASURED = {
    "set by the GM": "gm",
    "declared": "declared",
    "from positions": "positions",
    "from position 0": "origin",
    "as last shot": "last_shot",
    "as the first target": "first_target",
    "default": "default",
}
_REMARKS = {
    "rolled by hand": "rolled_by_hand",
    "unaware: declared": "unaware_declared",
    "aim given up": "aim_given_up",
    "allowed by the GM": "allowed",
}
_SECOND_ACTION = "second action in round "
_TYPED, _RULED = ("modifier", "declared modifier"), "ruled modifier"


def sees(*people: old.Who) -> int:
    return GM if any(who.hidden for who in people) else EVERYONE


def knows_numbers_of(*people: old.Who) -> int:
    return min(sees(*people), NUMBERS if any(who.npc for who in people) else EVERYONE)


class ShotConverter:
    """Converts one shot. Its result is what was recorded: nothing is rolled or worked out again."""

    def __init__(self, shot: old.Shot, rows: RowConverter, then: Moment) -> None:
        self.shot = shot
        self.rows = rows
        self.then = then
        self.knows_roll = min(knows_numbers_of(shot.shooter), sees(shot.target))
        self.events: list[Json] = []
        self.effects: list[Json] = []
        self.reveals_attacker = False

    # What each ruleset supplies

    def facts(self) -> Json:
        raise NotImplementedError

    def tell(self) -> None:
        """Gather the events and the effects."""
        raise NotImplementedError

    def recorded(self) -> Json:
        """Those of the victim's figures that the shot kept, so that running it again gives what it gave."""
        raise NotImplementedError

    def crowd(self) -> list[Json]:
        return [{"who": self.rows.who(who)} for who in self.shot.crowd]

    def reply(self, ask: str, answer: str) -> Json:
        return {"who": self.shot.victim.id, "option": answer}

    def choices(self) -> Json:
        return {row["name"]: row["value"] for row in self.then.rows("choice")}

    # The rest

    def emit(self, event: str, audience: int, who: old.Who | None = None, **fields: object) -> None:
        subject = {"who": self.rows.who(who)} if who else {}
        self.events.append({"event": event, "audience": audience, **subject, **fields})

    def afflict(self, who: old.Who, name: str, item: str = "", *, lasting: bool = False) -> None:
        fields = {"who": who.id, "name": name, "item": item, "cause": self.shot.id}
        self.effects.append({"row": "condition", **fields, "scene": 0 if lasting else self.then.scene})

    def on_grid(self, at: old.Point) -> Json:
        """A volley without positions had its shooter at 0, and now has its mark there."""
        lob = self.shot.lob
        if lob is None or lob.mapped:
            return point(at)
        return point(round(here - mark, 6) for here, mark in zip(at, lob.mark, strict=True))

    def attack(self) -> Json:
        shot, declared = self.shot, self._declaration()
        self.tell()
        found_nobody = shot.lob and not (shot.struck or shot.blow)
        has_landed = shot.outcome != "pending" and not found_nobody
        return {
            "entry": shot.entry,
            "number": shot.number,
            "scene": self.then.scene,
            "encounter": self.then.encounter,
            "declared": declared,
            "dice": shot.dice,
            "replies": [{"ask": ask} | self._reply(ask, answer) for ask, answer in shot.answers.items()],
            "ruling": shot.ruling and self._ruling(shot.ruling, declared),
            "recorded": self.recorded() if has_landed else None,
            "result": {
                "outcome": shot.outcome,
                "victim": self.rows.who(shot.victim),
                "waiting": shot.waiting,
                "events": self.events,
                "effects": self.effects,
                "reveals_attacker": self.reveals_attacker,
            },
            "shaft": shot.pile._asdict() if shot.pile and shot.pile.place == "on_field" else None,
            "spilled": moves(shot.spilled) or None,
        }

    def _declaration(self) -> Json:
        shot, lob, then = self.shot, self.shot.lob, self.then
        shares_crowd = then.is_volley and shot.number > 0
        on_target = {"evading", "evading (house rule)"} | {
            row["name"]
            for row in then.rows("modifier")
            if (row["scene"], row.get("on"), row.get("who")) == (then.scene, "target", shot.target.id)
        }
        sum_of = shot.attack.terms
        kept = ("weapon", "ammo", "band", "at", "unaware", "massed")
        return {name: getattr(shot, name) for name in kept} | {
            "kind": "shot",
            "attacker": self.rows.who(shot.shooter),
            "target": self.rows.who(shot.target),
            "range": self._range(),
            "terms": terms(each for each in sum_of if each[0] not in (*on_target, *_TYPED, _RULED)),
            "target_terms": terms(each for each in sum_of if each[0] in on_target.difference(_TYPED)),
            "modifier": terms(each for each in sum_of if each[0] in _TYPED),
            "crowd": [] if shares_crowd else self.crowd(),
            "shares_crowd": shares_crowd,
            "lob": lob
            and {"origin": self.on_grid(lob.origin), "mark": self.on_grid(lob.mark), "mapped": lob.mapped},
            "facts": self.facts(),
            "choices": self.choices(),
            "remarks": [*self._remarks()],
        }

    def _range(self) -> Json:
        shot, then = self.shot, self.then
        here, there = (
            then.get("position", then.scene, who.id).get("at") for who in (shot.shooter, shot.target)
        )
        if not there and shot.lob and shot.lob.mapped:
            there = shot.lob.mark
        return {
            "distance": shot.distance,
            "measured": _MEASURED.get(shot.measured, ""),
            "by_positions": round(math.dist(here, there), 6) if here and there else None,
        }

    def _remarks(self) -> Iterator[Json]:
        shot, in_sight = self.shot, sees(self.shot.shooter)
        for mark in shot.marks:
            if mark.startswith(_SECOND_ACTION):
                yield {
                    "event": "second_action",
                    "round": int(mark.removeprefix(_SECOND_ACTION)),
                    "audience": in_sight,
                }
            elif mark in _REMARKS:
                yield {"event": "remarked", "remark": _REMARKS[mark], "audience": in_sight}
        if shot.note:
            yield {"event": "noted", "note": shot.note, "audience": sees(shot.shooter, shot.target)}
        if shot.left is not None:
            audience = knows_numbers_of(shot.shooter)
            yield {"event": "ammunition_left", "item": shot.ammo, "left": shot.left, "audience": audience}

    def _reply(self, ask: str, answer: str) -> Json:
        if ask != "defence":
            return self.reply(ask, answer)
        if self.shot.defence:
            answer = self.shot.defence.kind
        return {"who": self.shot.victim.id, "option": "resolve" if answer == "best" else answer}

    def _ruling(self, ruling: old.Ruling, declared: Json) -> Json:
        fields: Json = {"outcome": ruling.outcome or None, "reason": ruling.reason}
        fields["modifier"] = dict(self.shot.attack.terms).get(_RULED)
        if ruling.redirected:
            fields |= {"target": self.rows.who(self.shot.victim), "target_terms": declared["target_terms"]}
        if ruling.outcome != "miss":
            fields |= {"location": ruling.location, "damage": ruling.damage}
        return fields
