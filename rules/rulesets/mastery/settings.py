"""The settings of `mastery`. Unless marked otherwise they are house rules, which fill the game's gaps."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from rules.engine.errors import Refusal
from rules.model.settings import Settings, setting
from rules.parsing.dice import read_throw


class Shares(NamedTuple):
    """In per cent."""

    serviceable: int
    damaged: int
    lost: int

    def __str__(self) -> str:
        return "/".join(map(str, self))


def read_shares(text: str) -> Shares:
    found = re.fullmatch(r"([0-9]{1,3})[/, ]+([0-9]{1,3})[/, ]+([0-9]{1,3})", text.strip())
    if not found or sum(map(int, found.groups())) != 100:
        raise Refusal("Give serviceable, damaged and lost as three shares that make 100, like 70/15/15.")
    return Shares(*map(int, found.groups()))


@dataclass(frozen=True, eq=False)
class MasterySettings(Settings):
    steady_aim: bool = setting(False, "Borrowed from bands: /aim with AP adds to the next shot.", main=True)
    aim_bonus: int = setting(5, "With steady_aim, the bonus for each AP.")
    aim_ap: int = setting(3, "With steady_aim, the most AP that an aim holds.", low=1, high=20)
    readiness: str = setting(
        "auto",
        "auto: only a crossbow needs /ready before each shot. strict: every weapon does.",
        main=True,
        choices=("auto", "strict"),
    )
    pull_per_strength: int = setting(5, "Pull is strength times this, plus the weapon's skill, in pounds.")
    draw_step: int = setting(
        5, "A bow's draw above pull is counted in started steps of this many pounds.", low=1
    )
    draw_penalty: int = setting(5, "What each such step takes off the shot.")
    evasion_acrobatics: int = setting(2, "Evading adds this many times the acrobatics Index to its penalty.")
    shield_slung: bool = setting(
        True, "After shooting a bow or crossbow, a shield cannot block until /ready."
    )
    reach: int = setting(5, "Anything within this many feet is in reach of a blow.")
    stunned_defence: bool = setting(True, "Being stunned lowers a defence by a level, as it does an attack.")
    bleeds_impact: int = setting(5, "A head that bleeds is judged as this much harder, for bleeding alone.")
    arm_wound_mishap: bool = setting(True, "A serious wound anywhere on an arm calls the fumble test.")
    leg_wound_mishap: bool = setting(True, "A serious wound anywhere on a leg calls the stumble test.")
    misfire_margin: int = setting(
        8, "A misfire or a tied block damages the item if a d20 beats its durability plus this."
    )
    scatter_critical: str = setting(
        "d6-1", "A volley's scatter on a Critical Success, in steps.", reader=read_throw
    )
    scatter_success: str = setting(
        "d10-1", "A volley's scatter on a Marginal Success, in steps.", reader=read_throw
    )
    scatter_failure: str = setting(
        "d10+5", "A volley's scatter on a Marginal Failure, in steps.", reader=read_throw
    )
    volley_radius: int = setting(
        3, "A falling shaft finds the nearest combatant within this many feet.", high=30
    )
    stray_chance: int = setting(3, "After a Marginal Failure it takes a d6 of this or less as well.", high=6)
    crowd_grid: int = setting(5, "Without positions, a named crowd stands this many feet apart.", low=1)
    armoured_from: int = setting(
        2, "Worn protection of this or more makes a location armoured, for recovery.", low=1
    )
    recover_butt: str = setting(
        "95/5/0", "Serviceable, damaged and lost, in per cent, at the butts.", reader=read_shares
    )
    recover_soft: str = setting(
        "70/15/15", "Serviceable, damaged and lost, in per cent, in soft ground.", reader=read_shares
    )
    recover_timber: str = setting(
        "10/45/45", "Serviceable, damaged and lost, in per cent, in timber.", reader=read_shares
    )
    recover_flesh: str = setting(
        "50/40/10",
        "Serviceable, damaged and lost, in per cent, in an unarmoured location.",
        reader=read_shares,
    )
    recover_fled: str = setting(
        "0/0/100", "Serviceable, damaged and lost, in per cent, in a target that fled.", reader=read_shares
    )
    hazard_water: int = setting(50, "The per cent of what would be found that water takes.", high=100)
    hazard_deep_snow: int = setting(50, "The per cent of what would be found that deep snow takes.", high=100)
    hazard_undergrowth: int = setting(
        25, "The per cent of what would be found that undergrowth takes.", high=100
    )
    hazard_nights_delay: int = setting(
        25, "The per cent of what would be found that a night's delay takes.", high=100
    )
    bench_batch: int = setting(12, "The bench makes one test for this many shafts.", low=1)
    bench_failure: int = setting(
        75, "The per cent that a Marginal Failure mends; the rest stay damaged.", high=100
    )
    bench_critical: int = setting(
        50, "The per cent that a Critical Failure mends; the rest are ruined.", high=100
    )
    prone_defence: int = setting(
        20, "What being prone takes off a defence against a shot, as it does in melee."
    )
    prone_target: int = setting(10, "What a prone target takes off a shot beyond point blank.")
