"""An archer's tactics: shoot while they can, from as safe a place as a short move gives."""

from collections.abc import Iterator
from contextlib import suppress

from rules.actions.offers import arms, single
from rules.actions.offers.attacks import number_to_roll
from rules.actions.offers.offer import Choice, Offer, Option
from rules.actions.tactics import melee, ways
from rules.actions.tactics.foes import Foe, aim_at, best_marks, friends_near, has_stood_still, next_to
from rules.combat import movement, sight, weapons
from rules.combat.tactics import can_shoot, has_the_footing_for
from rules.engine.errors import Refusal
from rules.model.catalogue import Kind
from rules.model.combatant import DAMAGED
from rules.model.exchange import Missile
from rules.model.fighter import Fighter
from rules.model.parts import Volleys

_MUCH_BETTER = 10
_A_STEP_OR_TWO = 3
"""In arm's lengths. A volley's mark must be further than this from the archer and from any friend."""


def best_missile(fighter: Fighter) -> Missile | None:
    """What they would shoot with: whole, with ammunition, and something that they can still draw or load."""
    for missile in arms.missiles(fighter):
        weapon = missile.weapon
        is_usable = fighter.can_use(weapon) and not fighter.has(DAMAGED, weapon.name)
        if is_usable and has_the_footing_for(fighter, weapon) and weapons.shots_left(fighter, missile, 1):
            with suppress(Refusal):
                if fighter.needs_ready(weapon) and not fighter.loaded(weapon.name):
                    fighter.check_can_load(weapon)
                return missile
    return None


def _easy_range(fighter: Fighter, missile: Missile) -> int:
    return missile.range_from(fighter.base_range(missile.weapon))


def shoot_and_move(fighter: Fighter, foes: list[Foe]) -> Iterator[Offer]:
    if movement.must_crawl(fighter):
        yield from hold(fighter, foes)
        return
    missile = best_missile(fighter)
    if missile is None:
        yield from melee.fight(fighter, foes)
        return
    if fighter.gear(Kind.MELEE):
        if blow := single.first_open(melee.strike(fighter, next_to(fighter, foes))):
            yield from _step_back_to_shoot(fighter, missile, blow)
            yield blow
        if fighter.needs_ready(missile.weapon) and not fighter.loaded(missile.weapon.name):
            yield from _charge_rather_than_reload(fighter, foes[0])
    marks, has_moved = best_marks(fighter, foes), bool(movement.moved(fighter))
    if marks and not has_moved:
        yield from _before_shooting(fighter, missile, foes, marks[0])
    yield from shoot(fighter, missile, marks)
    yield from _find_a_shot(fighter, missile, foes, marks)
    yield from melee.strike(fighter, next_to(fighter, foes))


def _step_back_to_shoot(fighter: Fighter, missile: Missile, blow: Offer) -> Iterator[Offer]:
    """If they shoot much better than they fence, and are neither cornered nor giving up a good place."""
    foe, here = blow.target, fighter.position
    if foe is None or here is None or here.z or fighter.cover or movement.moved(fighter):
        return
    shot = single.offer_of(fighter, Choice(Option.SHOOT, arms.missile_code(missile), targets=(foe.id,)))
    if (number_to_roll(shot) or 0) > (number_to_roll(blow) or 0) + _MUCH_BETTER:
        back = single.offer_of(fighter, Choice(Option.BACK_OFF, targets=(foe.id,)))
        there = foe.position
        if back.route and there and fighter.game.battlefield.ground.cover(back.route.end, there) != "full":
            yield back


def _charge_rather_than_reload(fighter: Fighter, foe: Foe) -> Iterator[Offer]:
    """Nobody stands and spans a crossbow with a foe that near."""
    if fighter.position and foe.is_within(_A_STEP_OR_TWO * fighter.game.book.arms_length):
        yield melee.charge(fighter, foe.fighter)


