"""Staunching and treating wounds, and the tries that are open to a user."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import ClassVar, NamedTuple

from rules.actions.action import Action
from rules.actions.deeds.move import MoveTo
from rules.combat import membership, roster
from rules.engine import limits
from rules.engine.errors import NothingToDo, Refusal, Unable
from rules.engine.steps import Step
from rules.model.battlefield import are_foes
from rules.model.care import Care, NotBeside, Try
from rules.model.combatant import Ref
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import (
    Bleeding,
    Treatment,
)
from rules.model.terms import Terms, typed_modifier

_MOST_PATIENTS, _MOST_PHYSICIANS = 10, 10
"""Looked at for one card."""
_MUCH_BETTER = 10
"""Per cent."""


class OpenTry(NamedTuple):
    offered: Try
    better: Try | None
    """Another character's far better chance at the same wound, which this try would use up."""


class Tend(Action, frozen=True):
    """What staunching and treating share."""

    safe_options = ("target", "location", "character", "wound")
    number_options = ("modifier",)
    one_try_each: ClassVar[bool]
    """Whether a physician stops at the first wound that is open to them."""

    target: Ref | None = None
    """The patients; each physician themselves if left out."""
    location: str | None = None
    modifier: int = 0
    character: Ref | None = None
    wound: str = ""
    """The one that a button showed."""

    def care(self, game: Game) -> Care[Fighter]:
        """Refuses if there is no such care, here and now."""
        raise NotImplementedError

    def _modifier(self, game: Game) -> Terms:
        return typed_modifier(limits.modifier(self.modifier), by_gm=game.gm)

    def _named_patients(self, game: Game) -> list[Fighter]:
        named, care = roster.several(game, self.target, "patient") if self.target else [], self.care(game)
        return [each for each in named if care.is_needed(each)] or named

    def _tries(self, physician: Fighter, patient: Fighter) -> list[Try]:
        game = physician.game
        physician.need_able()
        membership.need_no_other_fight(physician, patient)
        try:
            tries = self.care(game).tries(physician, patient, self.location or "", self._modifier(game))
        except NotBeside as refusal:
            refusal.steps = (Step(f"Go to {patient.name}", (MoveTo(patient.id, character=physician.id),)),)
            raise
        if self.wound and not (tries := [each for each in tries if each.wound == self.wound]):
            raise NothingToDo(f"That wound of {patient.name}'s has been seen to since.")
        return tries

    def apply(self, game: Game) -> None:
        patients = self._named_patients(game)
        roster.each_of(roster.actors(game, self.character), lambda each: self._work(each, patients or [each]))

    def _work(self, physician: Fighter, patients: Sequence[Fighter]) -> None:
        game, refusals = physician.game, []
        for patient in patients:
            try:
                tries = self._tries(physician, patient)
            except (NothingToDo, Unable) as refusal:
                refusals.append(refusal.without_traceback())
                continue
            for each in tries:
                self.care(game).make(physician, patient, each.wound, self._modifier(game))
                if self.one_try_each:
                    return
        if len(refusals) == len(patients):
            raise refusals.pop(0)

    def _physicians(self, game: Game) -> list[Fighter]:
        """Those whom this user could ask."""
        if self.character or not game.gm:
            return roster.actors(game, self.character)
        npcs = [each for each in roster.present(game) if each.who.npc]
        if everyone := [*(roster.party(game) or roster.active_characters(game)), *npcs]:
            return everyone
        raise Refusal("There is nobody here to try. Name someone with the character option.")

    def open_tries(self, game: Game) -> list[list[OpenTry]]:
        """For each wound, who could try, the best first. If nobody could, it refuses and says why."""
        physicians = _best(self._physicians(game))
        others = _best([each for each in roster.party(game) if each not in physicians])
        found: dict[tuple[int, str], list[OpenTry]] = {}
        refusals: list[Refusal] = []
        for patient in (self._named_patients(game) or physicians)[:_MOST_PATIENTS]:
            best = self._best_tries(others, patient)
            for physician in filter(partial(self._would_help, patient), physicians):
                try:
                    tries = self._tries(physician, patient)
                except Refusal as refusal:
                    refusals.append(refusal.without_traceback())
                    continue
                for each in tries:
                    rival = best.get(each.wound)
                    better = rival if rival and rival.chance >= each.chance + _MUCH_BETTER else None
                    found.setdefault((patient.id, each.wound), []).append(OpenTry(each, better))
        if not found:
            raise refusals.pop(0) if refusals else Refusal("Name who tries with the character option.")
        return [sorted(each, key=lambda one: -one.offered.chance) for each in found.values()]

    def _would_help(self, patient: Fighter, physician: Fighter) -> bool:
        """An NPC is offered for a foe's wounds only if the GM names them."""
        return bool(self.character) or not (physician.who.npc and are_foes(physician.who, patient.who))

    def _best_tries(self, physicians: Sequence[Fighter], patient: Fighter) -> dict[str, Try]:
        """By wound. Those who would have to come over first count too."""
        care, tries = self.care(patient.game), []
        for each in physicians:
            with suppress(Refusal):
                each.need_able()
                tries += care.tries(each, patient, self.location or "", (), from_afar=True)
        return {each.wound: each for each in sorted(tries, key=lambda each: each.chance)}

    def taking(self, offered: Try) -> "Tend":
        """The action that makes just that try."""
        return self.but(target=offered.patient.id, character=offered.physician.id, wound=offered.wound)


def _best(fighters: list[Fighter]) -> list[Fighter]:
    return sorted(fighters, key=lambda each: (bool(each.down), -each.stat("physician")))[:_MOST_PHYSICIANS]


class Staunch(Tend, frozen=True, tag="staunch"):
    kind, one_try_each = "staunch", True

    def care(self, game: Game) -> Care[Fighter]:
        return game.need(Bleeding).staunching


class TreatWounds(Tend, frozen=True, tag="treat_wounds"):
    kind, one_try_each = "treat", False

    def care(self, game: Game) -> Care[Fighter]:
        treating = game.need(Treatment).treating
        if game.turn.round:
            raise Unable("The fight is still on, and treatment takes time. A GM ends it with /gm end.")
        return treating
