"""Landing a shot: the roll, a Complication, the defence and the damage."""

from rules import landing
from rules.combat.roster import by_id, known
from rules.engine.dice import Dice
from rules.engine.errors import Refusal
from rules.model.ammunition import Rest
from rules.model.fighter import PRONE, Fighter
from rules.model.game import Game
from rules.parsing.numbers import read_whole
from rules.rows import Ask, Wound
from rules.rulesets.bands import exchange, setbacks, sheet
from rules.shot import BUTT, Blow, Defence, Outcome, Shot, Term, Test, terms, total

DEFEND, PASSIVE = "defend", "passive"
SETBACK, COLLATERAL = "setback", "collateral"
CALLS = ("success", "failure", "success with Complication", "failure with Complication")


def land(game: Game, shot: Shot, dice: Dice) -> Shot:
    ruled = shot.ruling.outcome if shot.ruling else ""
    by_their_book = game.setting("exchange") == "called"
    if by_their_book and dice.faces and shot.entry == game.entry:
        raise Refusal("This table calls its own rolls. Leave out roll, and press the result on the card.")
    # A shot stays with the exchange that it began in, whatever the setting has become since.
    called = Ask.CALLED in shot.answers or (by_their_book and not dice.faces)
    if called:
        call = shot.answers.get(Ask.CALLED) or (ruled and CALLS[ruled == Outcome.MISS])
        if not call:
            # The GM needs the Success Target, which the public card does not show for an NPC.
            game.discreet |= shot.shooter.npc
            return landing.ask(game, shot, Ask.CALLED, known(game, shot.shooter.id), CALLS, theirs=True)
        success = call.startswith("success")
        attack = shot.attack.but(level=int(success), grade=f"called a {CALLS[not success]}")
        complication = call.endswith("Complication")
    else:
        roll = dice.roll("attack", 100)
        attack, complication = exchange.rolled(game, shot.attack.terms, roll), exchange.is_complication(roll)
    redirected = bool(shot.ruling and shot.ruling.redirected)
    before = shot.victim
    shot = shot.but(attack=attack, complication=complication, struck=shot.struck if redirected else None)

    setback = complication
    if attack.level and complication and shot.crowd and not redirected:
        asks_nobody = ruled or by_id(game, shot.shooter.id) is None
        choice = shot.answers.get(Ask.COMPLICATION) or (SETBACK if asks_nobody else "")
        if not choice:
            options = (SETBACK, COLLATERAL)
            return landing.ask(
                game, shot, Ask.COMPLICATION, known(game, shot.shooter.id), options, theirs=False
            )
        if choice == COLLATERAL:
            shot = _draw_collateral(game, shot, dice)
            setback = shot.struck is None
    if shot.victim.id != before.id:
        shot = shot.but(defence=None)

    if ruled == Outcome.MISS or not (attack.level or ruled):
        shot = shot.but(outcome=Outcome.MISS)
    else:
        target = known(game, shot.victim.id)
        shot = _as_called(shot, target) if called else _exchange(shot, target, dice)
    return setbacks.offer(game, shot, dice) if setback and not shot.waiting else shot


def _draw_collateral(game: Game, shot: Shot, dice: Dice) -> Shot:
    everyone = [shot.target, *(fighter.who for who in shot.crowd if (fighter := by_id(game, who.id)))]
    drawn = dice.pick("collateral", everyone, [1] * len(everyone))
    return shot if drawn is shot.target else shot.but(struck=drawn)


def choose_defence(shot: Shot, target: Fighter, choice: str) -> Defence:
    why = landing.helpless(shot, target)
    if why or choice in (PASSIVE, "ignore"):
        return Defence(kind=PASSIVE, why=why)
    prone = (PRONE, -target.game.number("prone_defence") * target.has(PRONE))
    sum_of = terms(("Defense", sheet.stat(target, "defense")), prone)
    return Defence(kind=DEFEND, test=Test(terms=sum_of, chance=exchange.chance(sum_of)))


def _exchange(shot: Shot, target: Fighter, dice: Dice) -> Shot:
    game, ruling = target.game, shot.ruling
    if ruling and ruling.outcome == Outcome.HIT:
        cancelled = shot.defence.test.level if shot.defence and shot.defence.test else 0
        left = max(1, exchange.hits_left(shot.attack.level, sheet.stat(target, "passive_defense"), cancelled))
    else:
        choice = landing.standing_defence(shot, target)
        defence = shot.defence or choose_defence(shot, target, choice)
        if defence.test:
            if choice == "ask" and not shot.defence:
                return landing.ask(game, shot, Ask.DEFENCE, target, (DEFEND, PASSIVE), theirs=True)
            defence = defence.but(test=exchange.rolled(game, defence.test.terms, dice.roll("defence", 100)))
        shot = shot.but(defence=defence)
        cancelled = defence.test.level if defence.test else 0
        left = exchange.hits_left(shot.attack.level, sheet.stat(target, "passive_defense"), cancelled)
        if not left:
            return shot.but(outcome=Outcome.MISS, verdict="defended")
    if ruling and ruling.damage is not None:
        return _hurt(shot, target, ruling.damage, (Term("ruled", ruling.damage),))
    per_hit, armour = game.number("damage_per_hit"), sheet.armour(target)
    parts = terms(*shot.missile.bonus, ("further Hits", (left - 1) * per_hit), ("armour", -armour))
    return _hurt(shot, target, exchange.damage(total(shot.missile.bonus), left, per_hit, armour), parts)


def _as_called(shot: Shot, target: Fighter) -> Shot:
    damage = shot.ruling.damage if shot.ruling else None
    said = shot.answers.get(Ask.DAMAGE)
    if damage is None and said is None and target.id != BUTT:
        options = (landing.ENTER_DAMAGE, "no damage")
        return landing.ask(
            target.game, shot.but(outcome=Outcome.HIT), Ask.DAMAGE, target, options, theirs=False
        )
    if damage is None:
        entered = said and said.startswith(landing.ENTER_DAMAGE)
        damage = read_whole(str(said).removeprefix(landing.ENTER_DAMAGE)) if entered else 0
    return _hurt(shot, target, damage, (Term("entered by the GM", damage),))


def _hurt(shot: Shot, target: Fighter, damage: int, parts: tuple[Term, ...]) -> Shot:
    game = target.game
    shot = shot.but(
        outcome=Outcome.HIT, blow=Blow(looks=sheet.looks(target, damage), terms=parts, damage=damage)
    )
    if damage and target.id != BUTT:
        standing = not target.down
        game.put(Wound(who=target.id, cause=shot.cause, damage=damage))
        if standing and target.down:
            shot = landing.event(shot, target, "down", "goes down")
        elif not target.who.npc:
            shot = landing.event(shot, target, "health", f"has {sheet.health_left(target)} health left")
    return landing.lodge(game, shot, Rest.FLESH, target.id)
