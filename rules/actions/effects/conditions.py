"""Conditions, such as being prone; a table's own labels; and fatigue."""

from collections.abc import Iterable
from contextlib import suppress

from rules.actions.action import Action
from rules.actions.deeds.advance import pay_to_rise
from rules.actions.deeds.aim import give_up_aim
from rules.actions.effects import labels
from rules.actions.people.sheets import set_stats
from rules.combat import roster
from rules.combat.questions import answer
from rules.combat.turns import set_timer
from rules.engine import limits
from rules.engine.errors import NothingToDo, NotInTheseRules, OverLimit, Refusal, Unknown
from rules.engine.events import Wording
from rules.engine.steps import Step
from rules.model.combatant import PRONE, SURRENDERED, UNFOCUSED, Condition, Deed, Ref
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import States, affliction, conditions_in
from rules.model.questions import RESOLVE, Question, Reply
from rules.parsing.names import fold
from rules.parsing.text import listed, plural, quoted


class ConditionSet(Deed, frozen=True, tag="condition_set"):
    heading = "Condition"

    condition: str
    rounds: int = 0
    is_label: bool = False

    def predicate(self, words: Wording) -> str:
        return f"{'has' if self.is_label or self.condition == SURRENDERED else 'is'} {self._what()}"

    def of_several(self, words: Wording) -> str:
        return f"{'have' if self.is_label or self.condition == SURRENDERED else 'are'} {self._what()}"

    def _what(self) -> str:
        lasting = f" for {plural(self.rounds, 'round')}" if self.rounds else ""
        if self.is_label:
            return f"the label “{self.condition}”{lasting}, with no effect in the rules"
        return f"{self.condition}{lasting}"


class ConditionLifted(Deed, frozen=True, tag="condition_lifted"):
    heading = "Condition"

    condition: str
    brought_back: bool = False
    is_label: bool = False

    def predicate(self, words: Wording) -> str:
        if self.is_label:
            return f"no longer has the label “{self.condition}”"
        return f"is {'brought back, and is ' if self.brought_back else ''}no longer {self.condition}"

    def of_several(self, words: Wording) -> str:
        if self.is_label:
            return f"no longer have the label “{self.condition}”"
        return f"are {'brought back, and are ' if self.brought_back else ''}no longer {self.condition}"


