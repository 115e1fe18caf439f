"""Whether an attack hits: the choice of defence, both rolls, and the mishaps that they bring."""

from rules.combat.events import Undefended, Weighed, tell_evasion
from rules.engine.errors import Refusal
from rules.model.ammunition import Rest
from rules.model.attack import AttackKind, Declaration, Outcome
from rules.model.combatant import BUTT, sees
from rules.model.exchange import BEST, UNASKED
from rules.model.part import EVADING
from rules.model.questions import DEFENCE
from rules.rulesets.mastery import mishaps, opposed, volley, wounding
from rules.rulesets.mastery.checks import CF, CS, MF, MS, Check, chance
from rules.rulesets.mastery.events import (
    AttackRolled,
    Countered,
    DefenceChecked,
    Defended,
    EarnedAdvantage,
    Missed,
    Verdict,
)
from rules.rulesets.mastery.facts import BLOCK, COUNTERSTRIKE, DODGE, IGNORE, MasteryExchange
from rules.rulesets.mastery.opposed import Contest, Side
from rules.rulesets.mastery.rows import DEAD, STUNNED, UNCONSCIOUS

_STOPPED: dict[str, Verdict] = {BLOCK: "blocked", DODGE: "dodged", COUNTERSTRIKE: "countered"}


def contest(exchange: MasteryExchange) -> bool:
    terms, ruled = exchange.attack.terms, exchange.ruling.outcome
    exchange.emit_roll(Weighed(terms, chance(terms)))
    tell_evasion(exchange, EVADING)
    # The defence is chosen before either roll is seen. A volley first has to find someone.
    choice = "" if exchange.declared.lob else _choice(exchange)

    attack = Check(terms, exchange.dice.roll("attack", 100), exchange.facts.stunned)
    counts_as = (
        CS if exchange.ruling.level is None and strikes_the_senseless(exchange) else exchange.ruling.level
    )
    level = attack.level if counts_as is None else counts_as
    exchange.emit_roll(AttackRolled(attack.roll, attack.level, attack.stunned, counts_as))
    if level == CF and ruled is not Outcome.HIT and choice != UNASKED:
        mishaps.of_attack(exchange, attack)

    stray = False
    if exchange.declared.lob:
        if not volley.come_down(exchange, level):
            return ruled is Outcome.HIT and exchange.victim.id != 0
        choice, stray = _choice(exchange), level == MF
    hits = _against_defence(exchange, attack, MS if stray else level, choice, stray=stray)
    if ruled is Outcome.HIT:
        return True
    # A shaft that struck cover is still in the cover when it is ruled a miss.
    return hits and wounding.reaches_the_body(exchange) and ruled is None


def strikes_the_senseless(exchange: MasteryExchange) -> bool:
    return exchange.is_strike and exchange.defender.state in (UNCONSCIOUS, DEAD)


def defence_sides(exchange: MasteryExchange) -> dict[str, Side]:
    defender = exchange.defender
    stunned = defender.state == STUNNED and exchange.settings.stunned_defence
    return {kind: Side.of(terms, stunned=stunned) for kind, terms in defender.defences.items()}


def _choice(exchange: MasteryExchange) -> str:
    if exchange.ruling.outcome is Outcome.MISS and not exchange.can_strike(exchange.victim):
        return UNASKED
    defender = exchange.defender
    range_ = exchange.declared.range
    distance = range_.distance if range_ and defender.counter else 0
    choice = exchange.choose_defence(defender.standing, (*defender.defences, IGNORE), distance)
    reply = exchange.reply(DEFENCE, exchange.victim)
    if reply and reply.chosen and defender.defences and choice not in (*defender.defences, IGNORE, BEST):
        raise Refusal(
            f"{choice.capitalize()} is no longer open to {exchange.victim.name}. Choose another defence."
        )
    return choice


