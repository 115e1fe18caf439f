"""What an attack keeps of each side, so that it can be run again exactly as it first was."""

from rules.engine.dice import Throw
from rules.engine.stored import Id, Stored
from rules.model.attack import Facts
from rules.model.exchange import Exchange
from rules.model.terms import Terms
from rules.rulesets.mastery.settings import MasterySettings

BLOCK, DODGE, COUNTERSTRIKE, IGNORE = "block", "dodge", "counterstrike", "ignore"


class Poise(Stored, frozen=True):
    """What the mishap tests need."""

    grip: Terms = ()
    footing: Terms = ()
    holding: str = ""
    """The weapon that a fumble would drop."""
    prone: bool = False


class Blow(Facts, frozen=True, kw_only=True, tag="mastery_blow"):
    """The attacker's side."""

    die: Throw
    bonus: Terms = ()
    aspect: str
    pierces: int = 0
    bleeds: bool = False
    zone_die: int = 0
    is_kick: bool = False
    location: str = ""
    """For harm that the GM has placed."""
    family: str = ""
    durability: int = 0
    base_range: int = 0
    stunned: bool = False
    poise: Poise = Poise()


class Layer(Stored, frozen=True):
    """A piece of armour, against one aspect."""

    covers: str
    protection: int = 0
    rigid: str = ""


class Hurt(Stored, frozen=True):
    """The wounds at one location."""

    location: str
    levels: int
    worst: str
    worst_level: int


class Counter(Stored, frozen=True):
    """The blow that a counterstrike would land."""

    weapon: str
    mode: str
    blow: Blow
    secret: bool = False


class Blocker(Stored, frozen=True):
    """The item that a block would be made with."""

    item: str
    durability: int
    is_shield: bool = False


class Defender(Facts, frozen=True, kw_only=True, tag="mastery_defender"):
    who: Id
    body: str = ""
    scale: int
    hide: int = 0
    layers: tuple[Layer, ...] = ()
    recorded_protection: dict[str, tuple[int, int, bool]] = {}
    """For a shot from format 1, the hide, worn armour and rigidity that it met, by location."""
    armoured: bool = False
    """Whether any location has enough armour to spoil a shaft."""
    cover: str = ""
    upright: bool = False
    """Whether their head is out of a kick's reach."""

    standing: str
    helpless: str = ""
    defences: dict[str, Terms] = {}
    """Each that is open to them, but for ignoring it."""
    blocker: Blocker | None = None
    blocks_with: str = ""
    """From format 2, which kept only "shield" or "weapon"."""
    counter: Counter | None = None

    state: str = ""
    state_with_waiting: str = ""
    """As it would be if they took every shock that waits."""
    shock: Terms
    hurts: tuple[Hurt, ...] = ()
    poise: Poise


MasteryExchange = Exchange[Blow, Defender, MasterySettings]
