"""The first step of an attack: weighing it, which changes nothing, and then spending what it costs."""

from collections.abc import Sequence

from rules.combat import roster, sight, weapons
from rules.combat.events import AmmunitionLeft
from rules.engine.errors import NoDistance
from rules.model.ammunition import Pile, Place, Rest
from rules.model.attack import AttackKind, Declaration, Lob, Measured, Range, Shelter
from rules.model.catalogue import Item
from rules.model.combatant import BUTT, NOBODY
from rules.model.encounter import Modifier, Point, Sighting
from rules.model.exchange import Attempt, Missile
from rules.model.fighter import Fighter, MeleeOption
from rules.model.game import Game
from rules.model.part import Evading
from rules.model.parts import (
    Crowds,
    Volleys,
    steady_aim,
)
from rules.model.ruleset import ruleset_of
from rules.model.terms import Term, Terms, modifiers


def last_shot(game: Game, shooter: int, target: int) -> Sighting | None:
    return game.get(Sighting, *Sighting(shooter, game.scene, target, 0).address())


def measure(shooter: Fighter, target: Fighter | Point, typed: float | None, weapon: Item) -> Range:
    game, mapped = shooter.game, shooter.distance_to(target)
    if typed is not None:
        if mapped in (None, typed):
            return Range(typed, Measured.TYPED, mapped)
        return Range(typed, Measured.BY_GM if game.gm else Measured.DECLARED, mapped)
    if mapped is not None:
        return Range(mapped, Measured.POSITIONS)
    if isinstance(target, Point):
        return Range(Point().distance_to(target), Measured.ORIGIN)
    if last := last_shot(game, shooter.id, target.id):
        return Range(last.distance, Measured.LAST_SHOT)
    if target.id == BUTT:
        return Range(
            float(max(2, min(game.settings.butt_distance, shooter.base_range(weapon)))), Measured.DEFAULT
        )
    placing = "take a position with /move" if target.position else "place them both with /move"
    raise NoDistance(f"How far is {target.name} from {shooter.name}? Give a distance, or {placing}.")


def _standing_modifiers(game: Game, *places: tuple[str, int]) -> Terms:
    rows = game.rows(Modifier, game.scene)
    return tuple([Term(each.name, each.value) for each in rows if (each.on, each.who) in places])


def _own_terms(attacker: Fighter, *gear: Item | None) -> Terms:
    bonuses = {item.name: item.bonus for item in gear if item}
    standing = _standing_modifiers(attacker.game, ("channel", 0), ("shooter", attacker.id))
    return modifiers(*bonuses.items()) + standing


def target_terms(target: Fighter, kind: AttackKind, band: str, shelter: Shelter | None = None) -> Terms:
    ruleset = ruleset_of(target.game)
    own = ruleset.target_terms(target, kind, band) + (ruleset.cover_terms(target, shelter) if shelter else ())
    if kind is AttackKind.SHOT and (penalty := target.evasion):
        own = modifiers((target.game.need(Evading).label, penalty)) + own
    return own + _standing_modifiers(target.game, ("target", target.id))


def weigh_shot(
    attempt: Attempt[Fighter],
    missile: Missile,
    range_: Range,
    place: Point | None = None,
    crowd: Sequence[Fighter] = (),
) -> Declaration:
    """The shot as it would leave the bow. `place` is the mark of a volley that is sent at nobody."""
    shooter, target = attempt.attacker, attempt.target
    game, ruleset = shooter.game, ruleset_of(shooter.game)
    prepared = ruleset.prepare_shot(attempt, missile)
    if game.battlefield.ground.roofed or not prepared.lob:
        sight.need_a_line(attempt, target or place, lobbed=prepared.lob)
    terms = prepared.terms
    if not prepared.lob and (aim := shooter.aim) and aim.ap and not shooter.unfocused:
        terms += modifiers((f"aim, {aim.ap} AP", aim.ap * steady_aim(shooter.game)[0]))
    on_the_mark = target if place is None else _standing_on(shooter, place)
    lob = _lob(attempt, place) if prepared.lob else None
    shelter = sight.shelter(shooter, target) if target and not lob else None
    crowds = game.part(Crowds)
    shelters = {target.id: shelter} if target and shelter else {}
    return Declaration(
        kind=AttackKind.SHOT,
        attacker=shooter.who,
        target=target.who if target else NOBODY,
        weapon=missile.weapon.name,
        ammo=missile.ammo.name,
        range=range_,
        band=prepared.band,
        at=prepared.at,
        terms=terms + _own_terms(shooter, *missile),
        target_terms=target_terms(on_the_mark, AttackKind.SHOT, prepared.band, shelter)
        if on_the_mark
        else (),
        shelters=None if lob else shelters,
        crowd=crowds.exposed(attempt, crowd, lob) if crowds else (),
        lob=lob,
        secret_gear=shooter.who.npc and (missile.weapon.secret or missile.ammo.secret),
        facts=prepared.facts,
        choices=game.choices,
    )


