"""The house exchange: Success Targets, Hits and damage, as pure stages."""

from rules.model.game import Game
from rules.parsing.text import plural
from rules.shot import Term, Test, total


def chance(sum_of: tuple[Term, ...]) -> int:
    return total(sum_of)


def hits(roll: int, target: int, step: int) -> int:
    if roll == 100 or (roll > target and roll != 1):
        return 0
    return 1 + max(0, target - roll) // step


def is_complication(roll: int) -> bool:
    return roll % 11 == 0 or roll == 100


def rolled(game: Game, sum_of: tuple[Term, ...], roll: int) -> Test:
    scored = hits(roll, chance(sum_of), game.number("bonus_hit_step"))
    grade = f"success, {plural(scored, 'Hit')}" if scored else "failure"
    return Test(terms=sum_of, chance=chance(sum_of), roll=roll, level=scored, grade=grade)


def hits_left(attack: int, passive: int, defence: int) -> int:
    return max(0, attack - passive - defence)


def damage(weapon: int, left: int, per_hit: int, armour: int) -> int:
    return max(0, weapon + (left - 1) * per_hit - armour)
