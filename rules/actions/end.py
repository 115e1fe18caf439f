"""Ending an encounter."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from rules.actions.action import Action
from rules.actions.npcs import dismiss
from rules.combat import roster
from rules.model.ammunition import Place
from rules.model.game import Game
from rules.parsing.names import choose
from rules.parsing.text import listed, read_list
from rules.rows import (
    PASSING,
    Combatant,
    Condition,
    Encounter,
    Ground,
    Position,
    Presence,
    Search,
    Sighting,
    Stock,
    Turn,
)
from rules.waiting import entries_waiting, settle


class End(Action):
    kind, title, gm_only = "end", "The encounter ends", "end an encounter"
    TO_RECOVER: ClassVar[str] = "Shafts to /recover: "

    field: Literal["held", "lost"] = "held"
    ground: Ground = "soft"
    hazards: str | None = None
    fled: str | None = None
    method: Literal["each", "bulk"] = "each"
    keep: bool = False

    def reads(self, game: Game) -> Iterable[int]:
        return entries_waiting(game)

    def heavy(self, game: Game) -> bool:
        return len(game.rows(Presence, game.scene)) > 20

    def apply(self, game: Game) -> None:
        self.close(game)
        self.remind(game)

    def close(self, game: Game) -> None:
        ruleset, scene, encounter = game.ruleset, game.scene, game.encounter_of(game.scene)
        hazards = tuple(
            dict.fromkeys(choose(each, "hazard", ruleset.hazards) for each in read_list(self.hazards or ""))
        )
        fled = roster.several(game, self.fled) if self.fled else []
        facts = (
            [f"{self.ground} ground"] * bool(ruleset.grounds)
            + [*hazards]
            + ["settled in bulk"] * (self.method == "bulk")
        )
        held = "The field is held" + f": {listed(facts)}" * bool(facts)
        game.say(f"{held}." if self.field == "held" else "The field is lost, and every shaft on it.")
        if fled:
            roster.each_of(game, fled, lambda _: "has fled.")
        settle(game)

        search = Search(
            encounter=encounter,
            held=self.field == "held",
            ground=self.ground,
            hazards=hazards,
            fled=tuple(each.id for each in fled),
            bulk=self.method == "bulk",
        )
        for owner in {each.pile.owner for each in game.every(Stock) if each.pile.encounter == encounter}:
            game.put(search.but(who=owner))
        for fighter in roster.present(game):
            ruleset.encounter_ends(fighter)
        game.drop(*[each for each in game.every(Condition) if each.scene == scene])
        game.drop(*[each for each in game.every(Sighting) if each.at[0] == scene])
        npcs = [each.id for each in game.rows(Combatant, scene)]
        staying = set(npcs) - set(search.fled) if self.keep else set()
        places = [game.get(Position, scene, who) for who in staying]
        dismiss(game, [who for who in npcs if who not in staying])
        game.drop(game.get(Turn, 0, scene), *(row for kind in PASSING for row in game.rows(kind, scene)))
        for row in (*(Presence(scene=scene, who=who) for who in staying), *filter(None, places)):
            game.put(row)
        game.put(Encounter(scene=scene, id=game.new_id()))

    @classmethod
    def remind(cls, game: Game) -> None:
        encounter = game.base.encounter_of(game.scene)
        owners = {
            each.pile.owner
            for each in game.every(Stock)
            if (each.pile.place, each.pile.encounter) == (Place.FIELD, encounter)
        }
        if names := sorted(found.name for who in owners if (found := game.get(Combatant, 0, who))):
            game.say(f"{cls.TO_RECOVER}{listed(names)}.")
