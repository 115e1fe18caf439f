"""The ways in which someone could attack, and what they could do to get a weapon ready."""

from collections.abc import Iterator
from contextlib import suppress

from rules.actions.deeds.ready import Ready
from rules.actions.gear.bench import Repair
from rules.actions.offers.offer import Choice, Offer, Option, code
from rules.combat import weapons
from rules.engine.errors import NothingToDo, NoWeapon, Refusal, Stale
from rules.model.catalogue import Kind
from rules.model.combatant import DAMAGED, DROPPED, JAMMED, SLUNG, STRAINED
from rules.model.exchange import Missile
from rules.model.fighter import Fighter, MeleeOption
from rules.model.kept import kept


def missile_code(missile: Missile) -> str:
    return code(missile.weapon.name, missile.ammo.name)


def melee_code(option: MeleeOption) -> str:
    return code(option.weapon, option.mode)


def missile_name(missile: Missile) -> str:
    return " · ".join(dict.fromkeys((missile.weapon.name, missile.ammo.name)))


def melee_name(option: MeleeOption) -> str:
    return " · ".join(filter(None, (option.weapon, option.mode)))


def missiles(fighter: Fighter) -> Iterator[Missile]:
    """Each weapon with each kind of ammunition, the usual first."""
    try:
        usual = weapons.choose_missile(fighter, None, None)
    except Refusal:
        return
    yield usual
    seen, items = {missile_code(usual)}, fighter.game.items
    for name, weapon in weapons.missile_weapons(fighter).items():
        loaded = [items[each.pile.item] for each in fighter.loaded(name) if each.pile.item in items]
        for ammo in (*loaded, *weapons.on_hand(fighter, weapon)):
            if (key := missile_code(Missile(weapon, ammo))) not in seen:
                seen.add(key)
                yield Missile(weapon, ammo)


@kept
def blows(fighter: Fighter) -> list[MeleeOption]:
    """The usual first."""
    return list(dict.fromkeys(weapons.likeliest_first(fighter, fighter.melee_options())))


def missile_meant(fighter: Fighter, way: str) -> Missile:
    """With no way given, the first that is ready, or else the first with anything left to shoot."""
    unready = []
    for missile in missiles(fighter):
        unready.append(missile)
        if missile_code(missile) == way:
            return missile
        if not way:
            with suppress(Refusal):
                weapons.need_ready(fighter, missile)
                return missile
    if not unready:
        raise NoWeapon(f"{fighter.name} has no missile weapon.", cause="no missile weapon")
    if way:
        raise Stale(f"{fighter.name} no longer has that to shoot with.", cause="no such weapon")
    return next((each for each in unready if weapons.shots_left(fighter, each, 1)), unready[0])


def blow_meant(fighter: Fighter, way: str) -> MeleeOption:
    options = blows(fighter)
    if not options:
        raise NoWeapon(f"{fighter.name} has nothing to strike with.", cause="no weapon")
    found = next((each for each in options if not way or melee_code(each) == way), None)
    if found is None:
        raise Stale(f"{fighter.name} no longer has that to strike with.", cause="no such weapon")
    return found


def things_to_ready(fighter: Fighter) -> dict[str, Ready]:
    """By code: whatever is dropped, jammed, strained, slung or short of a full load."""
    conditions, items, found = fighter.conditions, fighter.game.items, {}
    faulty = {each.item for each in conditions if each.name in (DROPPED, JAMMED, STRAINED)}
    for weapon in weapons.missile_weapons(fighter).values():
        if weapon.name in faulty or fighter.needs_ready(weapon):
            with suppress(Refusal):
                missile = Missile(weapon, weapons.ammo_to_load(fighter, weapon))
                if weapon.name in faulty or weapons.room_for(fighter, missile):
                    found[missile_code(missile)] = ready_missile(fighter, missile)
    for name in sorted(faulty):
        if name in fighter.sheet.gear and name in items and items[name].kind in (Kind.MELEE, Kind.SHIELD):
            found[code(name)] = Ready(name, character=fighter.id)
    if any(each.name == SLUNG for each in conditions):
        for shield in fighter.gear(Kind.SHIELD)[:1]:
            found.setdefault(code(shield.name), Ready(shield.name, character=fighter.id))
    return found


def ready_missile(fighter: Fighter, missile: Missile) -> Ready:
    return Ready(missile.weapon.name, missile.ammo.name, fighter.id)


def plan_ready(offer: Offer) -> None:
    fighter, way = offer.fighter, offer.choice.way
    wanted = things_to_ready(fighter)
    deed = wanted.get(way) if way else next(iter(wanted.values()), None)
    if deed is None and way:
        # Changing what a weapon is loaded with is offered only as the way to that shot.
        deed = ready_missile(fighter, missile_meant(fighter, way))
    if deed is None:
        raise NothingToDo(f"{fighter.name} has nothing to ready.", cause="nothing to ready")
    offer.name, offer.deeds = deed.weapon or "", (deed,)
    deed.check(fighter.game)


def damaged_weapons(fighter: Fighter) -> dict[str, str]:
    return {code(each.item): each.item for each in fighter.conditions if each.name == DAMAGED}


def plan_mend(offer: Offer) -> None:
    fighter, way = offer.fighter, offer.choice.way
    damaged = damaged_weapons(fighter)
    name = damaged.get(way) if way else next(iter(damaged.values()), None)
    if name is None:
        raise NothingToDo(f"{fighter.name} has no such weapon to repair.", cause="nothing to repair")
    offer.name, offer.deeds = name, (Repair(name, character=fighter.id),)
    offer.deeds[0].check(fighter.game)


def remedies(fighter: Fighter, weapon: str, missile: Missile | None = None) -> list[Choice]:
    """What might make that weapon usable."""
    if fighter.has(DAMAGED, weapon):
        return [Choice(Option.MEND, code(weapon))]
    item = fighter.game.items.get(weapon)
    if missile is None and item and item.kind in (Kind.LAUNCHER, Kind.THROWN):
        return [
            Choice(Option.READY, way)
            for way, deed in things_to_ready(fighter).items()
            if deed.weapon == weapon
        ]
    return [Choice(Option.READY, missile_code(missile) if missile else code(weapon))]
