"""Plain dice, which change nothing."""

from rules.actions.action import Action
from rules.combat.events import Noted
from rules.engine import limits
from rules.engine.events import EVERYONE, Audience, Event, Wording
from rules.engine.sums import Sum, sum_text, total
from rules.model.game import Game
from rules.parsing.sums import read_roll
from rules.parsing.text import read_note


def _total_text(parts: Sum) -> str:
    return str(total(parts)).replace("-", "−")


class DiceRolled(Event, frozen=True, tag="dice_rolled"):
    person: int
    parts: Sum
    label: str = ""

    def title(self) -> str:
        return " · ".join(filter(None, (f"Rolled {_total_text(self.parts)}", self.label)))

    def text(self, words: Wording) -> str:
        label = f" ({self.label})" if self.label else ""
        sum_of = f"{sum_text(self.parts)} = {_total_text(self.parts)}"
        return f"{words.person_name(self.person)} rolls {sum_of}{label}."


class RollRepeated(Event, frozen=True, tag="roll_repeated"):
    """It gives the card of a repeated roll its title. Each roll follows as an event of its own."""

    totals: tuple[int, ...]
    label: str = ""

    def title(self) -> str:
        totals = ", ".join(map(str, self.totals)).replace("-", "−")
        return " · ".join(filter(None, (f"Rolled {totals}", self.label)))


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
        parts, times, label = read_roll(self.dice)
        rolls = [tuple(part.rolled(game.dice) for part in parts) for _ in range(times)]
        for rolled in rolls:
            limits.within("A roll's total", total(rolled), -limits.TOTAL, limits.TOTAL)
        audience = Audience.GM if self.private else EVERYONE
        if times > 1:
            game.emit(RollRepeated(tuple(map(total, rolls)), label), to=audience)
        for rolled in rolls:
            game.emit(DiceRolled(game.person, rolled, label), to=audience)
        if note := read_note(self.note or ""):
            game.emit(Noted(note), to=audience)
