"""Running an attack through its ruleset, and making the state agree with the result.

A new attack, an answer and a ruling all come here. Only what differs from the attack's last result is
touched, whatever has been put right since stays right, and what followed from an effect goes with it.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.combat import roster
from rules.combat.events import CountsFromNow, Followed, StaysRight, StaysTreated
from rules.combat.old_shots import with_defender
from rules.engine.events import Event
from rules.engine.rows import Row
from rules.model.ammunition import Move, Pile, Place, Rest
from rules.model.attack import Attack, AttackResult, Declaration, Facts, Outcome, Treatment
from rules.model.combatant import SHORT_LIVED, Condition, sees
from rules.model.exchange import Exchange, Waiting
from rules.model.game import Game
from rules.model.log import full_address
from rules.model.questions import RESOLVE, Question, Reply
from rules.model.ruleset import ruleset_of
from rules.parsing.text import HOUR

AnyExchange = Exchange[Facts, Facts, Any]

_IN_THE_VICTIM = (Rest.FLESH, Rest.GAP, Rest.ARMOUR)


def new_attack(
    game: Game, declared: Declaration, shaft: Pile | None = None, dice: Mapping[str, int] | None = None
) -> Attack:
    """The next attack of this entry, not yet resolved."""
    return Attack(
        entry=game.entry,
        number=len(game.draft.attacks),
        scene=game.scene,
        encounter=game.encounter_of(game.scene),
        minute=game.clock.minutes,
        declared=declared,
        dice=dict(dice or ()),
        result=AttackResult(Outcome.PENDING, declared.target),
        shaft=shaft,
    )


def exchange_for(game: Game, attack: Attack) -> AnyExchange:
    ruleset, first = ruleset_of(game), attack
    if attack.declared.shares_crowd:
        first = game.attacks_of(attack.entry)[0]
    return Exchange(game, attack, first.declared.crowd, ruleset.fighter, ruleset.describe_defender)


def resolve(game: Game, attack: Attack) -> Attack:
    """Take the attack as far as it can go without asking anyone, and record it."""
    attack = with_defender(game, attack)
    exchange = exchange_for(game, attack)
    question = _run(exchange)
    if question and not roster.by_id(game, question.who):
        # Nobody can answer for someone who has left.
        default = Reply(question.ask, question.who, RESOLVE)
        return resolve(game, attack.but(dice=exchange.dice.faces, replies=(*attack.replies, default)))
    game.draft.rolled |= bool(exchange.dice.faces)

    attack = _note_treatment(game, attack)
    notes = _apply_effects(game, attack, exchange.effects)
    notes += _counts_from_now(game, attack, exchange)
    set_aside = _apply_consequences(game, attack, exchange.effects, notes)
    if attack.result.outcome is not Outcome.PENDING:
        ruleset_of(game).amended(exchange)
    _apply_spill(exchange)
    _replace_question(game, attack, question)
    if exchange.reveals_attacker and not attack.result.reveals_attacker:
        _reveal(game, attack)

    declared = attack.declared
    if not declared.lob and exchange.crowd is not declared.crowd:
        declared = declared.but(crowd=exchange.crowd)
    attack = attack.but(
        declared=declared,
        dice=exchange.dice.faces,
        # A victim may yet raise a shield or fall, so nothing about them is fixed while it is pending.
        defenders=attack.defenders if exchange.outcome is Outcome.PENDING else exchange.defenders,
        result=AttackResult(
            exchange.outcome,
            exchange.victim,
            question.ask if question else "",
            (*exchange.events, *notes),
            tuple(exchange.effects),
            exchange.reveals_attacker,
        ),
        shaft=_lodge(exchange),
        spilled=exchange.spilled,
        set_aside=set_aside,
    )
    game.record(attack)
    if not declared.lob:
        _resolve_counterstrike(game, attack, exchange.counterstrike)
    return attack


def _run(exchange: AnyExchange) -> Question | None:
    if exchange.attack.withdrawn:
        exchange.outcome = Outcome.MISS
        return None
    question = None
    try:
        ruleset_of(exchange.game).resolve(exchange)
    except Waiting as waiting:
        question = waiting.question
    if (
        exchange.outcome is Outcome.MISS
        and not exchange.declared.lob
        and exchange.can_strike(exchange.victim)
    ):
        # Noted even on a miss, which may be ruled a hit later.
        exchange.snapshot_defender()
    return question


def _name(effect: Row) -> str:
    return "/".join(map(str, (effect.tag(), *effect.address())))


def _as_treated(attack: Attack, effect: Row) -> Row | None:
    if treatment := attack.treated.get(_name(effect)):
        return treatment.given_to(effect)
    return None if _name(effect) in attack.put_right else effect


def _note_treatment(game: Game, attack: Attack) -> Attack:
    """The attack, knowing what has become of its effects since it was last run."""
    for effect in attack.result.effects:
        name, standing = _name(effect), game.get(*full_address(effect))
        is_unrecorded = name in attack.put_right and name not in attack.treated
        if (is_unrecorded or standing != _as_treated(attack, effect)) and roster.by_id(game, effect.about):
            attack = attack.but(treated=attack.treated | {name: Treatment(effect, standing)})
    return attack


def _has_ended(game: Game, attack: Attack) -> bool:
    return attack.encounter != game.encounter_of(attack.scene)


def _minutes_since(game: Game, attack: Attack) -> int:
    """None pass in a fight that is still running, whatever passes in other channels."""
    return game.clock.minutes - attack.minute if _has_ended(game, attack) or not game.turn.round else 0


def _has_passed(game: Game, attack: Attack, row: Row) -> bool:
    """Whether the row would have ended with the attack's encounter, or with the time since."""
    is_short_lived = isinstance(row, Condition) and row.name in SHORT_LIVED
    if is_short_lived and _minutes_since(game, attack) >= HOUR:
        return True
    return _has_ended(game, attack) and row.ends_with(attack.scene)


