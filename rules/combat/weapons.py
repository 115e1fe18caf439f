"""Which weapon and ammunition someone means, and getting it loaded."""

from contextlib import suppress

from rules.engine.errors import NoAmmunition, NoWeapon, Refusal, Unknown, Unready
from rules.model.ammunition import Place, Stock
from rules.model.catalogue import WEAPONS, Item, Kind
from rules.model.combatant import DAMAGED, DROPPED, JAMMED
from rules.model.exchange import Missile
from rules.model.fighter import Fighter, MeleeOption
from rules.model.kept import kept
from rules.parsing.names import Names, find, fold
from rules.parsing.text import listed


@kept
def missile_weapons(fighter: Fighter) -> dict[str, Item]:
    """What they carry, and whatever in the quiver can be thrown."""
    items, stocks = fighter.game.items, fighter.game.rows(Stock, fighter.id)
    held = (each.pile.item for each in stocks if each.pile.place is not Place.GONE)
    return {
        name: item
        for name in (*fighter.sheet.gear, *held)
        if (item := items.get(name)) and item.kind in WEAPONS
    }


def fits(weapon: Item, ammo: Item) -> bool:
    if weapon.kind is Kind.THROWN:
        return ammo.name == weapon.name
    return ammo.kind is Kind.AMMUNITION and fold(ammo.type) == fold(weapon.takes)


def choose_missile(fighter: Fighter, weapon: str | None, ammo: str | None) -> Missile:
    """Whether there is any left is for `need_ammo` to say."""
    chosen = choose_weapon(fighter, weapon, ammo)
    return Missile(chosen, _named_ammo(fighter, chosen, ammo) if ammo else usual_ammo(fighter, chosen))


def choose_weapon(fighter: Fighter, text: str | None, ammo: str | None = None) -> Item:
    game, last = fighter.game, fighter.habit.weapon
    # The usual case, a launcher used last time, needs no look through the quiver.
    if not (text or ammo) and last in fighter.sheet.gear:
        usual = game.items.get(last)
        if usual and usual.kind in WEAPONS:
            return usual

    own = missile_weapons(fighter)
    if text and text in own:
        return own[text]
    if text:
        with suppress(Unknown):
            return find(text, "weapon", Names(own.items()))
        return _weapon_not_carried(fighter, text, f"{fighter.name} has {listed(own) or 'none'}.")
    if not own:
        raise NoWeapon(
            f"{fighter.name} has no missile weapon. Take one up with /character equip.",
            cause="no missile weapon",
        )
    likely = sorted(own.values(), key=lambda item: item.name != last)
    named = game.known_items.get(ammo) if ammo else None
    return next((item for item in likely if named and fits(item, named)), likely[0])


def _weapon_not_carried(fighter: Fighter, text: str, advice: str) -> Item:
    item = find(text, "weapon", fighter.game.known_items, advice=advice)
    if item.kind is Kind.THROWN:
        if not fighter.counts(item.name):
            return item
        raise NoWeapon(f"{fighter.name} has no {item.name}. Add one with /quiver add.")
    if item.kind is Kind.LAUNCHER:
        raise NoWeapon(f"{fighter.name} does not carry a {item.name}. Take it up with /character equip.")
    raise NoWeapon(f"{item.name} is not a missile weapon. {advice}")


def on_hand(fighter: Fighter, weapon: Item) -> list[Item]:
    """The ammunition that they could load: what their gear names first, then the most plentiful."""
    game, gear = fighter.game, fighter.sheet.gear
    kinds = [weapon] if weapon.kind is Kind.THROWN else game.catalogue.ammunition.get(fold(weapon.takes), [])
    held = {each.pile.item: each.count for each in fighter.stocks(Place.SERVICEABLE)}
    found = [
        item
        for item in kinds
        if item.name in held or (not fighter.counts(item.name) and (item.name in gear or not item.secret))
    ]
    return sorted(found, key=lambda item: (item.name not in gear, -held.get(item.name, 0)))


