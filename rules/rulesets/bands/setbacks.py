"""The setbacks that a GM can pick after a Complication, and what each does."""

from rules import landing
from rules.combat.roster import by_id, known
from rules.engine.dice import Dice
from rules.model.ammunition import Move, Pile, Place, Rest
from rules.model.fighter import DAMAGED, JAMMED, PRONE, STRAINED, Fighter
from rules.model.game import Game
from rules.parsing.dice import read_throw
from rules.rows import Ask
from rules.shot import Shot

_BY_FAMILY = {
    "firearm": ("jam", "overheat", "foul", "run dry"),
    "bow": ("broken string", "lost arrow"),
    "thrown": ("lodged",),
}
_ANY = (
    "drop ammunition",
    "lose footing",
    "exposed position",
    "strained weapon",
    "damaged cover",
    landing.OWN_WORDS,
)
_STOPPAGES = {"jam": "jams", "overheat": "overheats", "foul": "fouls"}


def offer(game: Game, shot: Shot, dice: Dice) -> Shot:
    """Ask the GM, unless a ruling is landing the shot again and they have already said."""
    if by_id(game, shot.shooter.id) is None:
        return shot
    if Ask.SETBACK in shot.answers:
        return follow_up(game, shot, shot.answers[Ask.SETBACK], dice)
    options = (*_BY_FAMILY[shot.missile.family], *_ANY)
    return landing.ask(game, shot, Ask.SETBACK, known(game, shot.shooter.id), options, theirs=False)


def follow_up(game: Game, shot: Shot, answer: str, dice: Dice) -> Shot:
    shooter, weapon = known(game, shot.shooter.id), shot.weapon
    if answer in _STOPPAGES:
        shooter.gain(JAMMED, weapon, cause=shot.cause)
        result = f"{_STOPPAGES[answer]} the {weapon}: it needs /ready"
    elif answer == "run dry":
        loaded = shooter.loaded(weapon)
        shot = _spill(
            shot, shooter, [Move(each.pile, shooter.store(each.pile.item), each.count) for each in loaded]
        )
        result = f"runs dry: the {weapon} needs /ready"
    elif answer == "broken string":
        shooter.gain(DAMAGED, weapon, cause=shot.cause, lasting=True)
        result = f"breaks the string of the {weapon}: it needs /quiver repair"
    elif answer in ("lost arrow", "lodged"):
        shot = landing.lodge(game, shot, Rest.ASTRAY)
        result = (
            f"will not get that {shot.ammo} back"
            if answer == "lost arrow"
            else f"lodges the {shot.ammo} out of reach"
        )
    elif answer == "drop ammunition":
        shot, result = _drop(shot, shooter, dice)
    elif answer == "lose footing":
        shooter.gain(PRONE, cause=shot.cause)
        result = "loses their footing and is prone"
    elif answer == "exposed position":
        game.put(shooter.combatant.but(hidden=False))
        shooter, result = known(game, shooter.id), "gives their position away"
    elif answer == "strained weapon":
        shooter.gain(STRAINED, weapon, cause=shot.cause)
        result = f"strains the {weapon}: −{game.number('strain_penalty')} until /ready"
    elif answer == "damaged cover":
        result = "damages nearby cover"
    elif answer == landing.RESOLVE:
        result = "has a setback, for the GM to tell"
    else:
        result = f"has a setback: {answer.removeprefix(landing.OWN_WORDS).strip()}"
    return landing.event(shot, shooter, "setback", result)


def _drop(shot: Shot, shooter: Fighter, dice: Dice) -> tuple[Shot, str]:
    game, source = shooter.game, shooter.pile(shot.ammo)
    count = min(game.count(source), read_throw(str(game.setting("dropped_ammunition"))).roll(dice, "dropped"))
    if count <= 0 or shot.pile is None:
        return shot, "drops some ammunition"
    encounter = shot.pile.encounter if shot.pile.place is Place.FIELD else game.encounter_of(game.scene)
    ground = Pile(shooter.id, shot.ammo, Place.FIELD, encounter=encounter, rest=Rest.DROPPED)
    amount = "some" if shooter.who.npc else f"{count} ×"
    return _spill(shot, shooter, [Move(source, ground, count)]), f"drops {amount} {shot.ammo} onto the field"


def _spill(shot: Shot, shooter: Fighter, moves: list[Move]) -> Shot:
    for move in moves:
        shooter.game.move(*move)
    return shot.but(spilled=tuple(moves))
