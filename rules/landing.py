"""The steps of landing a shot that every ruleset shares, and taking a landing back."""

from rules.combat import roster
from rules.engine.dice import Dice
from rules.model.ammunition import Place, Rest
from rules.model.fighter import UNAWARE, Fighter
from rules.model.game import Game
from rules.rows import Ask, Condition, Question, Wound
from rules.shot import BUTT, Event, Outcome, Shot, Test

RESOLVE = "resolve"
"""The answer that the GM's Resolve all and the end of an encounter give to whatever waits."""
OWN_WORDS, ENTER_DAMAGE = "own words", "enter damage"
"""Options that are answered in a form. The answer is the option, a space, and what was typed."""


def ask(
    game: Game, shot: Shot, what: Ask, fighter: Fighter, options: tuple[str, ...], *, theirs: bool
) -> Shot:
    game.put(
        Question(
            scene=game.scene,
            ask=what,
            entry=shot.entry,
            shot=shot.number,
            who=fighter.id,
            theirs=theirs,
            secret=shot.victim.hidden and (what is Ask.DEFENCE or shot.shooter.hidden),
            options=options,
        )
    )
    return shot.but(waiting=what)


def standing_defence(shot: Shot, target: Fighter) -> str:
    """What the target has answered or always answers: "ask" if they must be asked now."""
    choice = shot.answers.get(Ask.DEFENCE) or target.sheet.defence
    never_waits = shot.lob is not None or (shot.ruling is not None and shot.ruling.outcome)
    return "best" if choice == RESOLVE or (choice == "ask" and never_waits) else choice


def helpless(shot: Shot, target: Fighter) -> str:
    """Why the target can make no defence, if they cannot."""
    if shot.shooter.hidden or (shot.unaware and target.id == shot.target.id):
        return UNAWARE
    return target.down or next((name for name in (UNAWARE, "pinned") if target.has(name)), "")


def has_a_say(shot: Shot, target: Fighter) -> bool:
    """Whether the target has any choice of defence."""
    return target.id != BUTT and not helpless(shot, target)


def lodge(game: Game, shot: Shot, rest: Rest, target: int = 0) -> Shot:
    """Note what the shaft ended up in, unless it is not on a field or has been gathered since."""
    pile = shot.pile
    if pile is None or pile.place is not Place.FIELD or not game.count(pile):
        return shot
    if not pile.encounter and rest is not Rest.ASTRAY:
        rest, target = Rest.BUTT, 0
    to = pile._replace(rest=rest, target=target)
    if to == pile:
        return shot
    game.move(pile, to)
    return shot.but(pile=to)


def event(shot: Shot, fighter: Fighter, name: str, result: str, test: Test | None = None) -> Shot:
    return shot.but(events=(*shot.events, Event(who=fighter.who, name=name, result=result, test=test)))


def land(game: Game, shot: Shot) -> Shot:
    dice = Dice(game.dice.rng, shot.dice)
    return _with_dice(game, game.ruleset.land(game, shot, dice), dice)


def follow_up(game: Game, shot: Shot, answer: str) -> Shot:
    dice = Dice(game.dice.rng, shot.dice)
    return _with_dice(game, game.ruleset.follow_up(game, shot.but(waiting=None), answer, dice), dice)


def _with_dice(game: Game, shot: Shot, dice: Dice) -> Shot:
    game.rolled |= bool(dice.faces)
    return shot.but(dice=dice.faces)


def take_back(game: Game, shot: Shot) -> Shot:
    """Remove all that the landing did. The shaft stays spent, and the dice and the defence are kept."""
    for who in {shot.shooter.id, shot.victim.id} - {0}:
        game.drop(game.get(Wound, who, shot.cause))
        game.drop(*(each for each in game.rows(Condition, who) if each.cause == shot.cause))
    game.drop(*(game.get(Question, game.scene, f"{shot.cause}.{what}") for what in Ask))
    for move in shot.spilled if roster.by_id(game, shot.shooter.id) else ():
        refilled = move.source.place is Place.LOADED and game.count(move.source)
        if not refilled:
            there = move.number if move.to.place is Place.SUPPLY else game.count(move.to)
            game.move(move.to, move.source, min(move.number, there))
    return lodge(game, shot, Rest.GROUND).but(
        outcome=Outcome.PENDING, verdict="", waiting=None, complication=None, blow=None, events=(), spilled=()
    )
