"""The defender's side: which defences are open to them, and all that a hit needs to know of them."""

from rules.model.combatant import BUTT, PRONE, SLUNG
from rules.model.terms import Terms, modifiers
from rules.rulesets.mastery.attack import PRONE_IN_MELEE, melee_blow, melee_terms
from rules.rulesets.mastery.checks import chance
from rules.rulesets.mastery.facts import BLOCK, COUNTERSTRIKE, DODGE, Counter, Defender, MasteryExchange
from rules.rulesets.mastery.fighter import MasteryFighter, Strike
from rules.rulesets.mastery.injury import is_armoured
from rules.rulesets.mastery.stats import StatBlock

_LONGEST_REACH = 50
"""Feet. Past this no weapon is looked at for a counterstrike against a shooter."""

SHIELD, WEAPON = "shield", "weapon"


def describe(target: MasteryFighter, exchange: MasteryExchange) -> Defender:
    stats, sheet, aspect = target.stats, target.sheet, exchange.facts.aspect
    layers, holding, helpless = stats.layers(aspect), target.in_hand, target.helpless
    defender = Defender(
        who=target.id,
        body=sheet.body,
        scale=max(1, stats["scale"]),
        hide=stats.hide(aspect),
        layers=layers,
        armoured=is_armoured(stats.body, layers, exchange.settings.armoured_from),
        cover=_cover(target, exchange),
        standing=sheet.defence,
        helpless=helpless,
        state=target.state,
        state_with_waiting=target.state_with_waiting,
        shock=stats.terms("shock"),
        hurts=stats.hurts,
        poise=target.poise(holding),
    )
    has_no_say = helpless or exchange.surprise or target.id == BUTT or not exchange.declared.terms
    return defender if has_no_say else _with_defences(defender, target, stats, exchange)


def _cover(target: MasteryFighter, exchange: MasteryExchange) -> str:
    """As it was when the arrow was loosed."""
    if exchange.declared.shelters is None:
        return target.cover
    shelter = exchange.declared.shelter_of(target.id)
    return shelter.height if shelter else ""


def _with_defences(
    defender: Defender, target: MasteryFighter, stats: StatBlock, exchange: MasteryExchange
) -> Defender:
    declared = exchange.declared
    distance = declared.range.distance if declared.range else 0
    penalty = PRONE_IN_MELEE if exchange.is_strike else -exchange.settings.prone_defence
    prone = modifiers((PRONE, penalty if defender.poise.prone else 0))
    may_be_in_reach = not declared.lob and (exchange.is_strike or distance <= _LONGEST_REACH + stats["reach"])
    at_hand = _at_hand(target, stats, defender.poise.holding) if may_be_in_reach else []

    defences, counter = {}, None
    blocks = _blocks(target, stats, at_hand if exchange.is_strike else [])
    blocks_with = max(blocks, key=lambda name: chance(blocks[name]), default="")
    if blocks:
        defences[BLOCK] = blocks[blocks_with] + prone
    if not stats.crippling("dodge"):
        defences[DODGE] = stats.terms("dodge") + prone
    if strike := next((each for each in at_hand if distance <= target.reach(each.mode)), None):
        weapon = strike.weapon
        defences[COUNTERSTRIKE] = melee_terms(target, strike, strike.mode.counterstrike) + prone
        secret = target.who.npc and bool(weapon and weapon.secret)
        counter = Counter(weapon.name if weapon else "", strike.mode.name, melee_blow(target, strike), secret)
    return defender.but(defences=defences, blocks_with=blocks_with, counter=counter)


def _at_hand(target: MasteryFighter, stats: StatBlock, holding: str) -> list[Strike]:
    """The modes of the weapon in hand, the one that they last used first; and then their own."""
    last = target.habit.mode
    strikes = [
        each
        for each in target.strikes()
        if (each.weapon is None or each.weapon.name == holding or not each.mode.hands)
        and not stats.crippling("melee", hands=each.mode.hands)
    ]
    return sorted(strikes, key=lambda each: each.weapon is None or each.mode.name != last)


def _blocks(target: MasteryFighter, stats: StatBlock, at_hand: list[Strike]) -> dict[str, Terms]:
    """With their best shield, and with their weapon."""
    found = {}
    if stats.shields and not target.has(SLUNG) and not stats.crippling("melee"):
        shield = max(stats.shields, key=lambda each: each.block)
        found[SHIELD] = stats.terms("melee") + modifiers((shield.name, shield.block))
    parries = [
        melee_terms(target, each, each.mode.block)
        for each in at_hand
        if each.weapon and each.mode.block is not None
    ]
    if parries:
        found[WEAPON] = max(parries, key=chance)
    acrobatics = modifiers(("acrobatics", 2 * stats.index("acrobatics"))) if found else ()
    return {name: terms + acrobatics for name, terms in found.items()}
