"""Landing a shot: the defence, both rolls, and whatever follows."""

from rules import landing
from rules.combat.roster import by_id, known
from rules.engine.dice import Dice
from rules.model.ammunition import Rest
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.text import plural
from rules.rows import Ask
from rules.rulesets.mastery import contest, mishaps, volley, wounding
from rules.rulesets.mastery.contest import BLOCK, COUNTERSTRIKE, IGNORE, Contest
from rules.rulesets.mastery.tests import Level, rolled
from rules.shot import Outcome, Shot, Test


def land(game: Game, shot: Shot, dice: Dice) -> Shot:
    ruled = shot.ruling.outcome if shot.ruling else ""
    if not (shot.lob or shot.defence or ruled):
        target = known(game, shot.victim.id)
        if landing.standing_defence(shot, target) == "ask" and not landing.helpless(shot, target):
            options = tuple(contest.open_defences(shot, target))
            if len(options) > 1:
                return landing.ask(game, shot, Ask.DEFENCE, target, options, theirs=True)

    shot = shot.but(attack=_roll(shot.attack, dice, "attack"), outcome=Outcome.MISS)
    if ruled:
        # The ruling is on the attack. What the defender rolled for themselves stands.
        victim = by_id(game, shot.victim.id)
        if victim and shot.defence and shot.defence.test:
            shot = mishaps.of_defence(shot, victim, shot.defence.test, dice)
        return _hit(shot, victim, dice) if victim and ruled == Outcome.HIT else shot

    # By the time of a ruling, an NPC who shot may have left the encounter.
    shooter, shot = by_id(game, shot.shooter.id), shot.but(verdict=mishaps.name_of(shot.attack))
    if shooter:
        shot = mishaps.of_attack(shot, shooter, dice)
    if shot.lob:
        shot = _come_down(game, shot, dice)
        if shot.struck is None:
            return shot
    return _contest(shot, shooter, known(game, shot.victim.id), dice)


def _roll(test: Test, dice: Dice, purpose: str) -> Test:
    return rolled(test.terms, dice.roll(purpose, 100), stunned=test.stunned)


def _come_down(game: Game, shot: Shot, dice: Dice) -> Shot:
    assert shot.lob is not None
    level = shot.attack.level
    scatter = volley.scatter(game, level)
    if shot.ruling and shot.ruling.redirected:
        return shot.but(lob=shot.lob.but(stray=level == Level.MARGINAL_FAILURE))
    if scatter is None:
        return shot.but(lob=shot.lob.but(fell=None, stray=False), struck=None, defence=None)
    fell = volley.fall(shot, scatter.roll(dice, "scatter"), dice.roll("direction", volley.CLOCK))
    lob = shot.lob.but(fell=fell, stray=level < Level.MARGINAL_SUCCESS)
    # People may have moved since, so a ruling that leaves the fall alone leaves whom it found.
    if shot.struck and lob == shot.lob:
        return shot.but(lob=lob)
    found = volley.nearest(volley.standing(game, shot), fell, game.number("volley_radius"), shot.target.id)
    if not found or (lob.stray and dice.roll("stray", 6) > game.number("stray_chance")):
        return shot.but(lob=lob, struck=None, defence=None, verdict="finds nobody")
    same = shot.struck is not None and shot.struck.id == found
    return shot.but(lob=lob, struck=known(game, found).who, defence=shot.defence if same else None)


def _contest(shot: Shot, shooter: Fighter | None, target: Fighter, dice: Dice) -> Shot:
    stray = bool(shot.lob and shot.lob.stray)
    attack = Level.MARGINAL_SUCCESS if stray else shot.attack.level
    defence = shot.defence or contest.choose_defence(
        shot, target, landing.standing_defence(shot, target), stray=stray
    )
    if defence.test is None:
        shot = shot.but(defence=defence)
        lands = contest.contest(IGNORE, attack, Level.CRITICAL_FAILURE) is Contest.LANDS
        return _hit(shot, target, dice) if lands else shot

    test = _roll(defence.test, dice, "defence")
    shot = mishaps.of_defence(shot.but(defence=defence.but(test=test)), target, test, dice)
    for fighter, own, other in ((shooter, attack, test.level), (target, test.level, attack)):
        if fighter and (earned := contest.advantages(own, other)) and not shot.massed:
            shot = landing.event(shot, fighter, "advantage", f"earns {plural(earned, 'Tactical Advantage')}")
    if defence.kind == COUNTERSTRIKE and test.level >= Level.MARGINAL_SUCCESS:
        shot = landing.event(
            shot, target, "counterstrike", "lands a counterstrike: the GM enters it with /gm wound"
        )

    result = contest.contest(defence.kind, attack, test.level, stray=stray)
    if result is Contest.LANDS or (result is Contest.TIED and _wins_tie(shot.attack, test, dice)):
        return _hit(shot, target, dice)
    if attack < Level.MARGINAL_SUCCESS:
        return shot
    if defence.kind != BLOCK:
        return shot.but(verdict="countered" if defence.kind == COUNTERSTRIKE else "dodged")
    if attack == test.level:
        shot = landing.event(shot, target, "breakage", "must check their shield for breakage")
    return landing.lodge(target.game, shot.but(verdict="blocked"), Rest.ARMOUR, target.id)


def _wins_tie(attack: Test, defence: Test, dice: Dice) -> bool:
    assert attack.roll is not None
    assert defence.roll is not None
    lead = contest.tiebreak(attack.roll, defence.roll, attack.terms[0].value, defence.terms[0].value)
    round_ = 0
    while not lead:
        round_ += 1
        lead = dice.roll(f"attacker's tiebreak {round_}", 10) - dice.roll(f"defender's tiebreak {round_}", 10)
    return lead > 0


def _hit(shot: Shot, target: Fighter, dice: Dice) -> Shot:
    at = wounding.locate(shot, target, dice)
    return wounding.strike(shot, target, at, dice) if at else shot.but(verdict="drifts past")
