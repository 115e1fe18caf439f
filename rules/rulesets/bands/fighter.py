"""A combatant in `bands`, and the damage that they have taken."""

from typing import Annotated, Self, cast

from msgspec import Meta

from rules.engine import limits
from rules.engine.rows import Row
from rules.engine.stored import Id
from rules.model.battlefield import are_foes
from rules.model.catalogue import Item, Kind
from rules.model.combatant import BUTT, PINNED, PRONE
from rules.model.fighter import Fighter, MeleeOption
from rules.model.kept import kept
from rules.rulesets.bands.items import figures
from rules.rulesets.bands.settings import BandsSettings

AIM_BONUS, AIM_AP = 5, 3
FISTS = "fists"

_BALANCE = {"balanced": 0, "typical": -5, "awkward": -10}


class Damage(Row, frozen=True, tag="damage"):
    group_by, key_by = "who", "cause"
    limit = limits.WOUNDS, "wounds on one combatant. A GM can clear them with /gm wound"

    who: Id
    cause: str
    """The attack that brought it, or else a number of its own."""
    amount: Annotated[int, Meta(gt=0)]

    @property
    def label(self) -> str:
        return "wound"

    def treated_like(self, original: Self, treated: Self | None) -> Self | None:
        amount = self.amount + (treated.amount if treated else 0) - original.amount
        return self.but(amount=amount) if amount > 0 else None


class Respite(Row, frozen=True, tag="respite"):
    """The rest and tending that someone has had between one wound and the next, until they are whole.

    It is kept apart from the wounds so that, when one is ruled away, what healed it heals the others.
    """

    group_by, key_by = "who", "entry"
    limit = Damage.limit

    who: Id
    entry: Id
    """That in which it began."""
    wounds: tuple[str, ...]
    """The causes of those that they had then."""
    full_health: int
    health: Annotated[int, Meta(ge=0)] = 0
    """Given back so far."""
    minutes: Annotated[int, Meta(ge=0)] = 0


def _unhealed(wounds: list[Damage], respites: list[Respite]) -> int:
    """Health rises from where it showed, however far past 0 the damage went."""
    uncounted, damage = {each.cause: each.amount for each in wounds}, 0
    for respite in sorted(respites, key=lambda each: each.entry):
        damage += sum(uncounted.pop(cause, 0) for cause in respite.wounds)
        if respite.health:
            damage = max(0, min(damage, respite.full_health) - respite.health)
    return damage + sum(uncounted.values())


class BandsFighter(Fighter):
    @property
    def settings(self) -> BandsSettings:
        return cast("BandsSettings", self.game.settings)

    def stat(self, name: str) -> int:
        if (value := self.sheet.stats.get(name)) is not None:
            return value
        return 0 if self.id == BUTT and name != "health" else getattr(self.settings, f"default_{name}", 0)

    @property
    @kept
    def armour(self) -> int:
        return self.stat("armour") + sum([figures(each).armour for each in self.gear(Kind.ARMOUR)])

    @property
    def wounds(self) -> list[Damage]:
        return self.game.rows(Damage, self.id)

    @property
    def damage_taken(self) -> int:
        return self.game.derive(Damage, self.id, _unhealed, self.game.rows(Respite, self.id))

    @property
    @kept
    def health_left(self) -> int:
        return max(0, self.stat("health") - self.damage_taken)

    @property
    def down(self) -> str:
        return "" if self.health_left else "down"

    def health(self, *, numbers: bool) -> list[str]:
        found = super().health(numbers=numbers)
        if numbers:
            return [*found, f"health {self.health_left}/{self.stat('health')}"]
        return found or (["wounded"] if self.damage_taken else [])

    def why_not_evade(self) -> str:
        why = self.down or self.first_of(PINNED, PRONE)
        return f"{self.name} is {why} and cannot evade." if why else ""

    def evasion_penalty(self) -> int:
        return -self.settings.evasion_step * (self.stat("defense") // 10)

    @property
    def unfocused(self) -> str:
        return super().unfocused or ("threatened" if self._has_a_foe_in_reach() else "")

    def _has_a_foe_in_reach(self) -> bool:
        """The hidden are left out, or the refusal to aim would give them away."""
        here, game = self.position, self.game
        near = game.battlefield.within(self.settings.melee_reach, here) if here else ()
        foes = (self.find(game, who.id) for who in near if are_foes(self.who, who) and not who.hidden)
        in_sight = (foe for foe in foes if foe and game.battlefield.wall_cover(foe.id, self.id) != "full")
        return any(not foe.out for foe in in_sight)

    def is_scarce(self, item: Item) -> bool:
        return item.counted or self.settings.scarce_stones

    def base_range(self, weapon: Item) -> int:
        entry = figures(weapon)
        return entry.range or self.stat("strength") + _BALANCE[entry.balance]

    def melee_options(self) -> list[MeleeOption]:
        reach = self.settings.melee_reach
        armed = [
            MeleeOption(item.name, "", reach) for item in (*self.gear(Kind.MELEE), *self.thrown_weapons())
        ]
        return [*armed, MeleeOption("", FISTS, reach)]
