"""The GM's NPCs."""

from typing import Any

from rules.actions.action import Action
from rules.actions.deeds.placing import in_ranks
from rules.actions.people.characters import GearGiven, free_name, tell_sheet, tell_unknown_gear
from rules.actions.people.lending import lend, need_in_sight_if_lent
from rules.actions.people.morale import TypedMorale, change_morale
from rules.actions.people.notes import set_notes
from rules.actions.people.sheets import edit_stats, set_defence, set_stats, tell_name_line
from rules.actions.people.sides import TookSide, change_sides, read_side, stored_side
from rules.actions.people.tactics import TypedTactics, set_tactics
from rules.actions.table.campaign import User
from rules.actions.table.private_channel import warn_if_players_would_see
from rules.combat import equipment, roster
from rules.combat.portable import create, sheet_for_npc
from rules.combat.wording import called
from rules.engine import limits
from rules.engine.errors import NothingToDo, OverLimit, Refusal
from rules.engine.events import Event, Style, Wording
from rules.model.combatant import Combatant, Deed, Ref, Who
from rules.model.encounter import BySquares, Point, Position
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.library import SavedNpc, saved_npcs
from rules.model.parts import (
    Bodies,
)
from rules.model.portable import PortableSheet
from rules.model.questions import Question
from rules.parsing.names import Names, find, fold

_SMALLEST, _LARGEST = 0.01, 9.99


class NpcsAdded(Event, frozen=True, tag="npcs_added"):
    secret_once_undone = True

    npcs: tuple[Who, ...]
    at: Point | None = None
    square: BySquares = ""

    def title(self) -> str:
        return "NPC added" if len(self.npcs) == 1 else "NPCs added"

    def text(self, words: Wording) -> str:
        several = len(self.npcs) > 1
        text = (
            f"{called(self.npcs)} {'are' if several else 'is'} {'hidden ' if self.npcs[0].hidden else ''}here"
        )
        if self.at is None:
            return f"{text}."
        return f"{text}, {'in ranks at' if several else 'at'} {self.at.text(words.unit, self.square)}."


class Revealed(Deed, frozen=True, tag="revealed"):
    heading, style, secret_once_undone = "Revealed", Style.PRELUDE, True
    one_does = "comes into sight"
    several_do = "come into sight"


class Hid(Deed, frozen=True, tag="hid"):
    heading = "NPC changed"
    one_does = "is hidden"
    several_do = "are hidden"


class Reequipped(Deed, frozen=True, tag="reequipped"):
    heading = "NPC changed"
    one_does = "has new gear"


def npcs_named(game: Game, ref: Ref) -> list[Fighter]:
    found = roster.several(game, ref, "NPC")
    if character := next((each for each in found if not each.who.npc), None):
        raise Refusal(f"{character.name} is not an NPC. The /character commands serve characters.")
    return found


class BodyGiven(Deed, frozen=True, tag="body_given"):
    heading = "NPC changed"

    body: str

    def predicate(self, words: Wording) -> str:
        return f"has the body “{self.body}”"


def _sheet_named(game: Game, text: str | None) -> tuple[str, PortableSheet]:
    """With the template's name. The GM's own comes before a ready-made one of the same name."""
    if not text:
        return "", PortableSheet()
    saved = saved_npcs(game)
    pools: tuple[Names[Any], ...] = (saved, game.book.templates)
    found = saved.get(text) or find(text, "template", *pools, advice="/help bestiary lists them.")
    return found.name, found.sheet if isinstance(found, SavedNpc) else sheet_for_npc(found)


def _size_stats(scale: float | None, hide: int | None) -> dict[str, int]:
    """A sheet keeps the scale in hundredths."""
    stats = {}
    if scale is not None:
        if not _SMALLEST <= scale <= _LARGEST:
            raise OverLimit(f"Scale must be from {_SMALLEST} to {_LARGEST}, not {scale:g}. A human's is 1.")
        stats["scale"] = round(scale * 100)
    if hide is not None:
        stats["hide"] = limits.within("Hide", hide, 0, limits.NUMBER)
    return stats


def _set_body(npc: Fighter, body: str) -> None:
    """Wounds, and attacks that are on their way, are tied to the parts of the body that they have."""
    if npc.health(numbers=True) or any(each.who == npc.id for each in npc.game.every(Question)):
        raise Refusal(
            f"{npc.name} is hurt or under attack, so their body cannot change. Answer what waits, and "
            "clear their wounds with /gm wound."
        )
    npc.change_sheet(body=body)
    npc.tell(BodyGiven(npc.who, body), numbers=True)


