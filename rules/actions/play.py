"""The one way into the rules: an action and a game give the next state and an entry, or a refusal."""

from typing import NamedTuple

from rules.actions.action import Action, perform
from rules.actions.tactics.automatic import keep_tactics_in_order
from rules.actions.turns.upkeep import keep_fights_in_order
from rules.combat.morale import keep_morale
from rules.combat.visibility import Viewer
from rules.engine.rows import Undo
from rules.engine.transaction import Written
from rules.model.ammunition import Move, Stock
from rules.model.attack import Outcome
from rules.model.campaign import Campaign
from rules.model.game import Game
from rules.model.log import Change, Entry


class Done(NamedTuple):
    campaign: Campaign
    entry: Entry
    rewritten: tuple[Entry, ...]
    written: list[Written]
    game: Game
    """As the action left it, in the scene that it acted in."""
    has_secrets: bool
    """Whether the user typed, or may read, something that the channel must not see."""
    for_the_user: bool


def _tells_the_user_more(game: Game, entry: Entry) -> bool:
    """Whether there is more than NPCs' rolls, which Details has."""
    public = Viewer.public(game)
    if not game.gm:
        return any(each.numbers_of and each.audience < public.narrowest for each in entry.events)
    if any(each.audience < public.narrowest for each in entry.events):
        return True
    return any(
        (attack.victim.hidden and attack.outcome is Outcome.HIT)
        or any(each.needed_to_answer and each.audience < public.narrowest for each in attack.result.events)
        for attack in entry.attacks
    )


def play(game: Game, action: Action) -> Done:
    game = game.in_scene(action.scene_meant(game))
    game.count_the_ground()
    perform(game, action)
    keep_fights_in_order(game)
    keep_tactics_in_order(game)
    keep_morale(game)
    written, changes = game.changed(), []
    for kind, _, _, before, after in written:
        # Stocks are in the entry as moves, which can be reversed in any order.
        if kind is not Stock and kind.undo is not Undo.NEVER:
            changes.append(change := Change(before, after))
            game.draft.involves.add(change.row.about)
    entry = Entry(
        id=game.entry,
        kind=game.draft.kind,
        time=game.now,
        by=game.person,
        scene=game.scene if game.draft.attacks else game.typed_in,
        encounter=game.base.encounter_of(game.scene),
        actor=game.draft.subject,
        request=game.draft.request,
        rolled=game.draft.rolled or bool(game.dice.thrown),
        events=tuple(game.events),
        attacks=tuple(game.draft.attacks),
        changes=tuple(changes),
        moves=tuple([Move(source, to, number) for (source, to), number in game.draft.moved.items()]),
        amended=tuple(game.draft.amended.values()),
        refers=game.draft.refers,
        involves=tuple(sorted(game.draft.involves - {0})),
    )
    return Done(
        campaign=game.next_state(),
        entry=entry,
        rewritten=tuple(game.draft.rewritten.values()),
        written=written,
        game=game,
        has_secrets=not game.draft.safe_to_show or _tells_the_user_more(game, entry),
        for_the_user=action.is_for_the_user,
    )
