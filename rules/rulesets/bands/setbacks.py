"""The setbacks that a GM can pick after a Complication, and what each does."""

from rules.combat.events import AmmunitionLeft
from rules.engine.events import EVERYONE, Upshot, Wording
from rules.model.ammunition import Move, Place, Rest
from rules.model.combatant import DAMAGED, JAMMED, PRONE, STRAINED, Deed, sees
from rules.model.questions import RESOLVE, Ask, Typed
from rules.parsing.dice import read_throw
from rules.rulesets.bands.facts import BandsExchange

JAM, OVERHEAT, FOUL, RUN_DRY = "jam", "overheat", "foul", "run dry"
BROKEN_STRING, LOST_ARROW, LODGED = "broken string", "lost arrow", "lodged"
DROP_AMMUNITION, LOSE_FOOTING, EXPOSED = "drop ammunition", "lose footing", "exposed position"
STRAIN, DAMAGED_COVER, OWN_WORDS = "strained weapon", "damaged cover", "own words"

SETBACK = Ask("setback", "pick a setback for {}", typed={OWN_WORDS: Typed("What goes wrong")})

_BY_FAMILY = {
    "firearm": (JAM, OVERHEAT, FOUL, RUN_DRY, DROP_AMMUNITION),
    "bow": (BROKEN_STRING, LOST_ARROW, DROP_AMMUNITION),
    "thrown": (LODGED, DROP_AMMUNITION),
}
_WORDS = {
    JAM: "jams the {weapon}: it needs /ready",
    OVERHEAT: "overheats the {weapon}: it needs /ready",
    FOUL: "fouls the {weapon}: it needs /ready",
    RUN_DRY: "runs dry: the {weapon} needs /ready",
    BROKEN_STRING: "breaks the string of the {weapon}: it needs /quiver repair",
    LOST_ARROW: "will not get that {ammo} back",
    LODGED: "lodges the {ammo} out of reach",
    DROP_AMMUNITION: "drops {dropped} onto the field",
    LOSE_FOOTING: "loses their footing and is prone",
    EXPOSED: "gives their position away",
    STRAIN: "strains the {weapon}: −{number} until /ready",
    DAMAGED_COVER: "damages nearby cover",
    OWN_WORDS: "has a setback: {words}",
    RESOLVE: "has a setback, for the GM to tell",
}


class SetBack(Deed, frozen=True, tag="set_back"):
    setback: str
    weapon: str = ""
    ammo: str = ""
    number: int = 0
    """How many were dropped, or the penalty for a strain."""
    words: str = ""
    """The GM's own."""

    def _told(self) -> str:
        return _WORDS.get(self.setback, _WORDS[RESOLVE]).format(
            weapon=self.weapon or "weapon",
            ammo=self.ammo or "ammunition",
            dropped=f"{self.number} × {self.ammo}" if self.number and self.ammo else "some ammunition",
            number=self.number,
            words=self.words.removesuffix("."),
        )

    def predicate(self, words: Wording) -> str:
        return self._told()

    def brief(self) -> str:
        return f"{self.who.name} {self._told()}"

    def upshot(self) -> Upshot:
        return Upshot("has a setback", "have setbacks")


def _possible(exchange: BandsExchange) -> list[str]:
    """Those that would do something."""
    own = _BY_FAMILY.get(exchange.facts.family, ())
    setbacks = [*own, LOSE_FOOTING, EXPOSED, STRAIN, DAMAGED_COVER, OWN_WORDS]
    attacker, declared = exchange.present(exchange.attacker), exchange.declared
    if not declared.weapon:
        setbacks.remove(STRAIN)
    if attacker and attacker.has(PRONE):
        setbacks.remove(LOSE_FOOTING)
    # Everyone sees the menu, and an NPC's quiver is secret.
    if own and attacker and not attacker.who.npc and not exchange.game.count(attacker.pile(declared.ammo)):
        setbacks.remove(DROP_AMMUNITION)
    return setbacks


def suffer(exchange: BandsExchange) -> None:
    attacker, declared = exchange.attacker, exchange.declared
    if not (exchange.reply(SETBACK, attacker) or exchange.present(attacker)):
        return
    reply = exchange.ask(SETBACK, attacker, _possible(exchange))

    number = _apply(exchange, reply.option)
    gear = ("", "") if declared.secret_gear else (declared.weapon, declared.ammo)
    if exchange.reveals_attacker:
        exchange.emit(SetBack(attacker.but(hidden=False), reply.option), to=EVERYONE)
    else:
        exchange.emit(SetBack(attacker, reply.option, *gear, number, reply.text), to=sees(attacker))


def _apply(exchange: BandsExchange, setback: str) -> int:
    """Returns the number that its card gives, if it has one."""
    attacker, weapon = exchange.attacker, exchange.declared.weapon
    if setback in (JAM, OVERHEAT, FOUL) or (setback == RUN_DRY and not exchange.facts.has_magazine):
        exchange.afflict(attacker, JAMMED, weapon)
    elif setback == RUN_DRY:
        exchange.spill(lambda: _unloading(exchange))
        _recount(exchange, in_magazine=0)
    elif setback == BROKEN_STRING:
        exchange.afflict(attacker, DAMAGED, weapon, lasting=True)
    elif setback in (LOST_ARROW, LODGED):
        exchange.rest = Rest.ASTRAY
    elif setback == DROP_AMMUNITION:
        dropped = sum(move.number for move in exchange.spill(lambda: _dropping(exchange)))
        _recount(exchange, dropped=dropped)
        return 0 if attacker.npc else dropped
    elif setback == LOSE_FOOTING:
        exchange.afflict(attacker, PRONE)
    elif setback == EXPOSED:
        exchange.reveals_attacker = True
    elif setback == STRAIN:
        exchange.afflict(attacker, STRAINED, weapon)
        return exchange.settings.strain_penalty
    return 0


def _unloading(exchange: BandsExchange) -> list[Move]:
    shooter = exchange.present(exchange.attacker)
    if shooter is None:
        return []
    return [
        Move(each.pile, shooter.store(each.pile.item), each.count)
        for each in shooter.loaded(exchange.declared.weapon)
    ]


def _dropping(exchange: BandsExchange) -> list[Move]:
    """An NPC who never runs out has some to drop all the same."""
    game, ammo, attacker = exchange.game, exchange.declared.ammo, exchange.present(exchange.attacker)
    count = read_throw(exchange.settings.dropped_ammunition).roll(exchange.dice, "dropped")
    if attacker is None or (ammo in game.items and not attacker.is_scarce(game.items[ammo])):
        return []
    source = attacker.store(ammo)
    if attacker.counts(ammo):
        count = min(count, game.count(source))
    encounter = (
        0 if exchange.attack.shaft and not exchange.attack.shaft.encounter else exchange.attack.encounter
    )
    ground = source.but(place=Place.FIELD, encounter=encounter, rest=Rest.DROPPED)
    return [Move(source, ground, count)] if count > 0 else []


def _recount(exchange: BandsExchange, *, dropped: int = 0, in_magazine: int | None = None) -> None:
    """The count that the shot left is no longer so."""
    for count in exchange.declared.remarks:
        if isinstance(count, AmmunitionLeft):
            magazine = count.in_magazine if in_magazine is None or count.in_magazine is None else in_magazine
            now = AmmunitionLeft(count.item, max(0, count.left - dropped), magazine)
            exchange.emit_numbers(now, exchange.attacker)
