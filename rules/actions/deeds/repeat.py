"""Repeating an attack from its card."""

from collections.abc import Iterable
from typing import Any

import msgspec

from rules.actions.action import Action, perform
from rules.actions.deeds.attack import aims_at_a_missing_part
from rules.actions.deeds.shoot import Shoot
from rules.actions.deeds.strike import Strike
from rules.combat import roster
from rules.combat.events import NotRepeated
from rules.engine.errors import Refusal
from rules.model.attack import Attack
from rules.model.combatant import Once
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.log import Entry

_ATTACKS: Any = Shoot | Strike


def read_attack(request: dict[str, Any]) -> Shoot | Strike:
    action: Shoot | Strike = msgspec.convert(request, _ATTACKS)
    return action


def again_button(entry: int, attacker: int, target: int) -> Once:
    """Repeating an attack spends every older button for the same attacker and target."""
    return Once("again", entry, attacker, target)


class AttackAgain(Action, frozen=True, tag="attack_again"):
    kind = "shot"
    safe_options = ("entry", "as_readied")

    entry: int
    as_readied: bool = False
    """With the weapon and ammunition that were readied since, whatever the shot itself used."""

    def reads(self, game: Game) -> Iterable[int]:
        return (self.entry,)

    def apply(self, game: Game) -> None:
        entry = game.recall(self.entry)
        if not entry.request:
            raise Refusal(f"#{entry.id} is not an attack that can be repeated.")
        game.draft.refers = entry.id
        perform(game, self._repeat_of(game, entry))

    def _repeat_of(self, game: Game, entry: Entry) -> Shoot | Strike:
        before, first = read_attack(entry.request), entry.attacks[0]
        declared = first.declared
        alone = entry.actor == first.attacker and all(
            each.attacker.id == first.attacker.id or each.declared.counters is not None
            for each in entry.attacks
        )
        if first.attacker.npc and not first.attacker.played:
            game.need_gm("act for an NPC")
        names_others = isinstance(before, Shoot) and (before.crowd or before.also or before.lob)
        if entry.by != game.person and (names_others or not alone or declared.target.hidden):
            # What the GM typed may name someone hidden, and a refusal would quote it.
            game.need_gm("repeat that. Use the command")

        # The button is kept with whoever attacked first, so it goes when they do.
        roster.known(game, first.attacker.id)
        attacker = roster.actors(game, first.attacker.id if alone else before.character)[0]
        aim, target = attacker.aim, roster.by_id(game, declared.target.id)
        again = before.but(
            once=again_button(entry.id, first.attacker.id, declared.target.id),
            at=None if aim and aim.at else declared.at or None,
            modifier=None,
            unaware=False,
            anywhere=target is not None and aims_at_a_missing_part(attacker, target),
            roll=None,
            note=None,
            allow=False,
            asked_by_player=False,
        )
        if alone:
            again = again.but(character=attacker.id, weapon=declared.weapon or None)
            if not (isinstance(again, Shoot) and again.lob):
                again = again.but(target=declared.target.id)

        dropped = NotRepeated(before.modifier or 0, unaware=before.unaware)
        if isinstance(again, Strike):
            again = again.but(mode=declared.mode or None) if alone else again
        else:
            again = again.but(drop_aim=False, ammo=declared.ammo if alone else again.ammo)
            if self.as_readied:
                again = again.but(weapon=None, ammo=None)
            if again.distance and _has_moved(game, attacker, first):
                again, dropped = again.but(distance=None), dropped.but(distance=True)
        return again.but(not_repeated=None if dropped == NotRepeated() else dropped)


def _has_moved(game: Game, attacker: Fighter, attack: Attack) -> bool:
    """Whether positions now give another distance than they did then."""
    declared = attack.declared
    mark = roster.by_id(game, declared.target.id) or (declared.lob and declared.lob.mark)
    if not (mark and declared.range):
        return False
    now = (roster.by_id(game, declared.attacker.id) or attacker).distance_to(mark)
    return now is not None and now != declared.range.by_positions