def weigh_strike(attempt: Attempt[Fighter], option: MeleeOption) -> Declaration:
    attacker, target, game = attempt.attacker, attempt.target, attempt.attacker.game
    assert target is not None
    sight.need_a_line(attempt, target)
    prepared = ruleset_of(game).prepare_strike(attempt, option)
    distance, weapon = attacker.distance_to(target), game.items.get(option.weapon)
    return Declaration(
        kind=AttackKind.STRIKE,
        attacker=attacker.who,
        target=target.who,
        weapon=option.weapon,
        mode=option.mode,
        range=None if distance is None else Range(distance, Measured.POSITIONS),
        at=prepared.at,
        terms=prepared.terms + _own_terms(attacker, weapon),
        target_terms=target_terms(target, AttackKind.STRIKE, ""),
        secret_gear=attacker.who.npc and bool(weapon and weapon.secret),
        facts=prepared.facts,
        choices=game.choices,
    )


def _standing_on(shooter: Fighter, place: Point) -> Fighter | None:
    """Someone unseen is left out: their evasion would show on the card."""
    game = shooter.game
    radius = game.need(Volleys).radius(game)
    gaps = ((at.level_distance_to(place), who) for who, at in game.battlefield.positions.items())
    near = (roster.known(game, who) for gap, who in sorted(gaps) if gap <= radius and who != shooter.id)
    return next((fighter for fighter in near if not fighter.who.hidden), None)


def _lob(attempt: Attempt[Fighter], place: Point | None) -> Lob:
    mark = attempt.target.position if attempt.target else place
    if mark is None:
        return Lob(origin=Point(-attempt.distance, 0), mark=Point())
    origin = attempt.attacker.position or mark.shifted(-attempt.distance, 0)
    return Lob(origin, mark, mapped=True, square=attempt.attacker.game.battlefield.ground.by_squares(mark))


def loose(
    shooter: Fighter, missile: Missile, declared: Declaration
) -> tuple[Pile | None, AmmunitionLeft | None]:
    """Spend one projectile. Returns where it now lies, and how many are left if they are counted."""
    game, weapon, ammo = shooter.game, missile.weapon.name, missile.ammo.name
    weapons.unload(shooter, weapon, keep=ammo)
    loaded, store = shooter.pile(ammo, Place.LOADED, weapon), shooter.store(ammo)
    to = _where_it_goes(shooter, missile.ammo, store, at_the_butt=declared.target.id == BUTT)
    in_magazine = game.count(loaded)
    game.move(loaded if in_magazine else store, to)
    in_magazine = max(0, in_magazine - 1)

    game.put(shooter.habit.but(weapon=weapon, ammo=ammo, in_hand=weapon))
    if declared.target.id and declared.range:
        game.put(Sighting(shooter.id, game.scene, declared.target.id, declared.range.distance))
    shaft = to if to.place is Place.FIELD else None
    if store.place is Place.SUPPLY or missile.ammo.returns:
        return shaft, None
    magazine = in_magazine if missile.weapon.magazine > 1 else None
    return shaft, AmmunitionLeft(ammo, game.count(store) + in_magazine, magazine)


def _where_it_goes(shooter: Fighter, ammo: Item, store: Pile, *, at_the_butt: bool) -> Pile:
    game, counted = shooter.game, store.place is not Place.SUPPLY
    if ammo.returns or not shooter.is_scarce(ammo):
        return store
    if not ruleset_of(game).comes_back(ammo) and counted:
        return store.at(Place.GONE)
    if at_the_butt:
        return Pile(shooter.id, ammo.name, Place.FIELD, rest=Rest.BUTT) if counted else store
    # Even the shafts of an NPC who never runs out lie on the field, for the winners to loot.
    return Pile(shooter.id, ammo.name, Place.FIELD, encounter=game.encounter_of(game.scene), rest=Rest.GROUND)


def with_the_fallen_marked(game: Game, declared: Declaration) -> Declaration:
    """For a volley's map. It is left until the volley is loosed, since no chance depends on it."""
    crowd = []
    for each in declared.crowd:
        fighter = roster.by_id(game, each.who.id)
        crowd.append(each.but(down=True) if fighter and fighter.down else each)
    return declared.but(crowd=tuple(crowd))