def _named_ammo(fighter: Fighter, weapon: Item, text: str) -> Item:
    known = fighter.game.known_items
    ammo = known.get(text)
    if ammo is None:
        with suppress(Unknown):
            ammo = find(text, "ammunition", Names((item.name, item) for item in on_hand(fighter, weapon)))
    ammo = ammo or find(text, "ammunition", known, advice="/quiver show lists yours.")
    if not fits(weapon, ammo):
        takes = (
            f"takes only {weapon.takes} ammunition" if weapon.takes else "is thrown, and takes no ammunition"
        )
        raise Refusal(
            f"The {weapon.name} {takes}, so it cannot shoot {ammo.name}. Leave out ammo, or name another."
        )
    return ammo


def usual_ammo(fighter: Fighter, weapon: Item) -> Item:
    game = fighter.game
    if weapon.kind is Kind.THROWN:
        return weapon
    for name in (*[each.pile.item for each in fighter.loaded(weapon.name)], fighter.habit.ammo):
        if (item := game.items.get(name)) and fits(weapon, item):
            return item
    kinds = on_hand(fighter, weapon) or [
        item for item in game.catalogue.ammunition.get(fold(weapon.takes), ()) if not item.secret
    ]
    if not kinds:
        raise NoAmmunition(
            f"The catalogue has no ammunition of type {weapon.takes}. A GM can add some with /gm homebrew."
        )
    return kinds[0]


def choose_melee(fighter: Fighter, weapon: str | None, mode: str | None) -> MeleeOption:
    """With nothing named: the last way they struck, or else the likeliest that is to hand."""
    options = fighter.melee_options()
    if not options:
        raise NoWeapon(f"{fighter.name} has nothing to strike with. Take a weapon up with /character equip.")
    # A button or tactics name one exactly, which needs no search.
    if exact := next((each for each in options if (each.weapon, each.mode) == (weapon, mode or "")), None):
        need_to_hand(fighter, exact.weapon)
        return exact
    if weapon:
        names = Names((name, name) for each in options if (name := each.weapon or each.mode))
        advice = (
            f"{fighter.name} can strike with "
            f"{listed(dict.fromkeys(o.weapon or o.mode for o in options), 'or')}."
        )
        chosen = find(weapon, f"weapon of {fighter.name}'s", names, advice=advice)
        options = [each for each in options if chosen == (each.weapon or each.mode)]
    if mode:
        if not any(each.mode for each in options):
            raise Refusal("There is only one way to strike with that. Leave out mode.")
        chosen = find(mode, "mode", Names((each.mode, each.mode) for each in options if each.mode))
        options = [each for each in options if each.mode == chosen]

    option = likeliest_first(fighter, options)[0]
    need_to_hand(fighter, option.weapon)
    return option


def is_out_of_use(fighter: Fighter, weapon: str) -> bool:
    return bool(weapon) and (fighter.has(DROPPED, weapon) or fighter.has(DAMAGED, weapon))


def likeliest_first(fighter: Fighter, options: list[MeleeOption]) -> list[MeleeOption]:
    habit = fighter.habit
    return sorted(
        options,
        key=lambda each: (
            is_out_of_use(fighter, each.weapon),
            not each.weapon or each.weapon != habit.melee_weapon,
            (each.weapon, each.mode) != (habit.melee_weapon, habit.mode),
        ),
    )


def need_to_hand(fighter: Fighter, weapon: str) -> None:
    """A fist or a claw is no weapon, and always is."""
    if weapon:
        need_whole(fighter, weapon)
        _need_in_hand(fighter, weapon)


def ammo_to_load(fighter: Fighter, weapon: Item) -> Item:
    """The usual, unless it has run out and there is another kind."""
    usual = usual_ammo(fighter, weapon)
    if shots_left(fighter, Missile(weapon, usual), 1):
        return usual
    return next(iter(on_hand(fighter, weapon)), usual)


