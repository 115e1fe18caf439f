"""Conditions, such as being prone, and fatigue."""

from rules.actions.action import Action
from rules.actions.deeds.aim import give_up_aim
from rules.actions.people.sheets import set_stats
from rules.combat import roster
from rules.combat.turns import set_timer
from rules.engine import limits
from rules.engine.errors import NothingToDo, NotInTheseRules, Refusal
from rules.engine.events import Wording
from rules.model.combatant import UNFOCUSED, Deed, Ref
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.ruleset import ruleset_of
from rules.parsing.names import choose
from rules.parsing.text import listed, plural


class ConditionSet(Deed, frozen=True, tag="condition_set"):
    heading = "Condition"

    condition: str
    rounds: int = 0

    def predicate(self, words: Wording) -> str:
        return f"is {self.condition}" + (f" for {plural(self.rounds, 'round')}" if self.rounds else "")


class ConditionLifted(Deed, frozen=True, tag="condition_lifted"):
    heading = "Condition"

    condition: str

    def predicate(self, words: Wording) -> str:
        return f"is no longer {self.condition}"


class SetCondition(Action, frozen=True, tag="set_condition"):
    """A player's own character. What a GM or a shock imposed is the GM's to lift."""

    kind = "condition"
    safe_options = ("condition", "off", "rounds", "character")
    number_options = ("fatigue",)

    condition: str | None = None
    off: bool = False
    fatigue: int | None = None
    rounds: int | None = None
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        fighters, known = roster.actors(game, self.character), ruleset_of(game).conditions(game)
        has_fatigue = "fatigue" in game.book.stats
        if not self.condition and (self.fatigue is None or self.off or self.rounds is not None):
            raise NothingToDo(
                f"Name a condition ({listed(known, 'or')}){', or give only fatigue' if has_fatigue else ''}."
            )
        if self.off and self.rounds is not None:
            raise Refusal("With off the condition ends now. Leave out rounds.")
        if self.fatigue is not None:
            if not has_fatigue:
                raise NotInTheseRules(
                    "These rules have no fatigue. A GM can set a standing one with /gm modifier."
                )
            for fighter in fighters:
                set_stats(fighter, {"fatigue": limits.within("Fatigue", self.fatigue, 0, limits.NUMBER)})
        if self.condition:
            name = choose(self.condition, "condition", known)
            roster.each_of(
                fighters, lambda each: self._lift(each, name) if self.off else self._impose(each, name)
            )

    def _impose(self, fighter: Fighter, name: str) -> None:
        game = fighter.game
        if fighter.suffers(name) and not game.gm:
            raise NothingToDo(f"{fighter.name} is {name} already.")
        fighter.appear()
        fighter.impose(name)
        fighter.forget_lapsed_evasion()
        set_timer(game, self.rounds, who=fighter.id, condition=name)
        fighter.tell(ConditionSet(fighter.who, name, self.rounds or 0))
        if name in UNFOCUSED and (aim := fighter.aim) and aim.ap:
            give_up_aim(fighter)

    @staticmethod
    def _lift(fighter: Fighter, name: str) -> None:
        if not fighter.suffers(name):
            raise NothingToDo(f"{fighter.name} is not {name}.")
        if fighter.only_gm_lifts(name):
            fighter.game.need_gm("lift that, since it came from them or from a wound")
        fighter.lift(name)
        set_timer(fighter.game, None, who=fighter.id, condition=name)
        fighter.tell(ConditionLifted(fighter.who, name))


class ImposeCondition(SetCondition, frozen=True, tag="impose_condition"):
    gm_only = "use /gm condition. Set your own character's with /character condition"
