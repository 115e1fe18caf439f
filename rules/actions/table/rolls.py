"""Rolls that change nothing: a test from the sheet, and plain dice."""

from rules.actions.action import Action
from rules.combat import roster
from rules.combat.events import Noted
from rules.engine import limits
from rules.engine.dice import Throw
from rules.engine.events import EVERYONE, Audience, Event, Wording
from rules.engine.stored import Stored
from rules.model.combatant import Ref
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.ruleset import ruleset_of
from rules.model.terms import typed_modifier
from rules.parsing.dice import read_sum
from rules.parsing.stats import read_stat
from rules.parsing.text import read_note


class SkillTest(Action, frozen=True, tag="test"):
    kind = "test"
    safe_options = ("skill", "character")
    number_options = ("modifier",)

    skill: str
    modifier: int = 0
    character: Ref | None = None

    def apply(self, game: Game) -> None:
        fighters, book = roster.actors(game, self.character), game.book
        own = sorted({name for each in fighters for name in each.sheet.stats if name not in book.stats})
        name = read_stat(self.skill, (*book.stats, *own), abbreviations=book.abbreviations)
        modifier = typed_modifier(limits.modifier(self.modifier), by_gm=game.gm)

        def test(fighter: Fighter) -> None:
            # Someone who is down may still be tested, as for endurance.
            fighter.need_answered()
            ruleset_of(game).test(fighter, name, modifier)

        roster.each_of(fighters, test)


class Part(Stored, frozen=True):
    """One part of a sum of dice."""

    throw: Throw
    faces: tuple[int, ...] = ()
    subtracted: bool = False

    @property
    def value(self) -> int:
        value = sum(self.faces) + self.throw.bonus
        return -value if self.subtracted else value

    def text(self) -> str:
        if not self.faces:
            return str(self.throw.bonus)
        return f"{self.throw} ({', '.join(map(str, self.faces))})"


class DiceRolled(Event, frozen=True, tag="dice_rolled"):
    person: int
    parts: tuple[Part, ...]

    def title(self) -> str:
        return f"Rolled {sum(part.value for part in self.parts)}".replace("-", "−")

    def text(self, words: Wording) -> str:
        signed_parts = " ".join(f"{'−' if part.subtracted else '+'} {part.text()}" for part in self.parts)
        value = str(sum(part.value for part in self.parts)).replace("-", "−")
        return f"{words.person_name(self.person)} rolls {signed_parts.removeprefix('+ ')} = {value}."


class Roll(Action, frozen=True, tag="roll"):
    kind = "roll"
    safe_options = ("dice", "note")

    dice: str
    note: str | None = None
    private: bool = False
    """Only the user is shown it, though the GM's log has it."""

    @property
    def is_for_the_user(self) -> bool:
        return self.private

    def apply(self, game: Game) -> None:
        parts = tuple(
            Part(throw, tuple(game.dice.fresh("roll", throw.sides) for _ in range(throw.dice)), sign < 0)
            for sign, throw in read_sum(self.dice)
        )
        audience = Audience.GM if self.private else EVERYONE
        game.emit(DiceRolled(game.person, parts), to=audience)
        if note := read_note(self.note or ""):
            game.emit(Noted(note), to=audience)