def shots_left(fighter: Fighter, missile: Missile, wanted: int) -> int:
    """How many of those wanted they have the ammunition for."""
    game, (weapon, ammo) = fighter.game, missile
    if not fighter.counts(ammo.name):
        return wanted
    left = game.count(fighter.pile(ammo.name))
    if left < wanted:
        left += game.count(fighter.pile(ammo.name, Place.LOADED, weapon.name))
    return min(left, wanted)


def need_ammo(fighter: Fighter, missile: Missile, count: int = 1) -> None:
    game, (weapon, ammo) = fighter.game, missile
    left = shots_left(fighter, missile, count)
    if left == count:
        return

    steps = []
    if others := [item.name for item in on_hand(fighter, weapon) if item.name != ammo.name]:
        steps.append(f"name {listed(others, 'or', 4)} as ammo")
    tally = game.quiver(fighter.id).get(ammo.name)
    if tally and tally.on_field:
        steps.append(f"/recover the {tally.on_field:,} on the field")
    if tally and tally.damaged:
        steps.append(f"/quiver repair the {tally.damaged:,} damaged")
    has = f"only {left:,}" if left else "no"
    raise NoAmmunition(
        f"{fighter.name} has {has} {ammo.name} left to shoot. You can "
        f"{listed([*steps, '/quiver add more'], 'or')}.",
        cause="out of ammunition",
    )


def need_whole(fighter: Fighter, weapon: str) -> None:
    if fighter.has(DAMAGED, weapon):
        raise NoWeapon(
            f"{fighter.name}'s {weapon} is damaged and useless. Mend it with /quiver repair.", cause="damaged"
        )


def _need_in_hand(fighter: Fighter, weapon: str) -> None:
    if fighter.has(DROPPED, weapon):
        raise Unready(
            f"{fighter.name}'s {weapon} lies where it was dropped. Use /ready first.", weapon, "dropped"
        )


def need_ready(fighter: Fighter, missile: Missile, count: int = 1, *, massed: bool = False) -> None:
    """A massed volley stands for many archers, so only its ammunition is checked."""
    weapon, ammo = missile
    need_whole(fighter, weapon.name)
    need_ammo(fighter, missile, count)
    if massed:
        return
    _need_in_hand(fighter, weapon.name)
    whose = f"{fighter.name}'s {weapon.name}"
    if fighter.has(JAMMED, weapon.name):
        raise Unready(
            f"{whose} is out of action until it is cleared. Use /ready first.", weapon.name, "jammed"
        )
    if not fighter.needs_ready(weapon):
        return
    loaded = fighter.game.count(fighter.pile(ammo.name, Place.LOADED, weapon.name))
    if loaded >= count:
        return
    if loaded:
        raise Unready(f"{whose} has only {loaded} loaded. Use /ready first.", weapon.name, "unloaded")
    if other := fighter.loaded(weapon.name):
        raise Unready(
            f"{whose} is loaded with {other[0].pile.item}. Use /ready to change it.",
            weapon.name,
            "loaded with another kind",
        )
    raise Unready(f"{whose} is not ready: it is not loaded. Use /ready first.", weapon.name, "unloaded")


def unload(fighter: Fighter, weapon: str, keep: str = "") -> None:
    for stock in fighter.loaded(weapon):
        if stock.pile.item != keep:
            fighter.game.move(stock.pile, fighter.store(stock.pile.item), stock.count)


def room_for(fighter: Fighter, missile: Missile) -> int:
    """How many could be loaded now."""
    game, (weapon, ammo) = fighter.game, missile
    if not fighter.needs_ready(weapon):
        return 0
    room = max(0, (weapon.magazine or 1) - game.count(fighter.pile(ammo.name, Place.LOADED, weapon.name)))
    return min(room, game.count(fighter.pile(ammo.name))) if fighter.counts(ammo.name) else room


def load(fighter: Fighter, missile: Missile) -> None:
    weapon, ammo = missile
    unload(fighter, weapon.name, keep=ammo.name)
    loaded = fighter.pile(ammo.name, Place.LOADED, weapon.name)
    fighter.game.move(fighter.store(ammo.name), loaded, room_for(fighter, missile))
