"""A hit, from its location to the shock that follows."""

from rules import landing
from rules.combat.roster import known
from rules.engine.dice import Dice
from rules.model.ammunition import Rest
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.rows import Ask, Wound
from rules.rulesets.mastery import health, injury, mishaps, sheet
from rules.rulesets.mastery.attack import ZONE_DIE
from rules.rulesets.mastery.bodies import Location
from rules.rulesets.mastery.items import MasteryItem
from rules.rulesets.mastery.tests import rolled
from rules.shot import BUTT, Blow, Outcome, Shot, Term, total

TAKE, WAIVE = "take shock", "waive"
GLANCE_SHOCK_BONUS = 10


def zone_die(shot: Shot, target: Fighter) -> int:
    return ZONE_DIE[shot.band] if shot.at else len(target.body.numbered)


def locate(shot: Shot, target: Fighter, dice: Dice) -> Location | None:
    body, ruling = target.body, shot.ruling
    if ruling and ruling.location in body.locations:
        return body.locations[ruling.location]
    zone = injury.zone_at(body, shot.at, dice.roll("zone", zone_die(shot, target)))
    if zone is None and ruling and ruling.outcome == Outcome.HIT:
        zone = body.numbered[-1]
    return injury.location_in(zone, dice) if zone else None


def strike(shot: Shot, target: Fighter, at: Location, dice: Dice) -> Shot:
    game, missile, armour = target.game, shot.missile, sheet.worn(target)
    if shot.ruling and shot.ruling.damage is not None:
        parts: tuple[Term, ...] = (Term("ruled", shot.ruling.damage),)
    else:
        parts = (Term(str(missile.die), missile.die.roll(dice, "impact")), *missile.bonus)
    impact = max(0, total(parts))
    cover = injury.cover_at(target.body, armour, at, missile.aspect)
    done = injury.harm(impact, missile, cover, target.body.scale, at.bleeding, game.number("bleeds_impact"))
    blow = Blow(
        looks=done.looks,
        terms=parts,
        location=at.name,
        impact=impact,
        protection=done.protection,
        injury=done.level,
        glancing=done.glancing,
        bleeding=done.bleeding,
    )
    shot = shot.but(outcome=Outcome.HIT, blow=blow)
    if target.id == BUTT:
        return landing.lodge(game, shot, Rest.BUTT)
    shot = landing.lodge(game, shot, _rest(shot, target, armour, cover.worn), target.id)
    if not target.down and done.level >= sheet.SERIOUS and at.limb in ("arm", "leg"):
        shot = _limb_gives(shot, target, at, done.level, dice)
    if done.level:
        game.put(
            Wound(who=target.id, cause=shot.cause, location=at.name, level=done.level, bleeding=done.bleeding)
        )
    return _shock(shot, target, injury.shock_index(at, done), dice)


def _rest(shot: Shot, target: Fighter, armour: list[MasteryItem], worn: int) -> Rest:
    enough, body = target.game.number("armoured_from"), target.body
    if worn >= enough:
        return Rest.ARMOUR
    aspect = shot.missile.aspect
    if sum([getattr(each, aspect) for each in armour]) < enough:
        return Rest.FLESH
    covered = (at for at in body.locations.values() if any(at.bare in each.protected for each in armour))
    armoured = any(injury.cover_at(body, armour, at, aspect).worn >= enough for at in covered)
    return Rest.GAP if armoured else Rest.FLESH


def _limb_gives(shot: Shot, target: Fighter, at: Location, level: int, dice: Dice) -> Shot:
    if not target.game.setting(f"{at.limb}_wound_mishap"):
        return shot
    mishap = mishaps.fumble if at.limb == "arm" else mishaps.stumble
    return mishap(shot, target, dice, "wound", outright=level >= sheet.GRIEVOUS)


def _shock(shot: Shot, target: Fighter, index: int, dice: Dice) -> Shot:
    assert shot.blow is not None
    if target.down == health.DEAD:
        return shot
    test = None
    if injury.needs_shock_test(index):
        glance = (injury.GLANCING, GLANCE_SHOCK_BONUS * shot.blow.glancing)
        test = rolled(sheet.skill_terms(target, "shock", glance), dice.roll("shock", 100))
    state = injury.shock_state(index, test.level if test else 1)
    if not state:
        return landing.event(shot, target, "shock", "withstands the shock", test) if test else shot
    shot = shot.but(blow=shot.blow.but(shock=state))
    now = health.state(target)
    if not target.who.npc and health.worsened(now, state) != now:
        shot = landing.event(shot, target, "shock", f"suffers shock: {state}", test)
        return landing.ask(target.game, shot, Ask.SHOCK, target, (TAKE, WAIVE), theirs=True)
    target.gain(state, cause=shot.cause, lasting=True, imposed=True)
    return landing.event(shot, target, "shock", f"is {target.down or state}", test)


def follow_up(game: Game, shot: Shot, answer: str, dice: Dice) -> Shot:
    assert shot.blow is not None
    target = known(game, shot.victim.id)
    if answer == WAIVE:
        game.need_gm("waive shock")
        return landing.event(shot, target, "shock", "is spared it by the GM")
    target.gain(shot.blow.shock, cause=shot.cause, lasting=True, imposed=True)
    return landing.event(shot, target, "shock", f"is {target.down or shot.blow.shock}")
