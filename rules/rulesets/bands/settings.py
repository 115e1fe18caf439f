"""The settings of `bands`. Unless marked otherwise they are house rules, which fill the game's gaps."""

from dataclasses import dataclass

from rules.model.settings import Settings, setting
from rules.parsing.dice import read_throw


@dataclass(frozen=True, eq=False)
class BandsSettings(Settings):
    BY_THE_TABLE = ("exchange",)

    exchange: str = setting(
        "rolled",
        "rolled: the bot rolls the house exchange. called: the table rolls by its own book.",
        main=True,
        choices=("rolled", "called"),
    )
    evasion: bool = setting(True, "Borrowed from mastery: /evade hinders attackers.", main=True)
    evasion_step: int = setting(5, "What evading takes off an attack for each full 10 of defense.")
    bonus_hit_step: int = setting(
        10, "A Bonus Hit for each full step of this under the Success Target.", low=1
    )
    damage_per_hit: int = setting(1, "Damage for each Hit left after the first.")
    multi_targets: int = setting(4, "The most targets in Multi-Target Fire.", low=1, high=10)
    multi_penalty: int = setting(10, "What each target beyond the first takes off every roll.")
    line_width: int = setting(1, "Someone within this many metres of the line of fire crowds it.")
    crowd_radius: int = setting(2, "Someone within this many metres of the target crowds the line of fire.")
    strain_penalty: int = setting(10, "What a strained weapon takes off a shot, until /ready.")
    dropped_ammunition: str = setting(
        "d3", "How much the setback of dropped ammunition drops.", reader=read_throw
    )
    default_strength: int = setting(15, "A sheet's strength if it gives none.")
    default_ranged: int = setting(40, "A sheet's ranged if it gives none.")
    default_melee: int = setting(40, "A sheet's melee if it gives none.")
    default_athletics: int = setting(40, "A sheet's athletics if it gives none.")
    default_defense: int = setting(40, "A sheet's defense if it gives none.")
    default_passive_defense: int = setting(0, "A sheet's passive defense if it gives none.")
    default_armour: int = setting(0, "A sheet's armour if it gives none.")
    default_health: int = setting(12, "A sheet's health if it gives none.", low=1)
    default_move: int = setting(12, "A sheet's move if it gives none, in metres a round.")
    default_initiative: int = setting(0, "A sheet's initiative if it gives none.")
    scarce_stones: bool = setting(
        False, "Sling stones are hard to come by, and are counted.", house=False, main=True
    )
    butt_distance: int = setting(
        15, "The Straw Butt's distance in metres, or the weapon's Range if less.", house=False, low=2
    )
    rank_spacing: int = setting(2, "Metres between the members of an NPC group.", house=False, low=1)
    prone_defence: int = setting(20, "What being prone takes off a defence.")
    prone_target: int = setting(10, "What a prone target takes off a shot beyond Close Range.")
    low_cover: int = setting(10, "What low cover takes off a shot.")
    high_cover: int = setting(20, "What high cover takes off a shot.")
    melee_reach: int = setting(1, "How many metres a melee attack reaches.", low=1)
    rest_health: int = setting(2, "The health that a night's rest gives back.")
    fist_damage: int = setting(1, "The damage of an unarmed blow.")
