"""What a GM can do about NPCs' morale: call a test or a rally, or set the state."""

from collections.abc import Sequence
from typing import Literal

from rules.combat import roster
from rules.combat.morale import Rules, result_for, roll_morale, take_test, tell_morale
from rules.engine.errors import NothingToDo, NotInTheseRules, Unable
from rules.engine.events import Event, Wording
from rules.model.fighter import Fighter
from rules.model.morale import Morale, MoraleResult, MoraleRules, morale_of, results_of

TypedMorale = Literal["test", "rally", "brave", "steady", "withdrawing", "routed", "catatonic"]

_RALLY, _SET = "rally", "set"
_CAN_BE_RALLIED = (Morale.WITHDRAWING, Morale.ROUTED)


class RallyCalled(Event, frozen=True, tag="rally_called"):
    heading = "Rally"

    is_heard: bool = False

    def text(self, words: Wording) -> str:
        return "The rally is heard." if self.is_heard else "Nobody heeds the rally."


def change_morale(npcs: Sequence[Fighter], typed: TypedMorale) -> None:
    rules, able = npcs[0].game.need(MoraleRules), [each for each in npcs if not each.out]
    if not able:
        raise NothingToDo(f"{npcs[0].name} is out of the fight ({npcs[0].out}).")
    if typed == "rally":
        _rally(rules, able)
    elif typed == "test":
        _test(rules, able)
    else:
        for npc in able:
            _steady(npc, but=())
            npc.game.put(result_for(npc, _SET, Morale(typed)))
            tell_morale(npc)


def _test(rules: Rules, npcs: Sequence[Fighter]) -> None:
    if rules.test is None:
        raise NotInTheseRules("These rules have no morale test. Set the state instead, such as withdrawing.")
    for npc in npcs:
        take_test(rules, npc, f"called/{npc.game.entry}")


def _steady(npc: Fighter, *, but: tuple[Morale, ...] = (Morale.BRAVE,)) -> None:
    """The results stay, so that their causes are not tested again."""
    for result in results_of(npc):
        if result.state not in but:
            npc.game.put(result.but(state=Morale.STEADY))


def _rally(rules: Rules, named: Sequence[Fighter]) -> None:
    """Those who are named call it, once a round, to all on their side."""
    game, side = named[0].game, named[0].who.side_name
    here = (each for each in roster.present(game) if each.who.side_name == side and not each.out)
    shaken = [each for each in here if morale_of(each) in _CAN_BE_RALLIED]
    if not shaken:
        raise NothingToDo(f"Nobody on {named[0].name}'s side is withdrawing or routed.")
    leaders = [each for each in named if morale_of(each) is not Morale.CATATONIC and not _has_rallied(each)]
    if not leaders:
        raise Unable(f"{named[0].name} cannot call a rally now: it is once a round, and never if catatonic.")
    rally = rules.rally(leaders)
    for leader in leaders:
        game.put(result_for(leader, _RALLY, Morale.STEADY))
    game.emit(RallyCalled(rally.steadies or rally.heartens))
    if rally.numbers:
        game.emit(rally.numbers)
    for npc in shaken if rally.steadies or rally.heartens else ():
        state, numbers = (Morale.STEADY, None) if rally.steadies else roll_morale(rules, npc)
        if not state.is_broken:
            _steady(npc)
        tell_morale(npc, "rally", numbers)


def _has_rallied(leader: Fighter) -> bool:
    last, now = leader.game.get(MoraleResult, leader.id, _RALLY), leader.game.turn.round
    return bool(now) and last in results_of(leader) and last is not None and last.round == now
