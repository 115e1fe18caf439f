"""The GM's NPCs."""

from collections.abc import Collection, Iterable

from rules import outfit
from rules.actions.action import Action
from rules.actions.characters import edit_stats, free_name, put_down, set_defence
from rules.actions.stance import in_ranks
from rules.combat import roster
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.ammunition import Pile, Place
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.distance import read_point, spot
from rules.parsing.stats import stats_line
from rules.parsing.text import listed, read_name
from rules.rows import PASSING, PERSONAL, Combatant, Defence, Position, Sighting, Stock
from rules.waiting import entries_waiting, settle


def npcs_named(game: Game, text: str) -> list[Fighter]:
    found = roster.named_or_group(game, text, "NPC")
    if not found[0].who.npc:
        raise Refusal(f"{found[0].name} is not an NPC. The /character commands serve characters.")
    return found


def dismiss(game: Game, npcs: Collection[int]) -> None:
    """Remove NPCs and everything about them."""
    gone = set(npcs)
    for who in npcs:
        for stock in game.rows(Stock, who):
            game.move(stock.pile, Pile(who, stock.pile.item, Place.SUPPLY), stock.count)
        game.drop(
            game.get(Combatant, game.scene, who),
            *(row for kind in PERSONAL for row in game.rows(kind, who)),
        )
    game.drop(
        *(row for kind in PASSING for row in game.rows(kind, game.scene) if getattr(row, "who", 0) in gone)
    )
    game.drop(*[each for each in game.every(Sighting) if each.at[1] in gone])


class AddNpc(Action):
    kind, title, gm_only = "npc", "NPC added", "add NPCs"

    name: str
    template: str | None = None
    stats: str | None = None
    gear: str | None = None
    count: int = 1
    position: str | None = None
    hidden: bool = False

    def heavy(self, game: Game) -> bool:
        return self.count > 20

    def apply(self, game: Game) -> None:
        game.discreet = True
        unit, count = game.ruleset.unit, limits.within("The count", self.count, 1, limits.COMBATANTS)
        template = outfit.template_named(game, self.template)
        stats, kit = (
            outfit.typed_stats(game, self.stats or ""),
            outfit.read_gear(game, self.gear or ""),
        )
        front = read_point(self.position, unit) if self.position else None
        group, names = self._names(game, count)
        fighters = []
        for name, at in zip(names, in_ranks(game, front or (0, 0), count), strict=True):
            combatant = Combatant(
                id=game.new_id(), name=name, scene=game.scene, group=group, hidden=self.hidden
            )
            fighters.append(fighter := outfit.muster(game, combatant, template, stats, kit))
            fighter.join()
            if front:
                game.put(Position(scene=game.scene, who=fighter.id, at=at))
        first, everyone = fighters[0], [each.who for each in fighters]
        who = (
            f"{names[0]} is" if count == 1 else f"{names[0]} {'and' if count == 2 else 'to'} {names[-1]} are"
        )
        game.title = "NPCs added" * (count > 1)
        where = f", {'in ranks ' * (count > 1)}at {spot(front, unit)}" if front else ""
        game.say(f"{who} {'hidden ' * self.hidden}here{where}.", *everyone)
        game.say(f"Stats: {stats_line(first.sheet.stats) or 'the defaults'}.", first.who, numbers=True)
        game.say(f"Gear: {listed(first.sheet.gear, most=limits.GEAR) or 'none'}.", first.who, numbers=True)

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
        return group, [free_name(game, read_name(f"{group} {last + n + 1}")) for n in range(count)]


class EditNpc(Action):
    kind, title, gm_only = "npc", "NPC changed", "change NPCs"

    character: str
    stats: str | None = None
    replace: bool = False
    gear: str | None = None
    hidden: bool | None = None
    defence: Defence | None = None

    def apply(self, game: Game) -> None:
        game.discreet = True
        kit = (
            None
            if self.gear is None
            else outfit.read_gear(game, "" if self.gear.lower() == "none" else self.gear)
        )
        for fighter in npcs_named(game, self.character):
            if self.hidden is not None:
                game.put(fighter.combatant.but(hidden=self.hidden))
                fighter = roster.known(game, fighter.id)
                game.say(f"{fighter.name} is {'hidden' if self.hidden else 'in sight'}.", fighter.who)
            if self.stats is not None:
                edit_stats(fighter, self.stats, replace=self.replace)
            if kit is not None:
                for item in fighter.sheet.gear:
                    put_down(fighter, item)
                outfit.outfit(fighter, kit)
                gear = listed(fighter.sheet.gear, most=limits.GEAR) or "nothing"
                game.say(f"{fighter.name} now has {gear}.", fighter.who, numbers=True)
            if self.defence:
                set_defence(fighter, self.defence)


class RevealNpc(Action):
    kind, title, gm_only = "npc", "Revealed", "reveal NPCs"

    character: str

    def apply(self, game: Game) -> None:
        hidden = [each for each in npcs_named(game, self.character) if each.who.hidden]
        if not hidden:
            raise Refusal("They are in sight already. /npc edit can hide them.")
        for each in hidden:
            game.put(each.combatant.but(hidden=False))
        roster.each_of(game, [roster.known(game, each.id) for each in hidden], lambda _: "comes into sight.")


class RemoveNpc(Action):
    kind, title, gm_only = "npc", "NPC removed", "remove NPCs"

    character: str

    def reads(self, game: Game) -> Iterable[int]:
        return entries_waiting(game)

    def apply(self, game: Game) -> None:
        fighters = npcs_named(game, self.character)
        roster.each_of(game, fighters, lambda _: "leaves the encounter.")
        game.title = "NPCs removed" * (len(fighters) > 1)
        leaving = [each.id for each in fighters]
        settle(game, about=leaving)
        dismiss(game, leaving)