class AddNpc(Action, frozen=True, tag="add_npc"):
    kind, gm_only = "npc", "add NPCs"
    needs = {"scale": Bodies, "hide": Bodies}

    name: str | None = None
    """None takes the template's."""
    template: str | None = None
    stats: str | None = None
    gear: str | None = None
    count: int | None = None
    position: str | None = None
    hidden: bool = False
    body: str | None = None
    scale: float | None = None
    hide: int | None = None
    side: str | None = None
    tactics: TypedTactics | None = None

    def apply(self, game: Game) -> None:
        count = limits.within("The count", 1 if self.count is None else self.count, 1, limits.COMBATANTS)
        if not (self.name or self.template):
            raise Refusal("Give the NPC a name, a template, or both.")
        template, sheet = _sheet_named(game, self.template)
        kit = equipment.read_gear(game, self.gear or "")
        stats = equipment.typed_stats(game, self.stats or "") | _size_stats(self.scale, self.hide)
        body = equipment.body_named(game, self.body) if self.body else ""
        ground = game.battlefield.ground
        front = ground.read(self.position) if self.position else None
        group, names = self._names(game, self.name or template[0].upper() + template[1:], count)
        sheet = sheet.but(stats=sheet.stats | stats, body=body or sheet.body)
        side = stored_side(read_side(game, self.side), npc=True) if self.side else ""

        if not self.hidden:
            warn_if_players_would_see(game, self)

        added = []
        for name, at in zip(names, in_ranks(game, front or Point(), count), strict=True):
            combatant = Combatant(game.new_id(), name, scene=game.scene, group=group, hidden=self.hidden)
            npc = create(game, combatant.but(side=side), sheet, kit)
            added.append(npc)
            npc.join()
            if front:
                game.put(Position(game.scene, npc.id, at))
        added[0].tell(
            NpcsAdded(tuple(each.who for each in added), front, ground.by_squares(front) if front else "")
        )
        for npc in added if side else ():
            npc.tell(TookSide(npc.who))
        if self.tactics:
            set_tactics(added, self.tactics)
        tell_sheet(added[0])
        tell_name_line(added[0], self.stats)
        tell_unknown_gear(added[0])
        if body:
            added[0].tell(BodyGiven(added[0].who, body), numbers=True)

    def _names(self, game: Game, name: str, count: int) -> tuple[str, list[str]]:
        """More of a group that is here already carry on its numbers."""
        members = roster.groups(game).get(name)
        if not members and count == 1:
            return "", [free_name(game, name)]
        if members and members[-1].hidden and not self.hidden:
            raise Refusal(
                f"{members[-1].name} is hidden, and the gap in the numbers would give them away. "
                "Reveal them first, or give the newcomers another name."
            )
        group = members[0].group if members else free_name(game, name)
        numbers = (each.name.rpartition(" ")[2] for each in members or ())
        last = max((int(number) for number in numbers if number.isdecimal()), default=0)
        return group, [free_name(game, f"{group} {last + n + 1}") for n in range(count)]


class EditNpc(Action, frozen=True, tag="edit_npc"):
    kind, gm_only = "npc", "change NPCs"
    needs = {"scale": Bodies, "hide": Bodies}

    character: Ref
    stats: str | None = None
    shown: str | None = None
    """The stats that a form opened with."""
    gear: str | None = None
    hidden: bool | None = None
    defence: str | None = None
    body: str | None = None
    scale: float | None = None
    hide: int | None = None
    notes: str | None = None
    side: str | None = None
    tactics: TypedTactics | None = None
    player: User | None = None
    morale: TypedMorale | None = None

    def apply(self, game: Game) -> None:
        npcs = npcs_named(game, self.character)
        if self.hidden is not None:
            npcs = [_set_hidden(each, hidden=self.hidden) for each in npcs]
        if self.player:
            lend(npcs, self.player)
        for npc in npcs:
            need_in_sight_if_lent(roster.known(game, npc.id))
        if self.side:
            change_sides(npcs, self.side)
        if self.stats is not None:
            edit_stats(npcs, self.stats, self.shown)
        if self.body:
            body = equipment.body_named(game, self.body)
            for npc in npcs:
                _set_body(npc, body)
        if size := _size_stats(self.scale, self.hide):
            for npc in npcs:
                set_stats(npc, size)
        if self.gear is not None:
            kit = equipment.read_gear(game, "" if fold(self.gear) == "none" else self.gear)
            for npc in npcs:
                for item in npc.sheet.gear:
                    equipment.put_down(npc, item)
                equipment.outfit(npc, kit)
                npc.tell(Reequipped(npc.who), numbers=True)
            npcs[0].tell(GearGiven(npcs[0].sheet.gear), numbers=True)
        if self.defence:
            for npc in npcs:
                set_defence(npc, self.defence)
        if self.tactics:
            set_tactics(npcs, self.tactics)
        if self.morale:
            change_morale(npcs, self.morale)
        if self.notes is not None:
            set_notes(npcs, self.notes)
        if not game.events:
            raise NothingToDo(f"They are {'hidden' if self.hidden else 'in sight'} already.")


def _set_hidden(npc: Fighter, *, hidden: bool) -> Fighter:
    if npc.who.hidden != hidden:
        npc.game.put(npc.combatant.but(hidden=hidden))
        npc = roster.known(npc.game, npc.id)
        npc.tell(Hid(npc.who) if hidden else Revealed(npc.who))
    return npc


def reveal(npc: Fighter) -> Fighter:
    """Returns them as they now are."""
    return _set_hidden(npc, hidden=False)


class RevealNpc(Action, frozen=True, tag="reveal_npc"):
    kind, gm_only = "npc", "reveal NPCs"
    safe_options = ("character",)

    character: Ref

    def apply(self, game: Game) -> None:
        for npc in npcs_named(game, self.character):
            reveal(npc)
        if not game.events:
            raise NothingToDo("They are in sight already. /npc edit can hide them.")
