"""Which of a result's buttons would no longer do anything, and so should leave its card."""

from typing import NamedTuple

from cogs.cards import care, presses
from cogs.cards.card import Row
from cogs.cards.ids import Press
from rules.actions.deeds.repeat import again_button
from rules.actions.effects.time import time_button
from rules.actions.encounters.keep_hidden import KeepUnrevealed
from rules.actions.gear.bench import repair_button
from rules.combat import field, roster
from rules.model.ammunition import Place, Stock
from rules.model.combatant import BUTT, Once
from rules.model.game import Game
from rules.model.log import Entry
from rules.model.parts import (
    is_bleeding,
    needs_treatment,
)
from rules.model.questions import Question

_NEVER_SPENT = (presses.Details, presses.Ruling)


class Buttons(NamedTuple):
    """A card's rows, with what is needed to judge them later."""

    rows: list[Row]
    scene: int
    again: Once | None
    """What repeating its attack would spend."""

    @staticmethod
    def of(entry: Entry, rows: list[Row]) -> "Buttons":
        first = entry.attacks[0] if entry.attacks else None
        again = again_button(entry.id, first.attacker.id, first.declared.target.id) if first else None
        return Buttons(rows, entry.scene, again)

    @property
    def can_be_spent(self) -> bool:
        return any(not isinstance(each.press, _NEVER_SPENT) for row in self.rows for each in row)

    def still_working(self, game: Game) -> "Buttons":
        """Itself, if all of them do."""
        game = game.in_scene(self.scene)
        spent = [each for row in self.rows for each in row if not _works(game, each.press, self.again)]
        if not spent:
            return self
        rows = ([each for each in row if each not in spent] for row in self.rows)
        return self._replace(rows=[row for row in rows if row])


def _works(game: Game, press: Press, again: Once | None) -> bool:
    match press:
        case presses.Details() | presses.Ruling():
            return True
        case presses.AttackAgain() | presses.ReadyAndShoot() if again:
            target_is_here = again.target == BUTT or game.combatant(again.target, game.scene) is not None
            return not game.is_spent(again) and target_is_here and _may_attack_again(game, again.who)
        case presses.ShootAsReadied(who):
            return _may_attack_again(game, who)
        case presses.LeaveOut(encounter, character):
            is_beginning = game.turn.round == 1 and game.encounter_of(game.scene) == encounter
            return is_beginning and any(character in (None, each.id) for each in game.battlefield.members)
        case presses.Answer(scene, question) | presses.AnswerMenu(_, scene, question):
            return game.get(Question, scene, question) is not None
    return _aftermath_works(game, press)


def _aftermath_works(game: Game, press: Press) -> bool:
    match press:
        case presses.Repair(who, after):
            is_damaged = any(each.damaged for each in game.quiver(who).values())
            return is_damaged and not game.is_spent(repair_button(after, who))
        case presses.Recover():
            still_open = field.open_encounters(game)
            piles = (each.pile for each in game.every(Stock))
            return any(pile.place is Place.FIELD and pile.encounter not in still_open for pile in piles)
        case presses.Loot():
            return bool(field.spoils(game))
        case presses.Keep(entry):
            once = KeepUnrevealed.button(entry).once
            return not (once and game.is_spent(once))
        case presses.Staunch(patient):
            fighter = roster.by_id(game, patient)
            return fighter is not None and is_bleeding(fighter)
        case care.Treat(patient):
            fighter = roster.by_id(game, patient)
            return fighter is not None and needs_treatment(fighter)
        case presses.PassTime(as_of):
            return not game.is_spent(time_button(as_of, game.scene))
    return True


def _may_attack_again(game: Game, who: int) -> bool:
    """While an order runs, attacks are made from the turn's message."""
    fighter = None if game.turn.round else roster.by_id(game, who)
    return fighter is not None and not fighter.down
