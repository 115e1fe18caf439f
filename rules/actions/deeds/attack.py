"""What a shot and a strike have in common: their options, sharing out targets, and asking the GM."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import ClassVar, Self

from rules.actions.action import Action
from rules.actions.deeds.asking import ask_the_gm
from rules.combat import roster
from rules.combat.events import Noted, NotRepeated, Remark, Remarked
from rules.combat.resolution import new_attack, resolve
from rules.combat.turns import RUN, has_acted, spend_turn
from rules.engine import limits
from rules.engine.dice import die_key
from rules.engine.errors import Forbidden, Refusal, Unready
from rules.engine.events import Event
from rules.engine.steps import Step
from rules.model.ammunition import Pile
from rules.model.attack import Declaration
from rules.model.combatant import SURRENDERED, Ref, sees
from rules.model.exchange import Attempt
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.part import Part
from rules.model.parts import (
    Locations,
    aims_on,
)
from rules.model.terms import typed_modifier
from rules.parsing.text import read_note


class AttackAction(Action, frozen=True, kw_only=True):
    when_spent = "That has been repeated already. Use the button on the newer card, or the command."
    safe_options: ClassVar[tuple[str, ...]] = (
        "target",
        "weapon",
        "at",
        "unaware",
        "note",
        "character",
        "allow",
        "asked_by_player",
        "not_repeated",
        "anywhere",
    )
    number_options = ("modifier", "roll")
    needs: ClassVar[Mapping[str, type[Part]]] = {"at": Locations}

    target: Ref
    weapon: str | None = None
    at: str | None = None
    modifier: int | None = None
    unaware: bool = False
    roll: int | None = None
    note: str | None = None
    character: Ref | None = None
    allow: bool = False
    asked_by_player: bool = False
    """A GM is allowing it, but its modifier and its unaware are still the player's claims."""
    not_repeated: NotRepeated | None = None
    anywhere: bool = False
    """At no particular part, even if an aim at one is held."""

    @property
    def uses_the_turn(self) -> bool:
        return True

    def begin(self, game: Game) -> list[Fighter]:
        """Check the options, and return the attackers."""
        attackers = roster.actors(game, self.character)
        if self.allow:
            game.need_gm("allow an attack that the rules refuse")
        limits.modifier(self.modifier or 0)
        read_note(self.note or "")
        if self.roll is not None:
            if not game.settings.player_rolls:
                game.need_gm("enter a roll made by hand, unless they turn on the setting player_rolls")
            limits.within("A roll", self.roll, 1, game.book.attack_die)
            if len(attackers) > 1:
                raise Refusal("A roll made by hand is for one attack, and this is several. Leave out roll.")
        for attacker in attackers:
            attacker.come_back()
        game.draft.request = self.as_request()
        return attackers

    def by(self, attackers: Sequence[Fighter]) -> Self:
        """The same action, tied to these attackers whoever is the active character by then."""
        return self.but(character=attackers[0].id if len(attackers) == 1 else self.character)

    def with_the_unready(self, attackers: Sequence[Fighter], refusal: Unready) -> Self:
        """The same action, tied to the weapon that the refusal names, whichever is in hand by then."""
        return self.but(weapon=refusal.weapon) if len(attackers) == 1 else self

    def targets_for(self, game: Game, attackers: Sequence[Fighter]) -> list[Fighter]:
        """One attacker has one target; several may share out a list, a group or the party."""
        if len(attackers) == 1:
            if len(roster.list_parts(game, self.target)) > 1 or roster.is_party(game, self.target):
                raise Refusal("One attacker has one target. Name one, or act for a group to share them out.")
            targets = [roster.named(game, self.target, "target")]
        else:
            targets = roster.several(game, self.target, "target")
        self.check_unaware(game, targets)
        for target in targets:
            target.come_back()
        return [each for each in targets if not each.out] or targets

    def check_unaware(self, game: Game, targets: Sequence[Fighter]) -> None:
        for target in targets:
            if self.unaware and target.combatant.player:
                game.need_gm(f"declare a player's character, such as {target.name}, unaware")

    def overrule_step(self, game: Game, attackers: Sequence[Fighter], refusal: Forbidden) -> Step:
        allowed = self.by(attackers).but(allow=True)
        if game.gm:
            return Step("Allow it", (allowed,))
        mark = self.target if isinstance(self.target, str) else roster.named(game, self.target).name
        request, modifier = allowed.but(asked_by_player=True), self.modifier or 0
        return ask_the_gm(attackers[0], request, mark, refusal.rule, modifier=modifier, unaware=self.unaware)

    def with_options(self, game: Game, declared: Declaration) -> Declaration:
        by_gm = game.gm and not self.asked_by_player
        return declared.but(modifier=typed_modifier(self.modifier or 0, by_gm=by_gm), unaware=self.unaware)

    def spend(self, attempt: Attempt[Fighter], deed: str) -> list[Event]:
        """The attacker's turn goes on it. Returns the remarks for its card."""
        attacker, game = attempt.attacker, attempt.attacker.game
        remarks = [spend_turn(attacker, deed), self.not_repeated]
        if self.roll is not None:
            remarks.append(Remarked(Remark.ROLLED_BY_HAND))
        if self.unaware and (self.asked_by_player or not game.gm):
            remarks.append(Remarked(Remark.UNAWARE_DECLARED))
        if attempt.overruled:
            remarks.append(Remarked(Remark.ALLOWED))
        told = [each.but(audience=sees(attacker.who)) for each in remarks if each]
        if note := read_note(self.note or ""):
            told.append(Noted(note, audience=sees(*([attempt.target.who] if attempt.target else []))))
        game.drop(attacker.aim)
        attacker.stop_evading()
        attacker.lose(SURRENDERED)
        return told

    def make(self, game: Game, declared: Declaration, shaft: Pile | None = None) -> None:
        dice = None if self.roll is None else {die_key("attack", game.book.attack_die): self.roll}
        resolve(game, new_attack(game, declared, shaft, dice))


def next_target(attacker: Fighter, targets: Sequence[Fighter]) -> Fighter:
    """The one whom this entry has attacked least so far, other than the attacker."""
    if len(targets) == 1:
        return targets[0]
    attacked = Counter(each.declared.target.id for each in attacker.game.draft.attacks)
    return min(targets, key=lambda each: (each.id == attacker.id, attacked[each.id]))


def need_time(attempt: Attempt[Fighter]) -> None:
    if has_acted(attempt.attacker) == RUN:
        message = f"{attempt.attacker.name} has run or climbed, which was this turn's action."
        attempt.forbid(Forbidden(message, "has run or climbed"))


def aims_at_a_missing_part(attacker: Fighter, target: Fighter) -> bool:
    """Whether they hold an aim at a part that this target lacks. A button's attack then goes anywhere."""
    aim = attacker.aim
    return bool(aim and aim.at and aim.at not in aims_on(target))