def _before_shooting(fighter: Fighter, missile: Missile, foes: list[Foe], mark: Foe) -> Iterator[Offer]:
    """A step back from a charge, into cover from arrows, or nearer to a foe who will not come."""
    game, here, there = fighter.game, fighter.position, mark.fighter.position
    ground = game.battlefield.ground
    if here is None or there is None or here.z or fighter.cover or ground.cover(there, here):
        return
    nearest, easy_range = foes[0], _easy_range(fighter, missile)
    if nearest.is_within(movement.allowance(fighter).walk + game.book.arms_length):
        if not can_shoot(nearest.fighter) or nearest.is_within(game.book.arms_length):
            back = single.offer_of(fighter, Choice(Option.BACK_OFF, targets=(nearest.fighter.id,)))
            if back.route and ground.cover(back.route.end, there) != "full":
                yield back
    elif not mark.is_within(easy_range) and has_stood_still(mark.fighter):
        on = single.offer_of(fighter, Choice(Option.APPROACH, targets=(mark.fighter.id,)))
        if on.route and ground.cover(on.route.end, there) != "full":
            yield on
    if can_shoot(mark.fighter):
        yield from ways.into_cover(fighter, mark.fighter)


def shoot(fighter: Fighter, missile: Missile, marks: list[Foe]) -> Iterator[Offer]:
    """At the first who can be hit without a volley falling among friends. They reload if they must."""
    for foe in marks:
        yield from _shot(fighter, missile, foe, Option.SHOOT)


def _shot(fighter: Fighter, missile: Missile, foe: Foe, option: Option) -> Iterator[Offer]:
    is_flat = option is Option.SHOOT and foe.is_within(_easy_range(fighter, missile))
    at = aim_at(foe.fighter, in_cover=bool(sight.shelter(fighter, foe.fighter))) if is_flat else ""
    choice = Choice(option, arms.missile_code(missile), at, (foe.fighter.id,))
    shot = single.offer_of(fighter, choice)
    if shot.blank:
        yield single.at_distance(shot, foe.gap)
    elif shot.way_out:
        yield shot.way_out
    elif not (shot.declared and shot.declared.lob) or _is_clear_for_a_volley(fighter, foe):
        yield shot


def _is_clear_for_a_volley(fighter: Fighter, foe: Foe) -> bool:
    radius = _A_STEP_OR_TWO * fighter.game.book.arms_length
    return not (foe.is_within(radius) or friends_near(fighter, foe.fighter, radius))


def _find_a_shot(fighter: Fighter, missile: Missile, foes: list[Foe], marks: list[Foe]) -> Iterator[Offer]:
    """With nobody in range or in sight: go where someone is, or send a volley over the wall."""
    here, nearest = fighter.position, foes[0].fighter
    if here is None or nearest.position is None:
        return
    if marks:
        if not here.z and has_stood_still(marks[0].fighter):
            for option in Option.RUN, Option.APPROACH:
                yield single.offer_of(fighter, Choice(option, targets=(marks[0].fighter.id,)))
        return
    yield from ways.through_a_door(fighter, nearest)
    if move := ways.to_a_line_of_fire(fighter, nearest):
        yield move
    if fighter.game.part(Volleys):
        for foe in foes:
            yield from _shot(fighter, missile, foe, Option.VOLLEY)
    if not here.z:
        # They are just round a corner, or others block the way to a line of fire.
        yield single.offer_of(fighter, Choice(Option.APPROACH, targets=(nearest.id,)))


def hold(fighter: Fighter, foes: list[Foe]) -> Iterator[Offer]:
    """They stay where they are, and attack whoever they can from there."""
    on_them = next_to(fighter, foes)
    missile = best_missile(fighter) if can_shoot(fighter) else None
    if missile and not (on_them and fighter.gear(Kind.MELEE)):
        yield from shoot(fighter, missile, best_marks(fighter, foes))
    yield from melee.pick_up(fighter)
    yield from melee.strike(fighter, foes)
