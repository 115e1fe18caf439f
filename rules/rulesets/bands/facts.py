"""What an attack keeps of each side, so that it can be run again exactly as it first was."""

from typing import Literal

from rules.engine.dice import Throw
from rules.model.attack import Facts
from rules.model.exchange import Exchange
from rules.model.terms import Terms
from rules.rulesets.bands.settings import BandsSettings

Family = Literal["bow", "firearm", "thrown", "melee", "harm"]


class Weapon(Facts, frozen=True, kw_only=True, tag="bands_weapon"):
    family: Family
    damage: Terms = ()
    die: Throw | None = None
    """For harm that the GM gave as dice."""
    has_magazine: bool = False


class Defender(Facts, frozen=True, kw_only=True, tag="bands_defender"):
    standing: str
    helpless: str = ""
    defense: Terms
    passive: int = 0
    armour: int = 0
    health: int = 0
    health_left: int = 0


BandsExchange = Exchange[Weapon, Defender, BandsSettings]
