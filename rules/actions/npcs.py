"""The GM's NPCs."""

from collections.abc import Iterable

from rules.actions.action import Action
from rules.actions.characters import GearGiven, free_name, tell_sheet
from rules.actions.move import in_ranks
from rules.actions.sheets import edit_stats, set_defence
from rules.combat import equipment, field, roster
from rules.combat.questions import attack_asking, entries_waiting, settle
from rules.combat.wording import called
from rules.engine import limits
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import Event, Wording
from rules.model.combatant import Combatant, Deed, Ref, Who
from rules.model.encounter import Departed, Point, Position
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.distance import read_point
from rules.parsing.names import fold


class NpcsAdded(Event, frozen=True, tag="npcs_added"):
    secret_once_undone = True

    npcs: tuple[Who, ...]
    at: Point | None = None

    def title(self) -> str:
        return "NPC added" if len(self.npcs) == 1 else "NPCs added"

    def text(self, words: Wording) -> str:
        several = len(self.npcs) > 1
        text = (
            f"{called(self.npcs)} {'are' if several else 'is'} {'hidden ' if self.npcs[0].hidden else ''}here"
        )
        if self.at is None:
            return f"{text}."
        return f"{text}, {'in ranks at' if several else 'at'} {self.at.text(words.unit)}."


class Revealed(Deed, frozen=True, tag="revealed"):
    heading, secret_once_undone = "Revealed", True

    def predicate(self, words: Wording) -> str:
        return "comes into sight"


class Hid(Deed, frozen=True, tag="hid"):
    heading = "NPC changed"

    def predicate(self, words: Wording) -> str:
        return "is hidden"


class Reequipped(Deed, frozen=True, tag="reequipped"):
    heading = "NPC changed"

    def predicate(self, words: Wording) -> str:
        return "has new gear"


class Removed(Deed, frozen=True, tag="removed"):
    heading = "Removed"

    def predicate(self, words: Wording) -> str:
        return "leaves the encounter"


def npcs_named(game: Game, ref: Ref) -> list[Fighter]:
    found = roster.several(game, ref, "NPC")
    if character := next((each for each in found if not each.who.npc), None):
        raise Refusal(f"{character.name} is not an NPC. The /character commands serve characters.")
    return found


class AddNpc(Action, frozen=True, tag="add_npc"):
    kind, gm_only = "npc", "add NPCs"

    name: str
    template: str | None = None
    stats: str | None = None
    gear: str | None = None
    count: int | None = None
    position: str | None = None
    hidden: bool = False

    def heavy(self, game: Game) -> bool:
        return (self.count or 1) > 20

    def apply(self, game: Game) -> None:
        game.discreet = True
        count = limits.within("The count", 1 if self.count is None else self.count, 1, limits.COMBATANTS)
        template = equipment.template_named(game, self.template)
        stats, kit = equipment.typed_stats(game, self.stats or ""), equipment.read_gear(game, self.gear or "")
        front = Point(*read_point(self.position, game.book.unit)) if self.position else None
        group, names = self._names(game, count)

        added = []
        for name, at in zip(names, in_ranks(game, front or Point(), count), strict=True):
            combatant = Combatant(game.new_id(), name, scene=game.scene, group=group, hidden=self.hidden)
            added.append(npc := equipment.create(game, combatant, template, stats, kit))
            npc.join()
            if front:
                game.put(Position(game.scene, npc.id, at))
        added[0].tell(NpcsAdded(tuple(each.who for each in added), front))
        tell_sheet(added[0])

    def _names(self, game: Game, count: int) -> tuple[str, list[str]]:
        """More of a group that is here already carry on its numbers."""
        members = roster.groups(game).get(self.name)
        if not members and count == 1:
            return "", [free_name(game, self.name)]
        if members and members[-1].hidden and not self.hidden:
            raise Refusal(
                f"{members[-1].name} is hidden, and the gap in the numbers would give them away. "
                "Reveal them first, or give the newcomers another name."
            )
        group = members[0].group if members else free_name(game, self.name)
        numbers = (each.name.rpartition(" ")[2] for each in members or ())
        last = max((int(number) for number in numbers if number.isdecimal()), default=0)
        return group, [free_name(game, f"{group} {last + n + 1}") for n in range(count)]


class EditNpc(Action, frozen=True, tag="edit_npc"):
    kind, gm_only = "npc", "change NPCs"

    character: Ref
    stats: str | None = None
    shown: str | None = None
    """The stats that a form opened with."""
    gear: str | None = None
    hidden: bool | None = None
    defence: str | None = None

    def heavy(self, game: Game) -> bool:
        return len(npcs_named(game, self.character)) > 20

    def apply(self, game: Game) -> None:
        game.discreet = True
        npcs = npcs_named(game, self.character)
        if self.hidden is not None:
            npcs = [_set_hidden(each, hidden=self.hidden) for each in npcs]
        if self.stats is not None:
            edit_stats(npcs, self.stats, self.shown)
        if self.gear is not None:
            kit = equipment.read_gear(game, "" if fold(self.gear) == "none" else self.gear)
            for npc in npcs:
                for item in npc.sheet.gear:
                    equipment.put_down(npc, item)
                equipment.outfit(npc, kit)
                npc.tell(Reequipped(npc.who), numbers=True)
            npcs[0].tell(GearGiven(npcs[0].sheet.gear), numbers=True)
        for npc in npcs if self.defence else ():
            set_defence(npc, str(self.defence))
        if not game.events:
            raise NothingToDo(f"They are {'hidden' if self.hidden else 'in sight'} already.")


def _set_hidden(npc: Fighter, *, hidden: bool) -> Fighter:
    if npc.who.hidden != hidden:
        npc.game.put(npc.combatant.but(hidden=hidden))
        npc = roster.known(npc.game, npc.id)
        npc.tell(Hid(npc.who) if hidden else Revealed(npc.who))
    return npc


class RevealNpc(Action, frozen=True, tag="reveal_npc"):
    kind, gm_only = "npc", "reveal NPCs"

    character: Ref

    def apply(self, game: Game) -> None:
        for npc in npcs_named(game, self.character):
            _set_hidden(npc, hidden=False)
        if not game.events:
            raise NothingToDo("They are in sight already. /npc edit can hide them.")


class RemoveNpc(Action, frozen=True, tag="remove_npc"):
    kind, gm_only = "npc", "remove NPCs"

    character: Ref

    def reads(self, game: Game) -> Iterable[int]:
        return entries_waiting(game)

    def heavy(self, game: Game) -> bool:
        return len(npcs_named(game, self.character)) > 20

    def apply(self, game: Game) -> None:
        npcs = npcs_named(game, self.character)
        leaving = {each.id for each in npcs}
        for npc in npcs:
            npc.tell(Removed(npc.who))
        # What they have loosed at someone who stays is still that someone's to answer.
        settle(game, lambda question: bool(leaving & {question.who, attack_asking(game, question).victim.id}))
        for npc in npcs:
            field.leave_spoils(npc)
            game.put(Departed(game.scene, npc.id, npc.name, npc.who.group, npc.who.hidden, fled=not npc.down))
        field.dismiss(game, [each.id for each in npcs])
