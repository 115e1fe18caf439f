"""Telling a GM's preparation from play."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar, cast

from msgspec.structs import asdict, astuple

from rules.engine.events import EVERYONE, Event, Style
from rules.engine.rows import Row, Undo
from rules.engine.stored import Stored
from rules.model.attack import Attack
from rules.model.campaign import Campaign, Scene
from rules.model.combatant import SOMEONE, Combatant, Who
from rules.model.encounter import Turn
from rules.model.game import Game
from rules.model.log import Entry

T = TypeVar("T")

_ABOUT_THE_CAMPAIGN = ("staff", "import", "erase")


class Outsider(NamedTuple):
    """Where someone looks from who is not shown what a GM has prepared."""

    campaign: Campaign
    scene: int
    is_a_player: bool
    """False for a whole channel, which has the cards of what was done in it anyway."""

    def is_kept_from(self, entry: int, scene_id: int) -> bool:
        scene = self.campaign.get(Scene, 0, scene_id)
        if scene is None:
            return False
        if scene.was_prepared(entry):
            return True
        is_elsewhere = scene_id != self.scene
        if scene.gms_only and entry > scene.gms_only_since:
            return is_elsewhere or self.is_a_player
        return entry < scene.opened_at and is_elsewhere and self.is_a_player

    def entry(self, entry: Entry) -> Entry | None:
        """Of preparation, only what it did to the characters or the whole campaign, and no NPC's name."""
        is_founding = entry.id == 1
        if not self.is_kept_from(entry.id, entry.scene) or entry.kind in _ABOUT_THE_CAMPAIGN or is_founding:
            amends_a_trial = any(self.is_kept_from(each.entry, each.scene) for each in entry.amended)
            return (
                entry.but(actor=_masked(entry.actor), events=_masked(entry.events))
                if amends_a_trial
                else entry
            )
        if _stays_there(self.campaign, entry):
            return None
        is_a_trial = bool(entry.attacks) or any(isinstance(each.row, Turn) for each in entry.changes)
        events = _about_characters(entry.events, or_nobody=not is_a_trial)
        return entry.but(actor=_masked(entry.actor), events=events)

    def attack(self, attack: Attack) -> Attack:
        if not self.is_kept_from(attack.entry, attack.scene):
            return attack
        told = (
            ()
            if attack.victim.npc
            else _about_characters(attack.result.events, or_nobody=attack.attacker.npc)
        )
        declared, result = attack.declared.but(remarks=()), attack.result.but(events=told)
        return attack.but(declared=_masked(declared), result=_masked(result), ruling=_masked(attack.ruling))


def _people_in(value: object) -> Iterator[Who]:
    if isinstance(value, Who):
        yield value
    elif isinstance(value, Stored | tuple):
        for each in astuple(value) if isinstance(value, Stored) else value:
            yield from _people_in(each)


def _about_characters(events: Sequence[Event], *, or_nobody: bool) -> tuple[Event, ...]:
    """Part of a line goes with the rest of it."""

    def is_kept(n: int) -> bool:
        event = events[n]
        if event.style is Style.LEAD and n + 1 < len(events) and events[n + 1].style is not Style.ASIDE:
            return is_kept(n + 1)
        people = list(_people_in(event))
        if event.style is Style.ASIDE and n and not is_kept(n - 1):
            return False
        return event.audience is EVERYONE and (any(not who.npc for who in people) if people else or_nobody)

    return tuple(_masked(event) for n, event in enumerate(events) if is_kept(n))


def _masked(value: T) -> T:
    """With someone unseen in place of each NPC, however deep."""
    masked: object = value
    if isinstance(value, Who):
        masked = SOMEONE if value.npc else value
    elif isinstance(value, Stored):
        masked = value.but(**{name: _masked(each) for name, each in asdict(value).items()})
    elif isinstance(value, tuple):
        masked = tuple(_masked(each) for each in value)
    return cast("T", masked)


def _stays_there(campaign: Campaign, entry: Entry) -> bool:
    """Whether it touched nothing of the players' beyond its own channel."""
    touched = {pile.owner for move in entry.moves for pile in (move.source, move.to)}
    for attack in (*entry.attacks, *entry.amended):
        touched.update((attack.attacker.id, attack.declared.target.id, attack.victim.id))
    if any(campaign.get(Combatant, 0, who) for who in touched):
        return False
    return all(_stays_in(campaign, entry.scene, change.row) for change in entry.changes)


def scene_here(game: Game) -> Scene:
    return game.scene_with_id(game.typed_in)


def has_characters(game: Game) -> bool:
    return any(not who.npc for who in game.battlefield.members)


def is_in_doubt(game: Game) -> bool:
    """Whether a player has used this channel, but it is not the table's own and has seen no play."""
    scene = scene_here(game)
    if scene.gms_only or scene.private is not None or has_characters(game):
        return False
    oldest = min(each.id for each in game.rows(Scene) if each.channel and not each.gms_only)
    return bool(scene.opened_at) or scene.id != oldest


def note_play(game: Game) -> None:
    """A channel where characters have been in a fight is one to play in."""
    scene = game.get(Scene, 0, game.scene)
    if scene and scene.private is None and not scene.gms_only and has_characters(game):
        game.put(scene.but(private=False))


def table_scene(campaign: Campaign, here: int) -> int:
    """This scene, unless only GMs use it: then the oldest in which players have played, if any."""
    if here not in campaign.gms_only_scenes:
        return here
    return min((each.id for each in campaign.rows(Scene) if each.channel and not each.gms_only), default=here)


def _stays_in(campaign: Campaign, scene: int, row: Row) -> bool:
    if row.undo is not Undo.EXACT or getattr(row, "scene", 0) == scene:
        return True
    return bool(row.about) and not campaign.get(Combatant, 0, row.about)