class SetCondition(Action, frozen=True, tag="set_condition"):
    """A player's own character. What a GM or a shock imposed is the GM's to lift."""

    kind = "condition"
    safe_options = ("condition", "off", "rounds", "character", "as_typed")
    number_options = ("fatigue",)

    condition: str | None = None
    off: bool = False
    fatigue: int | None = None
    rounds: int | None = None
    character: Ref | None = None
    as_typed: bool = False
    """It is meant as a label, however much it looks like a known condition."""

    def reads(self, game: Game) -> Iterable[int]:
        return {each.entry for each in game.every(Question) if game.ask(each.ask).blocks}

    def apply(self, game: Game) -> None:
        fighters, known = roster.actors(game, self.character), conditions_in(game)
        has_fatigue = "fatigue" in game.book.stats
        if not self.condition and (self.fatigue is None or self.off or self.rounds is not None):
            raise NothingToDo(
                f"Name a condition ({listed(known, 'or')}), or a label of your own"
                f"{', or give only fatigue' if has_fatigue else ''}."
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
            name = self._name(self.condition, known, fighters)
            roster.each_of(
                fighters, lambda each: _lift(each, name) if self.off else impose(each, name, self.rounds)
            )
            for fighter in fighters:
                if not self.rounds and affliction(fighter, name).is_as_bad_as_what_waits:
                    _take_what_waits(fighter)

    def _name(self, typed: str, known: tuple[str, ...], fighters: list[Fighter]) -> str:
        held = {fold(label): label for each in fighters for label in labels_on(each)}
        if name := held.get(fold(typed)) or labels.known_as(typed, known):
            return name
        if self.off and (name := labels.known_as(typed, [*held.values()])):
            return name
        if not self.as_typed and (meant := labels.misspelt(typed, known)):
            steps = [Step(meant.capitalize(), (self.but(condition=meant),))]
            if not self.off:
                steps.append(Step("Keep it as a label", (self.but(as_typed=True),)))
            raise Unknown(f"There is no condition called {quoted(typed)}. Did you mean {meant}?", *steps)
        return labels.read_label(typed)


def _take_what_waits(fighter: Fighter) -> None:
    """Or the table would wait for the dead to take their shock."""
    game = fighter.game
    for question in game.every(Question):
        if question.who == fighter.id and game.ask(question.ask).blocks:
            answer(game, question, Reply(question.ask, question.who, RESOLVE))


def labels_on(fighter: Fighter) -> list[str]:
    return [each.name for each in fighter.conditions if is_a_label(fighter.game, each)]


def is_a_label(game: Game, condition: Condition) -> bool:
    is_the_rules = condition.name in (*conditions_in(game), *labels.OF_WEAPONS)
    return not (condition.item or condition.cause or is_the_rules)


def impose(fighter: Fighter, name: str, rounds: int | None) -> None:
    """It never makes anything better: a worse state stays, and so does one with no end."""
    game, timer, condition = fighter.game, fighter.timer(name), affliction(fighter, name)
    if rounds is not None:
        limits.within("Rounds", rounds, 1, limits.ROUNDS)
    if worse := condition.worse:
        raise NothingToDo(
            f"{fighter.name} is {worse}, which is worse. To bring them back, lift that with off."
        )
    if condition.is_suffered and not game.gm:
        raise NothingToDo(f"{fighter.name} is {name} already.")
    if condition.is_suffered and rounds and condition.outlasts(timer.entry if timer else 0):
        raise NothingToDo(f"{fighter.name} is {name} already, with no end. Lift it with off first.")
    if condition.is_suffered and rounds and timer and timer.round > max(1, game.turn.round) + rounds:
        raise NothingToDo(f"{fighter.name} is {name} already, for longer. Lift it with off first.")
    is_label = name not in conditions_in(game)
    if is_label and not fighter.has(name) and len(labels_on(fighter)) >= limits.LABELS:
        raise OverLimit(f"{fighter.name} has {limits.LABELS} labels, which is the most. Lift one with off.")

    fighter.appear()
    if timer:
        condition.expire(timer.entry)
    if is_label and not rounds and name not in UNFOCUSED:
        # A curse or a poison does not end with the encounter.
        game.put(Condition(fighter.id, name, imposed=game.gm))
    else:
        condition.impose()
    fighter.forget_lapsed_evasion()
    set_timer(game, rounds, who=fighter.id, condition=name)
    fighter.tell(ConditionSet(fighter.who, name, rounds or 0, is_label))
    if name in UNFOCUSED and (aim := fighter.aim) and aim.ap:
        give_up_aim(fighter)


def _lift(fighter: Fighter, name: str) -> None:
    game, was_down, condition = fighter.game, fighter.down, affliction(fighter, name)
    if not condition.is_suffered:
        if name == was_down:
            raise NothingToDo(f"{fighter.name} is {name} from their wounds. A GM heals those with /gm wound.")
        raise NothingToDo(f"{fighter.name} is not {name}.")
    if name == PRONE and not game.gm:
        pay_to_rise(fighter)
    elif condition.only_gm_lifts:
        game.need_gm("lift that, since it came from them or from a wound")
    is_label = name in labels_on(fighter)
    condition.lift()
    set_timer(game, None, who=fighter.id, condition=name)
    fighter.tell(ConditionLifted(fighter.who, name, bool(was_down) and not fighter.down, is_label))


def imposed_on(fighter: Fighter) -> list[str]:
    """What was set on them by name, and so can be imposed again: conditions, labels and a state.

    What came of an attack is left out, and so is a label that a character takes everywhere.
    """
    by_hand = [each for each in fighter.conditions if not (each.item or each.cause or each.follows)]
    names = [
        each.name
        for each in by_hand
        if (each.scene or fighter.who.npc) and each.name not in labels.OF_WEAPONS
    ]
    if states := fighter.game.part(States):
        names.append(states.imposed(fighter))
    return [*dict.fromkeys(filter(None, names))]


def impose_again(fighter: Fighter, name: str, rounds: int | None) -> None:
    """One of those that `imposed_on` gave, unless they are in that state or a worse one by now."""
    known = conditions_in(fighter.game)
    with suppress(NothingToDo):
        impose(fighter, name if name in known else labels.read_label(name), rounds)


class ImposeCondition(SetCondition, frozen=True, tag="impose_condition"):
    gm_only = "use /gm condition. Set your own character's with /character condition"
