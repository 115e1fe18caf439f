"""Which weapon and ammunition someone means, and getting it loaded."""

from contextlib import suppress

from rules.engine.errors import Refusal, Unknown
from rules.model.ammunition import Place
from rules.model.catalogue import WEAPONS, Item, Kind
from rules.model.fighter import DAMAGED, Fighter
from rules.parsing.names import Names, find, fold
from rules.parsing.text import listed
from rules.rows import Habit, Stock


def weapons(fighter: Fighter) -> dict[str, Item]:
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


def choose_weapon(fighter: Fighter, text: str | None, ammo: str | None = None) -> Item:
    game = fighter.game
    habit = game.get(Habit, fighter.id)
    # The usual case, a launcher used last time, needs no look through the quiver.
    if not (text or ammo) and habit and habit.weapon in fighter.sheet.gear:
        usual = game.items.get(habit.weapon)
        if usual and usual.kind in WEAPONS:
            return usual
    own = weapons(fighter)
    if text:
        with suppress(Unknown):
            return find(text, "weapon", Names(own.items()))
        advice = f"{fighter.name} has {listed(own) or 'none'}."
        item = find(text, "weapon", game.catalogue.names, advice=advice)
        if item.kind is Kind.THROWN:
            if not fighter.counts(item.name):
                return item
            raise Refusal(f"{fighter.name} has no {item.name}. Add one with /quiver add.")
        if item.kind is Kind.LAUNCHER:
            raise Refusal(f"{fighter.name} does not carry a {item.name}. Take it up with /character equip.")
        raise Refusal(f"{item.name} is not a missile weapon. {advice}")
    if not own:
        raise Refusal(f"{fighter.name} has no missile weapon. Take one up with /character equip.")
    likely = sorted(own.values(), key=lambda item: not habit or item.name != habit.weapon)
    named = game.catalogue.names.get(ammo) if ammo else None
    return next((item for item in likely if named and fits(item, named)), likely[0])


def on_hand(fighter: Fighter, weapon: Item) -> list[Item]:
    """The ammunition that they could load, the likeliest first."""
    if weapon.kind is Kind.THROWN:
        kinds = [weapon]
    else:
        kinds = fighter.game.catalogue.ammunition.get(fold(weapon.takes), [])
    held = {each.pile.item for each in fighter.stocks(Place.SERVICEABLE)}
    found = [item for item in kinds if item.name in held or not fighter.counts(item.name)]
    return sorted(found, key=lambda item: item.name not in fighter.sheet.gear)


def choose_ammo(fighter: Fighter, weapon: Item, text: str | None) -> Item:
    """Whether there is any left is for `need_ammo` to say."""
    game = fighter.game
    if text:
        ammo = game.catalogue.names.get(text)
        if ammo is None:
            with suppress(Unknown):
                ammo = find(text, "ammunition", Names((item.name, item) for item in on_hand(fighter, weapon)))
        ammo = ammo or find(text, "ammunition", game.catalogue.names, advice="/quiver show lists yours.")
        if not fits(weapon, ammo):
            takes = (
                f"takes only {weapon.takes} ammunition"
                if weapon.takes
                else "is thrown, and takes no ammunition"
            )
            raise Refusal(
                f"The {weapon.name} {takes}, so it cannot shoot {ammo.name}. Leave out ammo, or name another."
            )
        return ammo
    if weapon.kind is Kind.THROWN:
        return weapon
    habit = game.get(Habit, fighter.id)
    for name in (*(each.pile.item for each in fighter.loaded(weapon.name)), habit.ammo if habit else ""):
        if (item := game.items.get(name)) and fits(weapon, item):
            return item
    kinds = on_hand(fighter, weapon) or game.catalogue.ammunition.get(fold(weapon.takes))
    if not kinds:
        raise Refusal(
            f"The catalogue has no ammunition of type {weapon.takes}. A GM can add some with /gm homebrew."
        )
    return kinds[0]


def need_ammo(fighter: Fighter, weapon: Item, ammo: Item, count: int = 1) -> None:
    if not fighter.counts(ammo.name):
        return
    game = fighter.game
    left = game.count(fighter.pile(ammo.name))
    if left < count:
        left += game.count(fighter.pile(ammo.name, Place.LOADED, weapon.name))
    if left >= count:
        return
    tally = game.quiver(fighter.id).get(ammo.name)
    others = [item.name for item in on_hand(fighter, weapon) if item.name != ammo.name]
    steps = [f"name {listed(others, 'or', 4)} as ammo"] if others else []
    steps += [f"/recover the {tally.on_field:,} on the field"] if tally and tally.on_field else []
    steps += [f"/quiver repair the {tally.damaged:,} damaged"] if tally and tally.damaged else []
    has = f"only {left:,}" if left else "no"
    raise Refusal(
        f"{fighter.name} has {has} {ammo.name} left to shoot. You can "
        f"{listed([*steps, '/quiver add more'], 'or')}."
    )


def need_whole(fighter: Fighter, weapon: Item) -> None:
    if fighter.has(DAMAGED, weapon.name):
        raise Refusal(f"{fighter.name}'s {weapon.name} is damaged and useless. Mend it with /quiver repair.")


def unload(fighter: Fighter, weapon: str, keep: str = "") -> None:
    for stock in fighter.loaded(weapon):
        if stock.pile.item != keep:
            fighter.game.move(stock.pile, fighter.store(stock.pile.item), stock.count)


def room_for(fighter: Fighter, weapon: Item, ammo: Item) -> int:
    """How many could be loaded now."""
    game = fighter.game
    if not game.ruleset.needs_ready(game, weapon):
        return 0
    room = max(0, (weapon.magazine or 1) - game.count(fighter.pile(ammo.name, Place.LOADED, weapon.name)))
    return min(room, game.count(fighter.pile(ammo.name))) if fighter.counts(ammo.name) else room


def load(fighter: Fighter, weapon: Item, ammo: Item) -> None:
    unload(fighter, weapon.name, keep=ammo.name)
    loaded = fighter.pile(ammo.name, Place.LOADED, weapon.name)
    fighter.game.move(fighter.store(ammo.name), loaded, room_for(fighter, weapon, ammo))
