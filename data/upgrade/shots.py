"""A shot as an attack: what every ruleset's have in common."""

from collections.abc import Iterator, Mapping
from typing import Any, Generic, TypeVar

from data.upgrade import format1 as old
from data.upgrade.rows import RowConverter, moves, terms
from rules.combat.events import AmmunitionLeft, Noted, Remark, Remarked, SecondAction
from rules.engine.events import Audience, Event
from rules.engine.rows import Row
from rules.model.ammunition import Pile, Place
from rules.model.attack import (
    Attack,
    AttackKind,
    Bystander,
    Declaration,
    Facts,
    Lob,
    Measured,
    Outcome,
    Range,
    Result,
    Ruling,
)
from rules.model.combatant import Condition, Who, knows_numbers_of, sees
from rules.model.encounter import Modifier, Point, Position
from rules.model.exchange import BEST, Attempt, Exchange
from rules.model.game import Game
from rules.model.questions import DEFENCE, RESOLVE, Reply
from rules.model.ruleset import ruleset_of
from rules.model.settings import Value
from rules.model.terms import Terms

D = TypeVar("D", bound=Facts)

_MEASURED = {
    "set by the GM": Measured.BY_GM,
    "declared": Measured.DECLARED,
    "from positions": Measured.POSITIONS,
    "from position 0": Measured.ORIGIN,
    "as last shot": Measured.LAST_SHOT,
    "as the first target": Measured.FIRST_TARGET,
    "default": Measured.DEFAULT,
}
_REMARKS = {
    "rolled by hand": Remark.ROLLED_BY_HAND,
    "unaware: declared": Remark.UNAWARE_DECLARED,
    "aim given up": Remark.AIM_GIVEN_UP,
    "allowed by the GM": Remark.ALLOWED,
}
_SECOND_ACTION = "second action in round "
_TYPED, _RULED = ("modifier", "declared modifier"), "ruled modifier"


