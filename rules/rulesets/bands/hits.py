"""The house exchange: Hits and damage, as pure stages that real attacks and the odds share."""

from rules.parsing.text import plural


def hits(roll: int, target: int, step: int) -> int:
    if roll == 100 or (roll > target and roll != 1):
        return 0
    return 1 + max(0, target - roll) // step


def is_complication(roll: int) -> bool:
    return roll % 11 == 0 or roll == 100


def hits_left(attack: int, passive: int, defence: int) -> int:
    return max(0, attack - passive - defence)


def pierced(armour: int, pierces: int) -> int:
    return max(0, min(armour, pierces))


def damage(weapon: int, left: int, per_hit: int, armour: int) -> int:
    return max(0, weapon + (left - 1) * per_hit - armour)


def grade(scored: int) -> str:
    return f"success, {plural(scored, 'Hit')}" if scored else "failure"
