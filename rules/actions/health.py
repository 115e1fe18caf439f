"""Conditions, wounds entered by hand, shaking off shock, and plain tests."""

from typing import Literal

from rules.actions.action import Action
from rules.actions.characters import edit_stats
from rules.combat import roster
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.fighter import UNFOCUSED, Fighter
from rules.model.game import Game
from rules.outfit import ABBREVIATIONS
from rules.parsing.names import choose
from rules.parsing.numbers import read_whole
from rules.parsing.stats import read_stat
from rules.parsing.text import listed
from rules.rows import Rally
from rules.shot import Test, sum_text, typed_modifier


class SetCondition(Action):
    """A player's own character. What a GM or a wound imposed is the GM's to lift."""

    kind, title = "condition", "Condition"

    condition: str | None = None
    off: bool = False
    fatigue: int | None = None
    character: str | None = None

    def apply(self, game: Game) -> None:
        fighters = roster.actors(game, self.character)
        if not self.condition and self.fatigue is None:
            raise Refusal(f"Name a condition ({listed(game.ruleset.conditions, 'or')}), or give fatigue.")
        if self.fatigue is not None:
            if "fatigue" not in game.ruleset.stats:
                raise Refusal("These rules have no fatigue. A GM can set a standing one with /gm modifier.")
            fatigue = limits.within("Fatigue", self.fatigue, 0, limits.NUMBER)
            for fighter in fighters:
                edit_stats(fighter, f"fatigue {fatigue}")
        if self.condition:
            name = choose(self.condition, "condition", game.ruleset.conditions)
            roster.each_of(game, fighters, lambda each: (_lift if self.off else _impose)(each, name))


class ImposeCondition(SetCondition):
    gm_only = "use /gm condition. Set your own character's with /character condition"


def _impose(fighter: Fighter, name: str) -> str:
    game = fighter.game
    if fighter.has(name) and not game.gm:
        raise Refusal(f"{fighter.name} is {name} already.")
    fighter.join()
    fighter.lose(name)
    game.ruleset.impose(fighter, name, by_gm=game.gm)
    fighter.forget_lapsed_evasion()
    if name in UNFOCUSED and (aim := fighter.aim) and aim.ap:
        game.drop(aim)
        return f"is {name}, and loses their aim."
    return f"is {name}."


def _lift(fighter: Fighter, name: str) -> str:
    held = fighter.game.ruleset.behind(fighter, name)
    if not held:
        raise Refusal(f"{fighter.name} is not {name}.")
    if any(each.imposed for each in fighter.conditions if each.name in held):
        fighter.game.need_gm("lift that, since it came from them or from a wound")
    fighter.lose(*held)
    return f"is no longer {name}."


class Treat(Action):
    kind, title, gm_only = "wound", "Wounds", "enter or heal wounds"

    character: str
    how: Literal["add", "heal", "clear"] = "add"
    amount: str | None = None
    location: str | None = None
    bleeding: bool = False

    def apply(self, game: Game) -> None:
        fighter, ruleset = roster.actor(game, self.character), game.ruleset
        game.discreet |= fighter.who.npc
        fighter.forget_lapsed_evasion()
        if self.how == "add":
            game.put(ruleset.wound(fighter, self.location or "", self.amount or "", bleeding=self.bleeding))
        elif self.how == "clear":
            game.drop(
                *fighter.wounds, *(each for each in fighter.conditions if not (each.scene or each.item))
            )
        elif not fighter.wounds:
            raise Refusal(f"{fighter.name} has no wound to heal.")
        else:
            amount = (
                limits.within("The amount", read_whole(self.amount), 1, limits.NUMBER)
                if self.amount
                else None
            )
            ruleset.heal(fighter, self.location or "", amount)
        verb = {"add": "is wounded", "heal": "is tended", "clear": "is made whole"}[self.how]
        seen, exact = (
            listed(ruleset.health(fighter, numbers=each)) or "unhurt" for each in (not fighter.who.npc, True)
        )
        game.say(f"{fighter.name} {verb}. Now: {seen}.", fighter.who)
        if exact != seen:
            game.say(f"In numbers: {exact}.", fighter.who, numbers=True)


def _say_test(fighter: Fighter, test: Test) -> None:
    fighter.game.say(f"{sum_text(test)}. Rolled {test.roll}: {test.grade}.", fighter.who, numbers=True)


class ShakeItOff(Action):
    kind, title = "rally", "Shake it off"

    character: str
    as_of: int
    """Their last try when the button was drawn: each button is good for one try."""

    def apply(self, game: Game) -> None:
        fighter = roster.actor(game, self.character)
        if not game.ruleset.can_rally(fighter):
            raise Refusal(f"{fighter.name} has no shock to shake off.")
        if (last := game.get(Rally, fighter.id)) and last.entry > self.as_of:
            raise Refusal(f"{fighter.name} has had that try. /status has a fresh button for their next turn.")
        test, result = game.ruleset.rally(fighter, game.dice)
        game.put(Rally(who=fighter.id, entry=game.entry))
        game.say(f"{fighter.name} {result}.", fighter.who)
        _say_test(fighter, test)


class SkillTest(Action):
    kind, title = "test", "Test"

    skill: str
    modifier: int = 0
    character: str | None = None

    def apply(self, game: Game) -> None:
        fighter = roster.actor(game, self.character)
        name = read_stat(self.skill, game.ruleset.stats, abbreviations=ABBREVIATIONS)
        modifier = typed_modifier(limits.modifier(self.modifier), by_gm=game.gm)
        test = game.ruleset.test(fighter, name, modifier, game.dice)
        game.say(f"{fighter.name} tests {name} and {'succeeds' if test.level > 0 else 'fails'}.", fighter.who)
        _say_test(fighter, test)