class ShotConverter(Generic[D]):
    """Converts one shot. Its result is what was recorded: nothing is rolled or worked out again.

    `game` is the campaign as it stood when the shot was made, and `D` the ruleset's facts about a defender.
    """

    def __init__(
        self, game: Game, rows: RowConverter, shot: old.Shot, dropped: Mapping[tuple[str, int], str]
    ) -> None:
        self.game = game
        self.rows = rows
        self.shot = shot
        self.dropped = dropped
        """The weapon that a shot made someone drop, by the shot's id and theirs."""
        self.ruleset = ruleset_of(game)
        self.attacker, self.target = rows.who(shot.shooter), rows.who(shot.target)
        self.victim = rows.who(shot.victim)
        self.shooter = self.ruleset.fighter.find(game, self.attacker.id)
        self.knows_roll = min(knows_numbers_of(self.attacker), sees(self.target))
        self.events: list[Event] = []
        self.effects: list[Row] = []
        self.reveals_attacker = False

    # What each ruleset supplies

    def facts(self) -> Facts:
        raise NotImplementedError

    def tell(self, sum_of: Terms) -> None:
        """Gather the events and the effects."""
        raise NotImplementedError

    def as_recorded(self, defender: D) -> D:
        """With the figures that the shot itself kept, so that running it again gives what it gave."""
        raise NotImplementedError

    def other_reply(self, ask: str, answer: str) -> Reply:
        return Reply(ask, self.victim.id, answer)

    def choices(self) -> dict[str, Value]:
        return self.game.choices

    # The rest

    def emit(self, event: Event, to: Audience) -> None:
        self.events.append(event.but(audience=to))

    def afflict(self, who: Who, name: str, item: str = "", *, lasting: bool = False) -> None:
        self.effects.append(Condition(who.id, name, item, self.shot.id, 0 if lasting else self.game.scene))

    def on_grid(self, at: old.Point) -> Point:
        """A volley without positions had its shooter at 0, and now has its mark there."""
        lob = self.shot.lob
        if lob is None or lob.mapped:
            return Point(*at)
        return Point(*at).shifted(-lob.mark[0], -lob.mark[1])

    def attack(self, encounter: int, *, in_a_volley: bool) -> Attack:
        shot, declared = self.shot, self._declaration(in_a_volley=in_a_volley)
        attack: Attack = Attack(
            entry=shot.entry,
            number=shot.number,
            scene=self.game.scene,
            encounter=encounter,
            declared=declared,
            dice=shot.dice,
            replies=tuple(self._replies()),
            ruling=self._ruling(declared),
            result=Result(shot.outcome, self.victim),
            shaft=Pile(*shot.pile) if shot.pile and shot.pile.place is Place.FIELD else None,
            spilled=moves(shot.spilled) or None,
        )
        self.tell(attack.terms)
        result: Result = Result(
            shot.outcome,
            self.victim,
            shot.waiting,
            tuple(self.events),
            tuple(self.effects),
            self.reveals_attacker,
        )
        return attack.but(result=result, defenders=self._defenders(attack))

    def _declaration(self, *, in_a_volley: bool) -> Declaration:
        shot, game = self.shot, self.game
        lob = None
        if shot.lob:
            lob = Lob(self.on_grid(shot.lob.origin), self.on_grid(shot.lob.mark), shot.lob.mapped)
        shares_crowd = in_a_volley and shot.number > 0
        on_target = {"evading", "evading (house rule)"} | {
            each.name
            for each in game.rows(Modifier, game.scene)
            if (each.on, each.who) == ("target", self.target.id)
        }
        sum_of = terms(shot.attack.terms)
        return Declaration(
            kind=AttackKind.SHOT,
            attacker=self.attacker,
            target=self.target,
            weapon=shot.weapon,
            ammo=shot.ammo,
            range=self._range(lob),
            band=shot.band,
            at=shot.at,
            terms=tuple([each for each in sum_of if each.name not in (*on_target, *_TYPED, _RULED)]),
            target_terms=tuple([each for each in sum_of if each.name in on_target.difference(_TYPED)]),
            modifier=tuple([each for each in sum_of if each.name in _TYPED]),
            unaware=shot.unaware,
            crowd=() if shares_crowd else self._crowd(lob),
            shares_crowd=shares_crowd,
            lob=lob,
            massed=shot.massed,
            facts=self.facts(),
            choices=self.choices(),
            remarks=tuple(self._remarks()),
        )

    def _range(self, lob: Lob | None) -> Range:
        game, mapped = self.game, None
        here, there = (game.get(Position, game.scene, who.id) for who in (self.attacker, self.target))
        if here and there:
            mapped = here.at.distance_to(there.at)
        elif here and lob and lob.mapped:
            mapped = here.at.distance_to(lob.mark)
        return Range(self.shot.distance, _MEASURED.get(self.shot.measured, Measured.TYPED), mapped)

    def _crowd(self, lob: Lob | None) -> tuple[Bystander, ...]:
        """Format 1 did not keep where people stood under a volley."""
        if lob is None or self.shooter is None:
            return tuple([Bystander(self.rows.who(who)) for who in self.shot.crowd])
        find = self.ruleset.fighter.find
        named = [fighter for who in self.shot.crowd if (fighter := find(self.game, who.id))]
        attempt = Attempt(self.shooter, find(self.game, self.target.id), self.shot.distance)
        return self.ruleset.exposed(attempt, named, lob)

    def _remarks(self) -> Iterator[Event]:
        shot, in_sight = self.shot, sees(self.attacker)
        for mark in shot.marks:
            if mark.startswith(_SECOND_ACTION):
                yield SecondAction(int(mark.removeprefix(_SECOND_ACTION)), audience=in_sight)
            elif mark in _REMARKS:
                yield Remarked(_REMARKS[mark], audience=in_sight)
        if shot.note:
            yield Noted(shot.note, audience=sees(self.attacker, self.target))
        if shot.left is not None:
            yield AmmunitionLeft(shot.ammo, shot.left, audience=knows_numbers_of(self.attacker))

    def _replies(self) -> Iterator[Reply]:
        for ask, answer in self.shot.answers.items():
            if ask != DEFENCE.name:
                yield self.other_reply(ask, answer)
            elif self.shot.defence:
                yield Reply(ask, self.victim.id, self.shot.defence.kind)
            else:
                yield Reply(ask, self.victim.id, RESOLVE if answer == BEST else answer)

    def _ruling(self, declared: Declaration) -> Ruling | None:
        ruling = self.shot.ruling
        if ruling is None:
            return None
        is_miss = ruling.outcome == Outcome.MISS
        return Ruling(
            outcome=Outcome(ruling.outcome) if ruling.outcome else None,
            modifier=dict(self.shot.attack.terms).get(_RULED),
            target=self.victim if ruling.redirected else None,
            target_terms=declared.target_terms if ruling.redirected else (),
            location="" if is_miss else ruling.location,
            damage=None if is_miss else ruling.damage,
            reason=ruling.reason,
        )

    def _defenders(self, attack: Attack) -> dict[int, Facts]:
        shot, ruleset = self.shot, self.ruleset
        found_nobody = shot.lob and not (shot.struck or shot.blow)
        if shot.outcome is Outcome.PENDING or found_nobody:
            return {}
        exchange: Exchange[Any, Any, Any] = Exchange(
            self.game, attack, (), ruleset.fighter, ruleset.describe_defender
        )
        exchange.victim = self.victim
        if not exchange.can_strike(self.victim):
            return {}
        return {self.victim.id: self.as_recorded(exchange.defender)}
