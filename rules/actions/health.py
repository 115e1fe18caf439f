"""Conditions, wounds entered by hand, shaking off shock, and plain tests."""

from typing import Literal

from rules import limits, roster
from rules.action import Action
from rules.actions.characters import edit_stats
from rules.draft import Draft
from rules.fighter import UNFOCUSED, Fighter
from rules.reading.names import Names, choose
from rules.reading.stats import read_stat
from rules.reading.text import listed
from rules.refusal import Refusal
from rules.rows import Rally
from rules.settings import read_whole
from rules.shot import Test, sum_text, typed_modifier


class SetCondition(Action):
    """A player's own character. What a GM or a wound imposed is the GM's to lift."""

    kind, title = "condition", "Condition"

    condition: str | None = None
    off: bool = False
    fatigue: int | None = None
    character: str | None = None

    def apply(self, draft: Draft) -> None:
        fighters = roster.actors(draft, self.character)
        if not self.condition and self.fatigue is None:
            raise Refusal(f"Name a condition ({listed(draft.ruleset.conditions, 'or')}), or give fatigue.")
        if self.fatigue is not None:
            if "fatigue" not in draft.ruleset.stats:
                raise Refusal("These rules have no fatigue. A GM can set a standing one with /gm modifier.")
            fatigue = limits.within("Fatigue", self.fatigue, 0, limits.NUMBER)
            for fighter in fighters:
                edit_stats(fighter, f"fatigue {fatigue}")
        if self.condition:
            name = choose(self.condition, "condition", draft.ruleset.conditions)
            roster.each_of(draft, fighters, lambda each: (_lift if self.off else _impose)(each, name))


class ImposeCondition(SetCondition):
    gm_only = "use /gm condition. Set your own character's with /character condition"


def _impose(fighter: Fighter, name: str) -> str:
    draft = fighter.draft
    if fighter.has(name) and not draft.gm:
        raise Refusal(f"{fighter.name} is {name} already.")
    fighter.join()
    fighter.lose(name)
    draft.ruleset.impose(fighter, name, by_gm=draft.gm)
    fighter.forget_lapsed_evasion()
    if name in UNFOCUSED and (aim := fighter.aim) and aim.ap:
        draft.drop(aim)
        return f"is {name}, and loses their aim."
    return f"is {name}."


def _lift(fighter: Fighter, name: str) -> str:
    held = fighter.draft.ruleset.behind(fighter, name)
    if not held:
        raise Refusal(f"{fighter.name} is not {name}.")
    if any(each.imposed for each in fighter.conditions if each.name in held):
        fighter.draft.need_gm("lift that, since it came from them or from a wound")
    fighter.lose(*held)
    return f"is no longer {name}."


class Treat(Action):
    kind, title, gm_only = "wound", "Wounds", "enter or heal wounds"

    character: str
    how: Literal["add", "heal", "clear"] = "add"
    amount: str | None = None
    location: str | None = None
    bleeding: bool = False

    def apply(self, draft: Draft) -> None:
        fighter, ruleset = roster.actor(draft, self.character), draft.ruleset
        draft.discreet |= fighter.who.npc
        fighter.forget_lapsed_evasion()
        if self.how == "add":
            draft.put(ruleset.wound(fighter, self.location or "", self.amount or "", bleeding=self.bleeding))
        elif self.how == "clear":
            draft.drop(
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
        draft.say(f"{fighter.name} {verb}. Now: {seen}.", fighter.who)
        if exact != seen:
            draft.say(f"In numbers: {exact}.", fighter.who, numbers=True)


def _say_test(fighter: Fighter, test: Test) -> None:
    fighter.draft.say(f"{sum_text(test)}. Rolled {test.roll}: {test.grade}.", fighter.who, numbers=True)


class ShakeItOff(Action):
    kind, title = "rally", "Shake it off"

    character: str
    as_of: int
    """Their last try when the button was drawn: each button is good for one try."""

    def apply(self, draft: Draft) -> None:
        fighter = roster.actor(draft, self.character)
        if not draft.ruleset.can_rally(fighter):
            raise Refusal(f"{fighter.name} has no shock to shake off.")
        if (last := draft.get(Rally, fighter.id)) and last.entry > self.as_of:
            raise Refusal(f"{fighter.name} has had that try. /status has a fresh button for their next turn.")
        test, result = draft.ruleset.rally(fighter, draft.dice)
        draft.put(Rally(who=fighter.id, entry=draft.entry))
        draft.say(f"{fighter.name} {result}.", fighter.who)
        _say_test(fighter, test)


class SkillTest(Action):
    kind, title = "test", "Test"

    skill: str
    modifier: int = 0
    character: str | None = None

    def apply(self, draft: Draft) -> None:
        fighter = roster.actor(draft, self.character)
        name = read_stat(self.skill, Names((each, each) for each in draft.ruleset.stats))
        modifier = typed_modifier(limits.modifier(self.modifier), by_gm=draft.gm)
        test = draft.ruleset.test(fighter, name, modifier, draft.dice)
        draft.say(
            f"{fighter.name} tests {name} and {'succeeds' if test.level > 0 else 'fails'}.", fighter.who
        )
        _say_test(fighter, test)
