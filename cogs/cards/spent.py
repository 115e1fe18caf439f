"""Which of a result's buttons would no longer do anything, and so should leave its card."""

from dataclasses import replace
from typing import NamedTuple

from cogs.cards import care, presses, questions
from cogs.cards.card import ActionRow, Card
from cogs.cards.ids import Press
from cogs.cards.panel import has_secret_gear
from rules.actions.deeds.repeat import again_button
from rules.actions.effects.care import TreatWounds
from rules.actions.effects.time import time_button
from rules.actions.encounters.keep_hidden import KeepUnrevealed
from rules.actions.gear.bench import Repair, repair_button
from rules.actions.gear.loot import possible_looters
from rules.actions.offers.offer import code
from rules.actions.turns.taking_part import yet_to_take_part
from rules.combat import field, roster
from rules.combat.membership import is_fighting
from rules.model.ammunition import Place, Stock
from rules.model.battlefield import are_foes
from rules.model.combatant import BUTT, DAMAGED, Once
from rules.model.fighter import Fighter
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

    rows: list[ActionRow]
    scene: int
    again: Once | None
    """What repeating its attack would spend."""
    weapon: str = ""
    ammo: str = ""

    @staticmethod
    def of(entry: Entry, rows: list[ActionRow]) -> "Buttons":
        if not entry.attacks:
            return Buttons(rows, entry.scene, None)
        first = entry.attacks[0].declared
        again = again_button(entry.id, first.attacker.id, first.target.id)
        return Buttons(rows, entry.scene, again, first.weapon, first.ammo)

    @property
    def can_be_spent(self) -> bool:
        return any(not isinstance(each.press, _NEVER_SPENT) for row in self.rows for each in row)

    def still_working(self, game: Game) -> "Buttons":
        """Itself, if all of them do."""
        game = game.in_scene(self.scene)
        spent = [each for row in self.rows for each in row if not self._works(game, each.press)]
        if not spent:
            return self
        rows = ([each for each in row if each not in spent] for row in self.rows)
        return self._replace(rows=[row for row in rows if row])

    def _works(self, game: Game, press: Press) -> bool:
        if not (self.again and isinstance(press, presses.AttackAgain | presses.ReadyAndShoot)):
            return would_work(game, press)
        who, target = self.again.who, self.again.target
        target_is_here = target == BUTT or game.combatant(target, game.scene) is not None
        may_attack = target_is_here and not game.is_spent(self.again) and _may_attack_again(game, who)
        return may_attack and is_still_armed(game, who, self.weapon, self.ammo)


def without_spent_buttons(game: Game, card: Card) -> Card:
    return replace(card, rows=Buttons(card.rows, game.scene, None).still_working(game).rows)


def is_still_armed(game: Game, who: int, weapon: str, ammo: str) -> bool:
    """With that weapon whole, and some of that ammunition. True if what they have left is secret."""
    fighter = roster.by_id(game, who)
    if fighter is None or has_secret_gear(fighter):
        return True
    tally = game.quiver(who).get(ammo)
    has_run_out = bool(ammo) and fighter.counts(ammo) and not (tally and (tally.serviceable or tally.loaded))
    return not (has_run_out or fighter.has(DAMAGED, weapon))


def way_in_use(fighter: Fighter) -> str | None:
    return None if has_secret_gear(fighter) else code(fighter.habit.weapon, fighter.habit.ammo)


def is_still_as_readied(game: Game, press: presses.ShootAsReadied) -> bool:
    fighter = roster.known(game, press.who)
    now = way_in_use(fighter)
    is_in_use = now is None or press.way in (None, now)
    return is_in_use and is_still_armed(game, press.who, fighter.habit.weapon, fighter.habit.ammo)


def would_work(game: Game, press: Press) -> bool:
    """For anyone at all."""
    if isinstance(press, _NEVER_SPENT):
        return True
    match press:
        case presses.ShootAsReadied(who):
            return _may_attack_again(game, who) and is_still_as_readied(game, press)
        case presses.LeaveOut(encounter, character):
            is_beginning = game.turn.round == 1 and game.encounter_of(game.scene) == encounter
            return is_beginning and any(character in (None, each.id) for each in yet_to_take_part(game))
        case presses.Answer(scene, question, option):
            asked = game.get(Question, scene, question)
            return asked is not None and option in questions.open_options(game, asked)
        case presses.AnswerMenu(_, scene, question):
            return game.get(Question, scene, question) is not None
    return _aftermath_works(game, press)


def _aftermath_works(game: Game, press: Press) -> bool:
    match press:
        case presses.Repair(who, after):
            return questions.is_allowed(game, Repair(character=who, once=repair_button(after, who)))
        case presses.Recover():
            still_open = field.open_encounters(game)
            piles = (each.pile for each in game.every(Stock) if each.pile.place is Place.FIELD)
            owners = {pile.owner for pile in piles if pile.encounter not in still_open}
            return any(_can_search(game, who) for who in owners)
        case presses.Loot():
            return bool(possible_looters(game))
        case presses.Keep(entry):
            once = KeepUnrevealed.button(entry).once
            return not (once and game.is_spent(once))
        case presses.Staunch(patient):
            fighter = roster.by_id(game, patient)
            return fighter is not None and is_bleeding(fighter)
        case care.Treat(patient):
            fighter = roster.by_id(game, patient)
            return fighter is not None and needs_treatment(fighter) and _has_a_physician(fighter)
        case presses.PassTime(as_of):
            return not game.is_spent(time_button(as_of, game.scene))
    return True


def _has_a_physician(patient: Fighter) -> bool:
    """Whether anyone in sight could treat them, if need be after coming over. It may be they themselves."""
    game = patient.game
    game.effort.spend(len(patient.health(numbers=False)))
    everyone = (*roster.party(game), *roster.present(game))
    willing = (
        each for each in everyone if not (each.down or each.who.hidden or are_foes(each.who, patient.who))
    )
    return any(questions.is_allowed(game, TreatWounds(patient.id, character=each.id)) for each in willing)


def _can_search(game: Game, who: int) -> bool:
    fighter = roster.by_id(game, who)
    return fighter is not None and not (fighter.down or is_fighting(fighter))


def _may_attack_again(game: Game, who: int) -> bool:
    """While an order runs, attacks are made from the turn's message."""
    fighter = None if game.turn.round else roster.by_id(game, who)
    return fighter is not None and not fighter.down
