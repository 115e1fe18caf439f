"""The defender's side: which defences are open to them, and all that a hit needs to know of them."""

from rules.model.attack import AttackKind
from rules.model.combatant import BUTT, DAMAGED, PRONE, SLUNG
from rules.model.kept import kept, kept_for
from rules.model.morale import defence_of
from rules.model.questions import Question
from rules.model.terms import Terms, modifiers
from rules.rulesets.mastery.attack import PRONE_IN_MELEE, melee_blow, melee_terms
from rules.rulesets.mastery.checks import chance
from rules.rulesets.mastery.facts import (
    BLOCK,
    COUNTERSTRIKE,
    DODGE,
    Blocker,
    Counter,
    Defender,
    MasteryExchange,
)
from rules.rulesets.mastery.fighter import MasteryFighter, WeaponMode
from rules.rulesets.mastery.injury import is_armoured
from rules.rulesets.mastery.stats import StatBlock

_LONGEST_REACH = 50
"""Feet. Past this no weapon is looked at for a counterstrike against a shooter."""


def describe(target: MasteryFighter, exchange: MasteryExchange) -> Defender:
    defender = _as_they_are(target, exchange.facts.aspect, exchange.settings.armoured_from).but(
        cover=_cover(target, exchange),
        upright=exchange.facts.is_kick and target.stands_upright,
        standing=defence_of(target),
    )
    has_no_say = defender.helpless or exchange.surprise or target.id == BUTT or not exchange.declared.terms
    return defender if has_no_say else _with_defences(defender, target, exchange)


@kept_for
def _as_they_are(target: MasteryFighter, aspect: str, armoured_from: int) -> Defender:
    stats = target.stats
    layers = stats.layers(aspect)
    return Defender(
        who=target.id,
        body=target.sheet.body,
        scale=max(1, stats["scale"]),
        hide=stats.hide(aspect),
        layers=layers,
        armoured=is_armoured(stats.body, layers, armoured_from),
        standing=target.sheet.defence,
        helpless=target.helpless,
        state=target.state,
        state_with_waiting=target.state_with_waiting,
        shock=stats.terms("shock"),
        hurts=stats.hurts,
        poise=target.poise(target.in_hand),
    )


def _cover(target: MasteryFighter, exchange: MasteryExchange) -> str:
    """As it was when the arrow was loosed."""
    if exchange.declared.shelters is None:
        return target.cover
    shelter = exchange.declared.shelter_of(target.id)
    return shelter.height if shelter else ""


def _with_defences(defender: Defender, target: MasteryFighter, exchange: MasteryExchange) -> Defender:
    declared, stats = exchange.declared, target.stats
    distance = declared.range.distance if declared.range else 0
    penalty = PRONE_IN_MELEE if exchange.is_strike else -exchange.settings.prone_defence
    may_be_in_reach = not declared.lob and (exchange.is_strike or distance <= _LONGEST_REACH + stats["reach"])
    strike = _in_reach(target, _at_hand(target), distance) if may_be_in_reach else None
    prone = modifiers((PRONE, penalty if defender.poise.prone else 0))
    blocker, defences = _block_and_dodge(target, declared.kind, prone)
    if strike is None:
        return defender.but(defences=defences, blocker=blocker)
    weapon = strike.weapon
    defences = defences | {COUNTERSTRIKE: melee_terms(target, strike, strike.mode.counterstrike) + prone}
    secret = target.who.npc and bool(weapon and weapon.secret)
    counter = Counter(weapon.name if weapon else "", strike.mode.name, melee_blow(target, strike), secret)
    return defender.but(defences=defences, blocker=blocker, counter=counter)


@kept_for
def _block_and_dodge(
    target: MasteryFighter, against: AttackKind, prone: Terms
) -> tuple[Blocker | None, dict[str, Terms]]:
    blocker, block = _best_block(target, against)
    defences = {BLOCK: block + prone} if blocker else {}
    if not target.stats.crippling("dodge"):
        defences[DODGE] = target.stats.terms("dodge") + prone
    return blocker, defences


def _in_reach(target: MasteryFighter, at_hand: list[WeaponMode], distance: float) -> WeaponMode | None:
    return next((each for each in at_hand if distance <= target.reach(each.mode)), None)


def can_answer_with(fighter: MasteryFighter, question: Question, option: str) -> bool:
    if option == BLOCK:
        return _best_block(fighter, AttackKind.STRIKE)[0] is not None
    if option == COUNTERSTRIKE:
        return _in_reach(fighter, _at_hand(fighter), question.distance) is not None
    return option != DODGE or not fighter.stats.crippling("dodge")


def means_of_answer(fighter: MasteryFighter, question: Question, option: str) -> str:
    """What a counterstrike would be made with, as things now stand."""
    if option != COUNTERSTRIKE:
        return ""
    strike = _in_reach(fighter, _at_hand(fighter), question.distance)
    return "" if strike is None else strike.weapon.name if strike.weapon else strike.mode.name


@kept
def _at_hand(target: MasteryFighter) -> list[WeaponMode]:
    """The modes of the weapon in hand, the one that they last used first; and then their own."""
    stats, holding, last = target.stats, target.in_hand, target.habit.mode
    strikes = [
        each
        for each in target.strikes()
        if (each.weapon is None or each.weapon.name == holding or not each.mode.hands)
        and not (each.weapon and target.has(DAMAGED, each.weapon.name))
        and not stats.crippling("melee", hands=each.mode.hands, role=each.mode.role)
    ]
    return sorted(strikes, key=lambda each: each.weapon is None or each.mode.name != last)


def _best_block(target: MasteryFighter, against: AttackKind) -> tuple[Blocker | None, Terms]:
    blocks = _blocks(target, target.stats, _at_hand(target) if against is AttackKind.STRIKE else [])
    return max(blocks.items(), key=lambda each: chance(each[1]), default=(None, ()))


def _blocks(target: MasteryFighter, stats: StatBlock, at_hand: list[WeaponMode]) -> dict[Blocker, Terms]:
    """With their best shield that is whole, and with their weapon."""
    found = {}
    shields = [each for each in stats.shields if not target.has(DAMAGED, each.name)]
    if shields and not target.has(SLUNG) and not stats.crippling("melee"):
        shield = max(shields, key=lambda each: each.block)
        blocker = Blocker(shield.name, shield.durability, is_shield=True)
        found[blocker] = stats.terms("melee") + modifiers((shield.name, shield.block))
    parries = [
        (each.weapon, melee_terms(target, each, each.mode.block))
        for each in at_hand
        if each.weapon and each.mode.block is not None
    ]
    if parries:
        weapon, parry = max(parries, key=lambda each: chance(each[1]))
        found[Blocker(weapon.name, weapon.durability)] = parry
    acrobatics = modifiers(("acrobatics", 2 * stats.index("acrobatics"))) if found else ()
    return {blocker: terms + acrobatics for blocker, terms in found.items()}
