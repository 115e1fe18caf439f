"""The GM amends an attack. Its dice are kept, and only what follows from the ruling changes."""

from collections.abc import Iterable, Sequence
from typing import Literal

from rules.actions.action import Action
from rules.combat import roster
from rules.combat.declaration import target_terms
from rules.combat.membership import other_fights
from rules.combat.resolution import resolve
from rules.combat.visibility import Viewer
from rules.engine import limits
from rules.engine.errors import Ambiguous, NothingToDo, NotInTheseRules, Refusal
from rules.engine.events import EVERYONE, Audience, Event, Wording
from rules.model.attack import NO_RULING, Attack, AttackKind, Outcome, Ruling
from rules.model.combatant import Ref, Who
from rules.model.game import Game
from rules.model.log import Entry
from rules.model.parts import (
    Locations,
    locations_of,
)
from rules.parsing.names import choose
from rules.parsing.text import listed, read_note

_FELL_ON_NOBODY = "That shaft fell on nobody. Say whom it hits with the target option."


class Ruled(Event, frozen=True, tag="ruled"):
    heading = "Ruling"

    entry: int
    number: int
    was: Outcome
    now: Outcome
    back_to_dice: bool = False

    def text(self, words: Wording) -> str:
        change = f"still {self.now}" if self.was is self.now else f"{self.was} → {self.now}"
        if self.back_to_dice:
            return f"The GM puts #{self.entry} back to the dice: {change}."
        return f"The GM rules on #{self.entry}: {change}."


class RuledAway(Event, frozen=True, tag="ruled_away"):
    """All that players are told of an attack that now concerns only the hidden."""

    heading = "Ruling"

    entry: int
    spared: Who
    reason: str = ""

    def text(self, words: Wording) -> str:
        reason = f" Reason: {self.reason}" if self.reason else ""
        return f"The GM rules on #{self.entry}: {self.spared.name} is not struck.{reason}"


def _told_apart(attack: Attack) -> str:
    if attack.declared.kind is AttackKind.HARM:
        return f"{attack.number + 1} ({attack.victim.name})"
    return f"{attack.number + 1} ({attack.attacker.name} at {attack.victim.name}, {attack.outcome})"


def _overturns(new: Ruling, old: Ruling) -> bool:
    """Whether the reason given for the old ruling would now explain something else."""
    return new.target != old.target or old.outcome not in (None, new.outcome)


