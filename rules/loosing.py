"""The first step of a shot: weighing it, which changes nothing, and loosing it, which spends the shaft."""

from typing import NamedTuple

from rules import arms
from rules.combat import roster
from rules.engine.errors import NoDistance, Unready
from rules.model.ammunition import Pile, Place, Rest
from rules.model.catalogue import Item
from rules.model.fighter import DROPPED, JAMMED, Fighter
from rules.parsing.distance import Point, between, spot
from rules.rows import Habit, Modifier, Position, Sighting
from rules.ruleset import Attempt
from rules.shot import BUTT, Lob, Shot, Term, Test, Who


class Range(NamedTuple):
    distance: float
    measured: str


def measure(shooter: Fighter, target: Fighter | Point, typed: float | None, weapon: Item) -> Range:
    game, here = shooter.game, shooter.position
    there = target.position if isinstance(target, Fighter) else target
    mapped = between(here, there) if here is not None and there is not None else None
    if typed is not None:
        return Range(typed, "" if mapped in (None, typed) else "set by the GM" if game.gm else "declared")
    if mapped is not None:
        return Range(mapped, "from positions")
    if not isinstance(target, Fighter):
        return Range(between((0, 0), target), "from position 0")
    if last := game.get(Sighting, shooter.id, (game.scene, target.id)):
        return Range(last.distance, "as last shot")
    if target.id == BUTT:
        return Range(
            max(2, min(game.number("butt_distance"), game.ruleset.reach(shooter, weapon))), "default"
        )
    placing = "take a position with /move" if there else "place them both with /move"
    raise NoDistance(f"How far is {target.name} from {shooter.name}? Give a distance, or {placing}.")


def weigh(attempt: Attempt, place: Point | None = None, *more: Term) -> Shot:
    """The shot as it would leave the bow, with the attacker's side fixed."""
    shooter, target = attempt.shooter, attempt.target
    game, ruleset = shooter.game, shooter.game.ruleset
    attack = ruleset.attack(attempt)
    sum_of = list(attack.terms)
    if not attack.lob and (aim := shooter.aim) and aim.ap:
        sum_of.append(Term(f"aim, {aim.ap} AP", aim.ap * ruleset.steady_aim(game)[0]))
    mark = target if place is None else _standing_on(shooter, place)
    if mark and mark.evading:
        sum_of.append(ruleset.evasion(mark))
    applies = {("channel", 0), ("shooter", shooter.id), ("target", target.id if target else 0)}
    sum_of += [
        Term(each.name, each.value)
        for each in game.rows(Modifier, game.scene)
        if (each.on, each.who) in applies
    ]
    terms = (sum_of[0], *(term for term in (*sum_of[1:], *more) if term.value))
    return Shot(
        entry=game.entry,
        number=len(game.shots),
        shooter=shooter.who,
        target=target.who if target else Who(0, f"the ground at {spot(place or (0, 0), ruleset.unit)}"),
        weapon=attempt.weapon.name,
        ammo=attempt.ammo.name,
        distance=float(attempt.distance),
        band=attack.band,
        at=attack.at,
        attack=Test(terms=terms, chance=ruleset.chance(terms), stunned=attack.stunned),
        missile=attack.missile,
        lob=_lob(attempt, place) if attack.lob else None,
    )


def _standing_on(shooter: Fighter, place: Point) -> Fighter | None:
    """Someone unseen is left out: their evasion would show on the card."""
    game = shooter.game
    radius = game.number("volley_radius")
    near = sorted(
        (gap, each.who)
        for each in game.rows(Position, game.scene)
        if (gap := between(each.at, place)) <= radius
    )
    found = (roster.known(game, who) for _, who in near if who != shooter.id)
    return next((fighter for fighter in found if not fighter.who.hidden), None)


def _lob(attempt: Attempt, place: Point | None) -> Lob:
    mark = attempt.target.position if attempt.target else place
    if mark is None:
        return Lob(origin=(0, 0), mark=(attempt.distance, 0))
    return Lob(
        origin=attempt.shooter.position or (mark[0] - attempt.distance, mark[1]), mark=mark, mapped=True
    )


def check_ready(shooter: Fighter, weapon: Item, ammo: Item, count: int, *, massed: bool) -> None:
    """A massed volley stands for many archers, so only its ammunition is checked."""
    game = shooter.game
    arms.need_whole(shooter, weapon)
    arms.need_ammo(shooter, weapon, ammo, count)
    if massed:
        return
    whose = f"{shooter.name}'s {weapon.name}"
    for state, words in (
        (DROPPED, "lies where it was dropped"),
        (JAMMED, "is out of action until it is cleared"),
    ):
        if shooter.has(state, weapon.name):
            raise Unready(f"{whose} {words}. Use /ready first.")
    if not game.ruleset.needs_ready(game, weapon):
        return
    if (loaded := game.count(shooter.pile(ammo.name, Place.LOADED, weapon.name))) < count:
        if loaded:
            raise Unready(f"{whose} has only {loaded} loaded. Use /ready first.")
        if other := shooter.loaded(weapon.name):
            raise Unready(f"{whose} is loaded with {other[0].pile.item}. Use /ready to change it.")
        raise Unready(f"{whose} is not ready: it is not loaded. Use /ready first.")


def loose(attempt: Attempt, shot: Shot) -> tuple[Pile | None, int | None]:
    """Spend one projectile. Returns where it now lies and how many are left, if it is counted."""
    shooter, weapon, ammo = attempt.shooter, attempt.weapon.name, attempt.ammo.name
    game = shooter.game
    arms.unload(shooter, weapon, keep=ammo)
    loaded, store = shooter.pile(ammo, Place.LOADED, weapon), shooter.store(ammo)
    if store.place is Place.SUPPLY:
        to = store
    elif not game.ruleset.comes_back(attempt.ammo):
        to = shooter.pile(ammo, Place.GONE)
    elif shot.target.id == BUTT:
        to = Pile(shooter.id, ammo, Place.FIELD, rest=Rest.BUTT)
    else:
        to = Pile(shooter.id, ammo, Place.FIELD, encounter=game.encounter_of(game.scene), rest=Rest.GROUND)
    game.move(loaded if game.count(loaded) else store, to)
    game.put(Habit(who=shooter.id, weapon=weapon, ammo=ammo))
    if attempt.target:
        game.put(Sighting(who=shooter.id, at=(game.scene, shot.target.id), distance=shot.distance))
    game.drop(shooter.aim)
    shooter.stop_evading()
    game.ruleset.loosed(attempt)
    return (None, None) if to is store else (to, game.count(store) + game.count(loaded))
