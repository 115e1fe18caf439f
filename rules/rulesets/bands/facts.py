"""What an attack keeps of each side, so that it can be run again exactly as it first was."""

from typing import Literal

from rules.engine.dice import Throw
from rules.model.attack import Facts
from rules.model.exchange import Exchange
from rules.model.terms import Terms
from rules.rulesets.bands.settings import BandsSettings

EVADING = "evading (house rule)"

Family = Literal["bow", "firearm", "thrown", "melee", "harm"]


class Weapon(Facts, frozen=True, kw_only=True, tag="bands_weapon"):
    family: Family
    damage: Terms = ()
    die: Throw | None = None
    """The weapon's dice, or those of harm that the GM gave. Their bonus is among the terms."""
    ammo_die: Throw | None = None
    pierces: int = 0
    has_magazine: bool = False

    @property
    def dice(self) -> dict[str, Throw]:
        """By the purpose that each is rolled for."""
        every = {"impact": self.die, "ammunition": self.ammo_die}
        return {purpose: throw for purpose, throw in every.items() if throw}


class Defender(Facts, frozen=True, kw_only=True, tag="bands_defender"):
    standing: str
    helpless: str = ""
    defense: Terms
    passive: int = 0
    armour: int = 0
    health: int = 0
    health_left: int = 0


BandsExchange = Exchange[Weapon, Defender, BandsSettings]
