"""Fumbles, stumbles and misfires."""

from rules.engine.dice import Dice
from rules.landing import event
from rules.model.catalogue import WEAPONS
from rules.model.fighter import DAMAGED, DROPPED, PRONE, Fighter
from rules.rows import Habit
from rules.rulesets.mastery import sheet
from rules.rulesets.mastery.tests import chance, fell_critical_failure, rolled
from rules.shot import BUTT, Shot, Test


def _keep_control(fighter: Fighter, attribute: str, skill: str, dice: Dice, purpose: str) -> Test:
    names = (attribute,) if sheet.crippled(fighter, skill) else (attribute, skill)
    return rolled(
        max((sheet.skill_terms(fighter, name) for name in names), key=chance), dice.roll(purpose, 100)
    )


def _in_hand(fighter: Fighter) -> str:
    weapons = [item.name for kind in WEAPONS for item in fighter.gear(kind)]
    habit = fighter.game.get(Habit, fighter.id)
    thrown = habit and habit.weapon == habit.ammo
    return habit.weapon if habit and (thrown or habit.weapon in weapons) else next(iter(weapons), "")


def fumble(
    shot: Shot, fighter: Fighter, dice: Dice, why: str, *, weapon: str = "", outright: bool = False
) -> Shot:
    test = None if outright else _keep_control(fighter, "dexterity", "legerdemain", dice, f"{why} fumble")
    if test and test.level > 0:
        return event(shot, fighter, "fumble", "keeps their grip", test)
    weapon = weapon or _in_hand(fighter)
    if weapon:
        fighter.gain(DROPPED, weapon, cause=shot.cause)
    elif all(at.limb != "arm" for at in fighter.body.locations.values()):
        return event(shot, fighter, "fumble", "fumbles, but has nothing to drop", test)
    # What someone else holds is not named: it may be an NPC's, and not yet seen.
    what = f"the {weapon}" if fighter.id == shot.shooter.id else "what they hold"
    return event(shot, fighter, "fumble", f"drops {what}", test)


def stumble(shot: Shot, fighter: Fighter, dice: Dice, why: str, *, outright: bool = False) -> Shot:
    test = None if outright else _keep_control(fighter, "agility", "acrobatics", dice, f"{why} stumble")
    if test and test.level > 0:
        return event(shot, fighter, "stumble", "keeps their feet", test)
    fighter.gain(PRONE, cause=shot.cause, imposed=why == "wound")
    return event(shot, fighter, "stumble", "falls prone", test)


def name_of(test: Test) -> str:
    """The mishap that an attack's roll brings, if any."""
    if test.roll is None or not fell_critical_failure(test):
        return ""
    return "misfire" if test.roll % 10 else "fumble"


def of_attack(shot: Shot, shooter: Fighter, dice: Dice) -> Shot:
    mishap = name_of(shot.attack)
    if not mishap or shot.massed:
        return shot
    if mishap == "fumble":
        return fumble(shot, shooter, dice, "attack", weapon=shot.weapon)
    if shot.missile.family == "thrown":
        return stumble(shot, shooter, dice, "attack")
    margin = shooter.game.number("misfire_margin")
    if shot.target.id == BUTT or dice.roll("misfire", 20) <= shot.missile.durability + margin:
        return event(shot, shooter, "misfire", f"finds the {shot.weapon} unharmed")
    shooter.gain(DAMAGED, shot.weapon, cause=shot.cause, lasting=True)
    return event(shot, shooter, "misfire", f"damages the {shot.weapon}: it needs /quiver repair")


def of_defence(shot: Shot, defender: Fighter, test: Test, dice: Dice) -> Shot:
    mishap = name_of(test)
    if not mishap:
        return shot
    return (fumble if mishap == "fumble" else stumble)(shot, defender, dice, "defence")