class Rule(Action, frozen=True, tag="rule"):
    kind, gm_only = "ruling", "make a ruling"
    safe_options = ()
    number_options = (
        "entry",
        "shot",
        "outcome",
        "level",
        "modifier",
        "target",
        "location",
        "damage",
        "reason",
    )

    entry: int
    shot: int | None = None
    outcome: Literal["hit", "miss", "dice"] | None = None
    """`dice` takes back every ruling on the attack."""
    level: str | None = None
    modifier: int | None = None
    target: Ref | None = None
    location: str | None = None
    damage: int | None = None
    reason: str | None = None

    @property
    def _sets_the_blow(self) -> bool:
        return self.location is not None or self.damage is not None

    @property
    def _sets_the_roll(self) -> bool:
        return self.modifier is not None or bool(self.level)

    def reads(self, game: Game) -> Iterable[int]:
        return (self.entry,)

    def scene_meant(self, game: Game) -> int:
        return game.recall(self.entry).scene

    def apply(self, game: Game) -> None:
        entry = game.recall(self.entry)
        if entry.void or not entry.attacks:
            raise Refusal(
                f"#{entry.id} is {'void' if entry.void else 'not an attack'}. Rulings amend attacks; "
                "/undo takes back the rest."
            )
        if not (self.outcome or self.target or self._sets_the_roll or self._sets_the_blow):
            raise NothingToDo("Say what to change: the outcome, level, modifier, target, location or damage.")
        if self.outcome == "miss" and self._sets_the_blow:
            raise Refusal("A miss has no location or damage. Leave those out, or rule it a hit.")

        game.draft.refers = entry.id
        before = self._which(game, entry)
        ruling = self._ruling_on(game, before)
        after = resolve(game, before.but(ruling=None if ruling == NO_RULING else ruling))
        if ruling.outcome is Outcome.HIT and not after.victim.id:
            raise Refusal(_FELL_ON_NOBODY)
        game.draft.subject = after.attacker if after.attacker.id else after.victim
        game.draft.actors.add(after.attacker)
        if self.damage is not None:
            game.draft.actors.add(after.victim)
        self._tell(game, before, after)

    def _tell(self, game: Game, before: Attack, after: Attack) -> None:
        """It is public wherever the attack was or now is."""
        public = Viewer(EVERYONE)
        was_seen, is_seen = public.attack(before), public.attack(after)
        ruled = Ruled(after.entry, after.number, before.outcome, after.outcome, self.outcome == "dice")
        game.emit(ruled, to=EVERYONE if is_seen else Audience.GM)
        if was_seen and not is_seen:
            game.emit(RuledAway(after.entry, before.victim, read_note(self.reason or "")), to=EVERYONE)

    def _which(self, game: Game, entry: Entry) -> Attack:
        if self.shot is not None:
            attack = entry.attacks[limits.within("The attack's number", self.shot, 1, len(entry.attacks)) - 1]
            if attack.withdrawn:
                raise Refusal(
                    "As things stand, that counterstrike never lands. Rule on the attack that it met."
                )
            return attack

        attacks: Sequence[Attack] = [each for each in entry.attacks if each.declared.counters is None]
        if len(attacks) > 1 and self.target:
            target = roster.named(game, self.target, "target")
            attacks = [each for each in attacks if each.victim.id == target.id] or attacks
        # Leave out those that the ruling could not be about: nobody rules a miss a miss.
        if self.outcome == "dice":
            attacks = [each for each in entry.attacks if each.ruling and not each.withdrawn] or attacks
        elif self.outcome == "hit":
            attacks = [each for each in attacks if each.outcome is not Outcome.HIT] or attacks
        elif self.outcome or self._sets_the_blow:
            attacks = [each for each in attacks if each.outcome is not Outcome.MISS] or attacks
        if len(attacks) > 1:
            which = map(_told_apart, attacks)
            raise Ambiguous(
                f"#{entry.id} has several attacks. Say which with the shot option: {listed(which, 'or', 8)}."
            )
        return attacks[0]

    def _ruling_on(self, game: Game, attack: Attack) -> Ruling:
        """The rulings in force, with this one over them."""
        if self.outcome == "dice" and attack.ruling is None:
            raise NothingToDo(f"#{attack.entry} has no ruling to take back: it is as the dice said.")
        ruling = NO_RULING if self.outcome == "dice" else attack.ruling or NO_RULING
        if self._sets_the_roll:
            ruling = self._on_the_roll(game, attack, ruling)
        if self.target:
            ruling = self._redirected(game, attack, ruling, self.target)
        if self.outcome == "miss":
            ruling = ruling.but(outcome=Outcome.MISS, location="", damage=None)
        elif self.outcome == "hit" or self._sets_the_blow:
            ruling = self._as_a_hit(game, attack, ruling)
        if self.reason or _overturns(ruling, attack.ruling or NO_RULING):
            ruling = ruling.but(reason=read_note(self.reason or ""))
        return ruling

    def _on_the_roll(self, game: Game, attack: Attack, ruling: Ruling) -> Ruling:
        """The roll decides the outcome again, unless that has been ruled too."""
        if attack.declared.kind is AttackKind.HARM or attack.declared.counters is not None:
            raise Refusal("That blow has no roll of its own. Rule on its outcome, location or damage.")
        if self.modifier is not None:
            ruling = ruling.but(modifier=limits.modifier(self.modifier))
        if self.level:
            if not game.book.levels:
                raise NotInTheseRules("These rules have no success levels. Rule on the outcome instead.")
            ruling = ruling.but(level=game.book.levels[choose(self.level, "success level", game.book.levels)])
        return ruling

    def _redirected(self, game: Game, attack: Attack, ruling: Ruling, ref: Ref) -> Ruling:
        target, declared = roster.named(game, ref, "target"), attack.declared
        # Where a volley's shaft falls follows from its roll, so naming its victim can be a change.
        may_stray = declared.lob and (attack.outcome is Outcome.MISS or self._sets_the_roll)
        if target.id == attack.victim.id and not may_stray:
            return ruling
        if target.id == attack.attacker.id:
            raise Refusal(f"{target.name} is the attacker. Name another target.")
        if attack.encounter == game.encounter_of(attack.scene) and not other_fights(target):
            target.join()
        is_first = target.id == declared.target.id
        terms = declared.target_terms
        if not is_first:
            terms = target_terms(target, declared.kind, declared.band, declared.shelter_of(target.id))
        location = ruling.location if ruling.location in locations_of(target) else ""
        return ruling.but(target=target.who, target_terms=terms, location=location)

    def _as_a_hit(self, game: Game, attack: Attack, ruling: Ruling) -> Ruling:
        victim = ruling.target or attack.victim
        if not victim.id:
            raise Refusal(_FELL_ON_NOBODY)
        ruling = ruling.but(outcome=Outcome.HIT)
        if self.location is not None:
            locations = game.need(Locations, "location").locations(roster.known(game, victim.id))
            ruling = ruling.but(location=choose(self.location, "location", locations))
        if self.damage is not None:
            ruling = ruling.but(damage=limits.within("Damage", self.damage, 0, limits.NUMBER))
        return ruling
