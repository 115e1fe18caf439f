"""A test from the sheet, alone or opposed. It changes nothing."""

from collections.abc import Sequence

from rules.actions.action import Action
from rules.combat import roster
from rules.combat.visibility import Viewer
from rules.engine import limits
from rules.engine.errors import NotAllowed, OverLimit, Refusal, Unable
from rules.engine.events import Audience
from rules.model.combatant import BUTT, DEAD, Ref, sees
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import (
    Tests,
)
from rules.model.terms import Terms, typed_modifier
from rules.model.trial import Trial
from rules.parsing.stats import read_stat


class SkillTest(Action, frozen=True, tag="test"):
    kind = "test"
    safe_options = ("skill", "character", "against", "their_skill")
    number_options = ("modifier",)

    skill: str
    modifier: int = 0
    character: Ref | None = None
    against: Ref | None = None
    their_skill: str | None = None
    """What the opponents test, if not what the rules set against this skill."""
    private: bool = False

    def apply(self, game: Game) -> None:
        if self.private:
            game.need_gm("roll a test unseen")
        if self.their_skill and not self.against:
            raise Refusal("Say whose skill that is, with the against option.")
        testers = roster.actors(game, self.character)
        skill = _skill_named(game, self.skill, testers)
        modifier = typed_modifier(limits.modifier(self.modifier), by_gm=game.gm)

        sides = [self._roll(testers, skill, modifier)]
        if self.against:
            opponents = _opponents(game, self.against, testers)
            sides.append(self._roll(opponents, self._their_skill(game, skill, opponents), ()))
            _tell_verdicts(game, *sides)
        for side in sides:
            for trial in side:
                trial.fighter.tell(trial.result)
                trial.fighter.tell(trial.numbers, numbers=True)
        # A roll against nobody who can be seen would be a sign that someone is there.
        if self.private or any(all(each.fighter.who.hidden for each in side) for side in sides):
            game.events[:] = [event.but(audience=Audience.GM) for event in game.events]

    def _roll(self, fighters: Sequence[Fighter], skill: str, modifier: Terms) -> list[Trial]:
        trials = []

        def roll(fighter: Fighter) -> None:
            # Someone who is down may still be tested alone, as for endurance.
            if self.against and fighter.down:
                raise Unable(f"{fighter.name} is {fighter.down}, and can oppose nobody.")
            if fighter.down == DEAD:
                raise Unable(f"{fighter.name} is dead.")
            if fighter.game.gm or fighter.mine:
                fighter.need_answered()
            trials.append(fighter.game.need(Tests).roll(fighter, skill, modifier))

        roster.each_of(fighters, roll)
        return trials

    def _their_skill(self, game: Game, skill: str, opponents: Sequence[Fighter]) -> str:
        """Whether an NPC has a skill of the table's own is one of their numbers."""
        known = [each for each in opponents if Viewer.private(game).knows(each.who)]
        if self.their_skill:
            theirs = _skill_named(game, self.their_skill, known)
        else:
            theirs = game.need(Tests).opposed_by.get(skill, skill)
        if theirs not in game.book.stats and len(known) < len(opponents):
            raise NotAllowed(f"Only a GM can test an NPC's {theirs}. Ask them, or give their_skill.")
        return theirs


def _skill_named(game: Game, text: str, fighters: Sequence[Fighter]) -> str:
    book = game.book
    own = sorted({name for each in fighters for name in each.sheet.stats if name not in book.stats})
    return read_stat(text, (*book.stats, *own), abbreviations=book.abbreviations)


def _opponents(game: Game, against: Ref, testers: Sequence[Fighter]) -> list[Fighter]:
    testing = {each.id for each in testers}
    opponents = [each for each in roster.several(game, against) if each.id not in testing]
    if any(each.id == BUTT for each in opponents):
        raise Refusal("The Straw Butt only stands there. Name a character or an NPC.")
    if not opponents:
        raise Refusal("Nobody can be tested against themselves. Name someone else.")
    if (pairs := len(testers) * len(opponents)) > limits.OPPOSED_PAIRS:
        raise OverLimit(
            f"An opposed test compares {limits.OPPOSED_PAIRS} pairs at most, and that is {pairs:,}. "
            "Name fewer."
        )
    return opponents


def _tell_verdicts(game: Game, testers: list[Trial], opponents: list[Trial]) -> None:
    """Each has rolled once, and that roll stands against everyone on the other side."""
    # A group is the subject where there is one, so that its like results share a line.
    subjects, others = (opponents, testers) if len(opponents) > len(testers) else (testers, opponents)
    for other in others:
        for subject in subjects:
            verdict = game.need(Tests).verdict(subject, other)
            game.emit(verdict, to=sees(subject.fighter.who, other.fighter.who))
