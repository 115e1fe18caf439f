"""The morale tests that wounds and losses call for. They are made after the action that brings them."""

import math
from functools import cache
from typing import Literal, NamedTuple

from rules.combat import roster
from rules.engine.events import Event, Wording
from rules.model.combatant import NEUTRAL, Combatant, Deed, Who
from rules.model.encounter import Departed, Turn
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.morale import (
    Morale,
    MoraleResult,
    MoraleRules,
    MoraleTest,
    catatonic_results,
    is_brave,
    morale_of,
    results_of,
)
from rules.model.terms import Terms, modifiers

BRAVE_BONUS = 20

Rules = MoraleRules[Fighter]
Why = Literal["", "wound", "losses", "rally"]
_WHY = {
    "wound": ", after their wound",
    "losses": ", with half of their number gone",
    "rally": ", after the rally",
}


class MoraleNow(Deed, frozen=True, tag="morale_now"):
    heading, shares_a_line = "Morale", False

    state: Morale
    why: Why = ""
    still: bool = False
    """Whether an earlier result outweighs the one just rolled."""

    def predicate(self, words: Wording) -> str:
        return f"is {'still ' if self.still else ''}{self.state}{_WHY.get(self.why, '')}"


class Losses(NamedTuple):
    lost: int
    survivors: list[Fighter]


def tell_morale(npc: Fighter, why: Why = "", numbers: Event | None = None, *, still: bool = False) -> None:
    """To the GM alone, even where NPCs' numbers are open."""
    npc.game.emit(MoraleNow(npc.who, morale_of(npc), why, still))
    if numbers:
        npc.game.emit(numbers)


def result_for(npc: Fighter, cause: str, state: Morale) -> MoraleResult:
    game = npc.game
    encounter, minute = game.encounter_of(game.scene), game.clock.minutes
    return MoraleResult(
        who=npc.id,
        cause=cause,
        state=state,
        encounter=encounter,
        entry=game.entry,
        round=game.turn.round,
        minute=minute,
    )


def roll_morale(rules: Rules, npc: Fighter, modifier: Terms = ()) -> MoraleTest:
    return rules.test(npc, modifier) if rules.test else MoraleTest(Morale.WITHDRAWING)


def take_test(rules: Rules, npc: Fighter, cause: str, why: Why = "", **facts: object) -> None:
    bonus = modifiers((Morale.BRAVE.value, BRAVE_BONUS if is_brave(npc) else 0))
    state, numbers = roll_morale(rules, npc, bonus)
    npc.game.put(result_for(npc, cause, state).but(**facts))
    tell_morale(npc, why, numbers, still=morale_of(npc) is not state)


def keep_morale(game: Game) -> None:
    """After any action. The hidden are neither tested nor counted: what others did would tell of them."""
    rules = game.part(MoraleRules)
    if rules is None:
        return
    if game.draft.is_undo or game.draft.amended:
        for scene in _scenes_with_results(game):
            _forget_what_never_was(rules, game.in_scene(scene))
    if not game.draft.is_undo:
        _test_those_involved(rules, game)
        _rouse_the_catatonic(rules, game)


def _scenes_with_results(game: Game) -> list[int]:
    """Now, or before this action."""
    tested = {*game.tables.get(MoraleResult, ()), *game.base.tables.get(MoraleResult, ())}
    return sorted({each.scene for each in game.every(Combatant) if each.id in tested}) if tested else []


def _with_results(game: Game) -> list[Fighter]:
    return [roster.known(game, who) for who in game.battlefield.npcs if game.has_any(MoraleResult, who)]


