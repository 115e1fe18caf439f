"""The GM amends a shot: the same dice, the consequences taken back and applied anew."""

from collections.abc import Iterable
from typing import Literal

from rules import landing
from rules.actions.action import Action
from rules.combat import roster
from rules.combat.visibility import Viewer
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.game import Game
from rules.model.log import Entry, Line, Secrecy
from rules.parsing.names import choose
from rules.parsing.text import listed, read_note, signed
from rules.rows import Ask
from rules.shot import TYPED, Outcome, Ruling, Shot, Term, Test
from rules.waiting import is_bulky


class Rule(Action):
    kind, title, gm_only = "ruling", "Ruling", "make a ruling"

    entry: int
    shot: int | None = None
    outcome: Literal["hit", "miss"] | None = None
    modifier: int | None = None
    target: str | None = None
    location: str | None = None
    damage: int | None = None
    reason: str | None = None

    def reads(self, game: Game) -> Iterable[int]:
        return (self.entry,)

    def heavy(self, game: Game) -> bool:
        return is_bulky(game.past.values())

    def apply(self, game: Game) -> None:
        entry = game.recall(self.entry)
        if entry.void or not entry.shots:
            raise Refusal(
                f"#{entry.id} is {'void' if entry.void else 'not a shot'}. Rulings amend shots; "
                "/undo takes back the rest."
            )
        hurts = self.location is not None or self.damage is not None
        if not (self.outcome or self.target or hurts or self.modifier is not None):
            raise Refusal("Say what to change: the outcome, modifier, target, location or damage.")
        if self.outcome == "miss" and hurts:
            raise Refusal("A miss has no location or damage. Leave those out, or rule it a hit.")
        game.scene, game.refers = entry.scene, entry.id
        was = self._which(game, entry)
        shot = landing.take_back(game, was)
        shot = self._amended(game, shot.but(crowd=entry.shots[0].crowd) if shot.lob else shot, hurts=hurts)
        shot = landing.land(game, shot).but(crowd=was.crowd)
        game.amend(shot)

        game.subject = shot.shooter
        game.discreet |= shot.shooter.npc or (shot.victim.npc and self.damage is not None)
        self._announce(game, was, shot)

    def _announce(self, game: Game, was: Shot, shot: Shot) -> None:
        """The ruling is public wherever the shot was or now is, in the words that players may have."""
        public, full = Viewer(Secrecy.PUBLIC), self._summary(was, shot)
        before, after = public.shot(was), public.shot(shot)
        told = self._summary(before or was, after) if after else ""
        if before and not after:
            told = f"The GM rules on #{shot.entry}: {was.victim.name} is not struck."
        game.lines += [Line(told)] * bool(told) + [Line(full, Secrecy.GM)] * (full != told)
        if self.modifier is not None:
            game.say(f"The modifier is {signed(self.modifier)}.", shot.shooter, numbers=True)
        if self.damage is not None:
            game.say(f"The blow is set at {self.damage}.", shot.victim, numbers=True)
        if shot.ruling and shot.ruling.reason:
            game.say(f"Reason: {shot.ruling.reason}", shot.victim, was.victim, shot.shooter)

    def _summary(self, was: Shot, shot: Shot) -> str:
        location = shot.blow.location if self.location and shot.blow else ""
        changes = [f"the target is {shot.victim.name}"] * (shot.victim.id != was.victim.id)
        changes += [f"the location is the {location}"] * bool(location)
        changes += [f"{'still' if was.outcome is shot.outcome else f'{was.outcome} →'} {shot.outcome}"]
        return f"The GM rules on #{shot.entry}: {'; '.join(changes)}."

    def _which(self, game: Game, entry: Entry) -> Shot:
        shots = entry.shots
        if self.shot is not None:
            return shots[limits.within("The shot's number", self.shot, 1, len(shots)) - 1]
        if len(shots) > 1 and self.target:
            target = roster.named(game, self.target, "target")
            shots = tuple(shot for shot in shots if shot.victim.id == target.id) or shots
        # Leave out those that the ruling could not be about: nobody rules a miss a miss.
        if self.outcome == "hit":
            shots = tuple(shot for shot in shots if shot.outcome is not Outcome.HIT) or shots
        elif self.outcome or self.location is not None or self.damage is not None:
            shots = tuple(shot for shot in shots if shot.outcome is not Outcome.MISS) or shots
        if len(shots) > 1:
            which = (
                f"{shot.number + 1} ({shot.shooter.name} at {shot.victim.name}, {shot.outcome})"
                for shot in shots
            )
            raise Refusal(
                f"#{entry.id} has several shots. Say which with the shot option: {listed(which, 'or', 8)}."
            )
        return shots[0]

    def _amended(self, game: Game, shot: Shot, *, hurts: bool) -> Shot:
        ruling = (shot.ruling or Ruling()).but(reason=read_note(self.reason or ""))
        answers = {ask: answer for ask, answer in shot.answers.items() if ask is not Ask.SHOCK}
        if self.modifier is not None:
            kept = tuple(term for term in shot.attack.terms if term.name not in TYPED)
            terms = kept + (Term(TYPED[-1], limits.modifier(self.modifier)),) * bool(self.modifier)
            shot = shot.but(
                attack=Test(terms=terms, chance=game.ruleset.chance(terms), stunned=shot.attack.stunned)
            )
            ruling = ruling.but(outcome="")
        if self.target and (target := roster.named(game, self.target, "target")).id != shot.victim.id:
            if target.id == shot.shooter.id:
                raise Refusal(f"{target.name} is the shooter. Name another target.")
            target.join()
            answers.pop(Ask.DEFENCE, None)
            at = shot.at if shot.at and shot.at in target.body.aims else ""
            shot = shot.but(struck=target.who, defence=None, at=at)
            ruling = ruling.but(redirected=True, location="")
        if self.outcome or hurts:
            ruling = ruling.but(outcome=self.outcome or Outcome.HIT.value)
        if ruling.outcome == Outcome.HIT and not shot.victim.id:
            raise Refusal("That shaft fell on nobody. Say whom it hits with the target option.")
        if shot.victim.id and ruling.outcome != Outcome.MISS and not roster.by_id(game, shot.victim.id):
            raise Refusal(
                f"{shot.victim.name} has left the encounter, so this shot can only be ruled a miss or given "
                "another target. /undo can bring them back."
            )
        if self.location is not None:
            if not game.book.bodies:
                raise Refusal("These rules have no hit locations. Rule on the damage instead.")
            ruling = ruling.but(
                location=choose(self.location, "location", roster.known(game, shot.victim.id).body.locations)
            )
        if self.damage is not None:
            ruling = ruling.but(damage=limits.within("Damage", self.damage, 0, limits.NUMBER))
        return shot.but(ruling=ruling, answers=answers)