def _against_defence(
    exchange: MasteryExchange, attack: Check, level: int, choice: str, *, stray: bool
) -> bool:
    if choice == UNASKED:
        return False
    victim, defender, sides = exchange.victim, exchange.defender, defence_sides(exchange)
    kind = opposed.defence_made(choice, Side.of(attack.terms, stunned=attack.stunned), sides, stray=stray)
    if kind == IGNORE:
        if level >= MS and victim.id != BUTT:
            exchange.emit(Undefended(victim, exchange.surprise or defender.helpless), to=sees(victim))
            _earn_advantages(exchange, level, MF)
        return level >= MS

    defence = Check(defender.defences[kind], exchange.dice.roll("defence", 100), sides[kind].stunned)
    result = opposed.contest(kind, level, defence.level, stray=stray)
    lands = result is Contest.LANDS or (result is Contest.TIED and _wins_tie(exchange, attack, defence))
    ruled = exchange.ruling.outcome
    overcome = kind != COUNTERSTRIKE and (lands if ruled is None else ruled is Outcome.HIT)
    is_a_tie = kind != COUNTERSTRIKE and defence.passed and level == defence.level and ruled is None
    exchange.emit(Defended(victim, kind, defence.passed, overcome, level if is_a_tie else 0), to=sees(victim))
    exchange.emit_numbers(DefenceChecked(defence), victim)
    mishaps.of_defence(exchange, defence)
    _earn_advantages(exchange, level, defence.level)
    if kind == COUNTERSTRIKE and defence.passed:
        _counterstrike(exchange)
    if not lands and level >= MS and ruled is not Outcome.HIT:
        _stop(exchange, kind, tied=level == defence.level)
    return lands


def _earn_advantages(exchange: MasteryExchange, attack: int, defence: int) -> None:
    if exchange.declared.massed:
        return
    # Whoever a ruling goes against has not won the exchange, whatever the dice said.
    overruled = {Outcome.HIT: exchange.victim, Outcome.MISS: exchange.attacker, None: None}
    for who, own, other in ((exchange.attacker, attack, defence), (exchange.victim, defence, attack)):
        if (earned := opposed.advantages(own, other)) and who != overruled.get(exchange.ruling.outcome):
            exchange.emit(EarnedAdvantage(who, earned), to=sees(exchange.attacker, exchange.victim))


def _wins_tie(exchange: MasteryExchange, attack: Check, defence: Check) -> bool:
    lead, tries = (
        opposed.tiebreak(attack.roll, defence.roll, attack.terms[0].value, defence.terms[0].value),
        0,
    )
    while not lead:
        tries += 1
        lead = exchange.dice.roll(f"attacker's tiebreak {tries}", 10)
        lead -= exchange.dice.roll(f"defender's tiebreak {tries}", 10)
    return lead > 0


def _stop(exchange: MasteryExchange, kind: str, *, tied: bool) -> None:
    victim = exchange.victim
    exchange.emit(Missed(_STOPPED[kind]), to=sees(victim))
    if kind == BLOCK:
        exchange.rest = Rest.ARMOUR
        if tied:
            mishaps.of_tied_block(exchange)


def _counterstrike(exchange: MasteryExchange) -> None:
    """It lands whenever its own roll succeeds, so both sides may be hit."""
    victim, counter = exchange.victim, exchange.defender.counter
    attack = exchange.attack
    too_late = exchange.present(exchange.attacker) is None and not any(
        each.declared.counters == attack.number for each in exchange.game.attacks_of(attack.entry)
    )
    exchange.emit(Countered(victim, too_late), to=sees(victim))
    if counter:
        exchange.counterstrike = Declaration(
            kind=AttackKind.STRIKE,
            attacker=victim,
            target=exchange.attacker,
            weapon=counter.weapon,
            mode=counter.mode,
            secret_gear=counter.secret,
            counters=attack.number,
            facts=counter.blow,
            choices=exchange.declared.choices,
        )