def _apply_effects(game: Game, attack: Attack, effects: Sequence[Row]) -> list[Event]:
    """Returns an event for each that has been put right or treated since."""
    before = {_name(each): each for each in attack.result.effects}
    after = {_name(each): each for each in effects}
    for name, effect in before.items():
        if name not in after:
            game.write(*full_address(effect), None)

    notes: list[Event] = []
    for name, effect in after.items():
        fighter = roster.by_id(game, effect.about)
        if fighter is None:
            continue
        treated = _as_treated(attack, effect)
        if treated != effect:
            note = StaysTreated if treated else StaysRight
            notes.append(note(fighter.who, effect.label, audience=sees(fighter.who)))
        if effect != before.get(name) and not _has_passed(game, attack, effect):
            game.write(*full_address(effect), treated)
    return notes


def _counts_from_now(game: Game, attack: Attack, exchange: AnyExchange) -> list[Event]:
    """Said when a ruling brings harm that the time since the blow knew nothing of."""
    if not attack.ruling or attack.set_aside or (ago := _minutes_since(game, attack)) < HOUR:
        return []
    new = (each for each in exchange.effects if each not in attack.result.effects)
    adds_harm = any(each.about == exchange.victim.id and game.get(*full_address(each)) for each in new)
    return [CountsFromNow(ago, audience=sees(exchange.victim))] if adds_harm else []


def _apply_consequences(
    game: Game, attack: Attack, effects: Sequence[Row], notes: list[Event]
) -> tuple[Row, ...]:
    """Take out what followed from effects that are gone, and bring back what follows from those that stand.

    Returns all that is now set aside. `notes` gains one for each whom this fells or brings back.
    """
    if not (attack.result.effects or attack.set_aside):
        return ()
    standing = {origin for effect in effects for origin in effect.origins()}
    gone = {origin for effect in attack.result.effects for origin in effect.origins()} - standing
    people = sorted({effect.about for effect in attack.result.effects}) if gone else []
    rows = [row for who in people for kind in game.tables for row in game.rows(kind, who)]
    taken_out = [row for row in rows if row.origin in gone]
    touched = sorted({row.about for row in (*taken_out, *attack.set_aside)})
    was_down = {each: each.down for each in filter(None, (roster.by_id(game, who) for who in touched))}
    game.drop(*taken_out)

    for row in attack.set_aside:
        has_a_place = roster.by_id(game, row.about) and not game.get(*full_address(row))
        if row.origin in standing and has_a_place and not _has_passed(game, attack, row):
            game.put(row)
    for fighter, was in was_down.items():
        if fighter.down != was:
            notes.append(Followed(fighter.who, fighter.down, audience=sees(fighter.who)))
    return (*(row for row in attack.set_aside if row.origin not in standing), *taken_out)


def _apply_spill(exchange: AnyExchange) -> None:
    game, before, after = exchange.game, exchange.attack.spilled, exchange.spilled
    if before is None:
        for move in after or ():
            game.move(move.source, move.to, move.number)
    elif after is None and exchange.present(exchange.attacker):
        for move in before:
            _put_back(game, move)


def _put_back(game: Game, move: Move) -> None:
    """As far as it has not been gathered, or the weapon reloaded, since."""
    if move.source.place is Place.LOADED and game.count(move.source):
        return
    there = move.number if move.to.place is Place.SUPPLY else game.count(move.to)
    game.move(move.to, move.source, min(move.number, there))


def _lodge(exchange: AnyExchange) -> Pile | None:
    """Move the shaft to where it ended up, unless it has been gathered since."""
    game, pile, rest = exchange.game, exchange.attack.shaft, exchange.rest
    if pile is None or not game.count(pile):
        return None
    if not pile.encounter and rest is not Rest.ASTRAY:
        rest = Rest.BUTT
    to = pile.but(rest=rest, target=exchange.victim.id if rest in _IN_THE_VICTIM else 0)
    game.move(pile, to)
    return to


def _replace_question(game: Game, attack: Attack, question: Question | None) -> None:
    if attack.result.waiting:
        game.write(Question, attack.scene, f"{attack.id}.{attack.result.waiting}", None)
    if question:
        game.put(question)


def _reveal(game: Game, attack: Attack) -> None:
    if attacker := roster.by_id(game, attack.attacker.id):
        game.put(attacker.combatant.but(hidden=False))


def _resolve_counterstrike(game: Game, attack: Attack, wanted: Declaration | None) -> None:
    """Its blow is a further attack of the same entry, which stands or falls with this one."""
    siblings = game.attacks_of(attack.entry)
    blow = next((each for each in siblings if each.declared.counters == attack.number), None)
    if blow is None:
        if wanted is None or roster.by_id(game, wanted.target.id) is None:
            return
        # Recorded as never struck first, which is what an undo goes back to.
        blow = new_attack(game, wanted).but(
            entry=attack.entry,
            number=len(siblings),
            encounter=attack.encounter,
            minute=attack.minute,
            withdrawn=True,
            result=AttackResult(Outcome.MISS, wanted.target),
        )
        game.record(blow)
    changed = blow.but(withdrawn=wanted is None, declared=wanted or blow.declared)
    if changed != blow:
        resolve(game, changed)
