"""A combatant's derived numbers: attributes and skills, and what comes off them."""

from collections.abc import Mapping
from functools import cached_property

from rules.model.catalogue import Catalogue, Kind
from rules.model.combatant import Sheet
from rules.model.terms import Terms, terms, total
from rules.rulesets.mastery.bodies import Body
from rules.rulesets.mastery.checks import chance
from rules.rulesets.mastery.facts import Hurt, Layer
from rules.rulesets.mastery.items import figures
from rules.rulesets.mastery.rows import CURED, GRIEVOUS, MINOR, SERIOUS, Wound
from rules.rulesets.mastery.skills import ATTRIBUTES, SKILLS

OTHER_STATS = ("fatigue", "encumbrance", "reach", "scale", "hide", "move", "flies")

_KNACKS = {"throwing": "legerdemain", "dodge": "acrobatics"}
_USES_BEST_ARMS = ("throwing", "melee")
_ARMS = 2


class StatBlock:
    """Made from one sheet and one set of wounds, and never changed, so it keeps what it works out."""

    def __init__(
        self,
        sheet: Sheet,
        body: Body,
        catalogue: Catalogue,
        wounds: tuple[Wound, ...],
        blood_fatigue: int = 0,
        infection_fatigue: int = 0,
    ) -> None:
        self._fatigues = (
            ("fatigue", sheet.stats.get("fatigue", 0)),
            ("lost blood", blood_fatigue),
            ("infection", infection_fatigue),
        )
        self.fatigue = sum(value for _, value in self._fatigues)
        """The sheet's own, which rests away, and that from lost blood and infection, which does not."""
        self._stats: Mapping[str, int] = sheet.stats
        self.body = body
        self.wounds = wounds
        self._has_a_grievous_wound = any(each.level >= GRIEVOUS for each in wounds)
        self.gear = [figures(item) for name in sheet.gear if (item := catalogue.items.get(name))]
        self.armour = [item for item in self.gear if item.kind is Kind.ARMOUR]
        self.shields = [item for item in self.gear if item.kind is Kind.SHIELD]
        self._terms: dict[tuple[str, bool, int, str], Terms] = {}
        self._layers: dict[str, tuple[Layer, ...]] = {}

    def __getitem__(self, name: str) -> int:
        if (value := self._stats.get(name)) is not None:
            return value
        if name in SKILLS:
            return SKILLS[name].multiple * self.skill_base(name)
        if name in ("scale", "move", "flies"):
            return int(getattr(self.body, name))
        return 10 if name in ATTRIBUTES else 0

    def _mean(self, first: str, second: str) -> int:
        """Of two attributes, with a half rounded towards the first."""
        both = self[first] + self[second]
        return (both + 1) // 2 if self[first] > self[second] else both // 2

    def skill_base(self, name: str) -> int:
        return self._mean(SKILLS[name].first, SKILLS[name].second)

    @cached_property
    def healing_base(self) -> int:
        return self._mean("endurance", "will")

    def index(self, name: str) -> int:
        return self[name] // 10

    def untrained_floor(self, name: str) -> int:
        """For the crossbow and the bench: the better of the skill and three times its base."""
        return max(self[name], 3 * self.skill_base(name))

    def hide(self, aspect: str) -> int:
        return self._stats.get("hide", self.body.natural.get(aspect, 0))

    def layers(self, aspect: str) -> tuple[Layer, ...]:
        if aspect not in self._layers:
            self._layers[aspect] = tuple(
                Layer(item.covers, getattr(item, aspect), "" if item.rigid == "no" else item.rigid)
                for item in self.armour
            )
        return self._layers[aspect]

    @cached_property
    def hurts(self) -> tuple[Hurt, ...]:
        found: dict[str, Hurt] = {}
        for wound in sorted(self.wounds, key=lambda wound: (wound.level, wound.cause)):
            others = found[wound.location].levels if wound.location in found else 0
            found[wound.location] = Hurt(wound.location, others + wound.level, wound.cause, wound.level)
        return tuple(found.values())

    def worst_wound(self, skill: str, *, hands: int = 1, role: str = "") -> Wound | None:
        """The worst among the parts that a skill uses. A throw or a blow uses only its `hands` best arms.

        A natural attack uses only the parts that have its `role`.
        """
        if not self.wounds or not is_impaired_by_wounds(skill):
            return None
        by_part: dict[str, Wound] = {}
        arms, roles = set(), {role} if role else SKILLS[skill].roles
        for wound in sorted(self.wounds, key=lambda wound: wound.level):
            if wound.level == MINOR and wound.rate >= CURED:
                continue
            if (at := self.body.locations.get(wound.location)) and at.roles & roles:
                by_part[at.part] = wound
                if at.limb == "arm":
                    arms.add(at.part)
        if skill in _USES_BEST_ARMS and not role:
            worst_first = sorted(arms, key=lambda part: (-by_part[part].level, part))
            for part in worst_first[: _ARMS - hands]:
                del by_part[part]
        return max(by_part.values(), key=lambda wound: wound.level, default=None)

    def crippling(self, skill: str, *, hands: int = 1, role: str = "") -> Wound | None:
        """The wound that would make any test of this skill fail outright."""
        wound = self.worst_wound(skill, hands=hands, role=role) if self._has_a_grievous_wound else None
        return wound if wound and wound.level >= GRIEVOUS else None

    def less_fatigue(self) -> list[tuple[str, int]]:
        return [(name, -value) for name, value in self._fatigues]

    def _burdens(self, name: str, *, hands: int = 1, role: str = "") -> list[tuple[str, int]]:
        found = self.less_fatigue()
        if name in SKILLS and SKILLS[name].fights:
            found.append(
                ("encumbrance", -self["encumbrance"] - sum(item.encumbrance for item in self.armour))
            )
        if wound := self.worst_wound(name, hands=hands, role=role):
            found.append(("wounded", -10 if wound.level >= SERIOUS else -5))
        return found

    def terms(self, name: str, *, floor: bool = False, hands: int = 1, role: str = "") -> Terms:
        """The named sum that a skill or attribute tests at. With `floor`, from `untrained_floor`."""
        key = name, floor, hands, role
        if key not in self._terms:
            level = (
                5 * self[name] if name in ATTRIBUTES else self.untrained_floor(name) if floor else self[name]
            )
            knack = [(_KNACKS[name], 2 * self.index(_KNACKS[name]))] if name in _KNACKS else []
            needs_sight = "perception" in (
                (SKILLS[name].first, SKILLS[name].second) if name in SKILLS else (name,)
            )
            helm = max([item.perception for item in self.armour], default=0) if needs_sight else 0
            burdens = self._burdens(name, hands=hands, role=role)
            self._terms[key] = terms((name.capitalize(), level), *knack, *burdens, ("helm", -helm))
        return self._terms[key]

    def _keep_control(self, attribute: str, skill: str) -> Terms:
        if self.crippling(skill):
            return self.terms(attribute)
        return max(self.terms(attribute), self.terms(skill), key=chance)

    @cached_property
    def grip(self) -> Terms:
        return self._keep_control("dexterity", "legerdemain")

    @cached_property
    def footing(self) -> Terms:
        return self._keep_control("agility", "acrobatics")

    @cached_property
    def dodge_index(self) -> int:
        return max(0, total(terms(("dodge", self["dodge"]), *self._burdens("dodge"))) // 10)


def is_impaired_by_wounds(name: str) -> bool:
    """A shock test is not: the wound is in the Shock Index already."""
    return name in SKILLS and bool(SKILLS[name].roles)


def strength_impact(strength: int) -> int:
    return (strength - 10) // 2 if strength >= 5 else 2 * strength - 12