def _test_those_involved(rules: Rules, game: Game) -> None:
    """Only for what this action has brought, so that one which changes nothing tests nobody."""
    is_ruling = game.draft.kind == "ruling"
    with_losses: dict[tuple[str, ...], None] = {}
    for who in sorted(game.draft.involves):
        fighter = roster.by_id(game, who)
        if fighter is None:
            if departed := game.get(Departed, game.scene, who):
                with_losses[rules.comrades(departed.seen_as())] = None
        elif fighter.who.hidden:
            continue
        elif fighter.out:
            with_losses[rules.comrades(fighter.who)] = None
        elif untested := _untested_wounds(rules, fighter):
            was = roster.by_id(game.as_it_was(), who)
            for wound in untested:
                if not (was and wound in _untested_wounds(rules, was)):
                    take_test(rules, fighter, wound, "wound", follows=wound, by_ruling=is_ruling)
    for comrades in filter(None, with_losses):
        _test_for_losses(rules, game, comrades)


def _untested_wounds(rules: Rules, npc: Fighter) -> list[str]:
    """None while their shock lasts."""
    if not npc.who.npc or npc.who.hidden or npc.state or npc.out:
        return []
    return [each for each in rules.frightening_wounds(npc) if not npc.game.get(MoraleResult, npc.id, each)]


def _losses(rules: Rules, game: Game, comrades: tuple[str, ...]) -> Losses:
    def counts(who: Who) -> bool:
        return not who.hidden and who.side_name != NEUTRAL and rules.comrades(who) == comrades

    here = [roster.known(game, who.id) for who in game.battlefield.members if counts(who)]
    gone = sum(counts(each.seen_as()) for each in game.rows(Departed, game.scene))
    survivors = [each for each in here if not each.out]
    return Losses(len(here) - len(survivors) + gone, survivors)


def _test_for_losses(rules: Rules, game: Game, comrades: tuple[str, ...]) -> None:
    lost, survivors = _losses(rules, game, comrades)
    due = [each for each in survivors if each.who.npc and _has_lost_half(each, lost, len(survivors))]
    if due and lost > _losses(rules, game.as_it_was(), comrades).lost:
        for npc in due:
            take_test(rules, npc, f"losses/{lost}", "losses", lost=lost, survivors=len(survivors))


def _has_lost_half(npc: Fighter, lost: int, left: int) -> bool:
    """Half is counted afresh from those who were left at their last such test."""
    last = max((each for each in results_of(npc) if each.lost), key=lambda each: each.lost, default=None)
    return lost > last.lost and 2 * left <= last.survivors if last else left <= lost


def _forget_what_never_was(rules: Rules, game: Game) -> None:
    """An undo or a ruling can take a test's cause away. Healing, or a comrade's coming round, does not."""
    before, changed = game.as_it_was(), game.draft.rewritten.values()
    # A test that came before what is undone or ruled on cannot have been called for by it.
    since = min([each.id for each in changed if each.void] or [each.id for each in changed], default=0)

    @cache
    def lost_if_fewer(comrades: tuple[str, ...]) -> float:
        lost, lost_before = (_losses(rules, each, comrades).lost for each in (game, before))
        return lost if lost < lost_before else math.inf

    for npc in _with_results(game):
        was = roster.by_id(before, npc.id)
        gone = set(rules.frightening_wounds(was) if was else ()).difference(rules.frightening_wounds(npc))
        is_back_in_shock = was and npc.state and not was.state
        for row in results_of(npc):
            has_fewer_losses = row.lost and lost_if_fewer(rules.comrades(npc.who)) < row.lost
            is_unfounded = has_fewer_losses or (row.by_ruling and is_back_in_shock)
            if row.follows in gone or (is_unfounded and row.entry >= since):
                game.drop(row)
    for was in _with_results(before):
        if (now := roster.by_id(game, was.id)) and morale_of(now) is not morale_of(was):
            tell_morale(now)


def _rouse_the_catatonic(rules: Rules, game: Game) -> None:
    """Each new round brings a test, and those who pass it are routed."""
    before = game.base.get(Turn, game.scene)
    if before is None or before.round >= game.turn.round:
        return
    for npc in _with_results(game):
        frozen = catatonic_results(npc)
        if frozen and not npc.out and all(each.round < game.turn.round for each in frozen):
            state, numbers = roll_morale(rules, npc)
            for each in frozen if not (rules.test and state.is_broken) else ():
                game.put(each.but(state=Morale.ROUTED))
            tell_morale(npc, numbers=numbers)
