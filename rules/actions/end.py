"""Ending an encounter."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from rules import roster
from rules.action import Action
from rules.actions.npcs import dismiss
from rules.draft import Draft
from rules.piles import Place
from rules.reading.names import choose
from rules.reading.text import listed, read_list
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

    def reads(self, draft: Draft) -> Iterable[int]:
        return entries_waiting(draft)

    def heavy(self, draft: Draft) -> bool:
        return len(draft.rows(Presence, draft.scene)) > 20

    def apply(self, draft: Draft) -> None:
        self.close(draft)
        self.remind(draft)

    def close(self, draft: Draft) -> None:
        ruleset, scene, encounter = draft.ruleset, draft.scene, draft.encounter_of(draft.scene)
        hazards = tuple(
            dict.fromkeys(choose(each, "hazard", ruleset.hazards) for each in read_list(self.hazards or ""))
        )
        fled = roster.several(draft, self.fled) if self.fled else []
        facts = (
            [f"{self.ground} ground"] * bool(ruleset.grounds)
            + [*hazards]
            + ["settled in bulk"] * (self.method == "bulk")
        )
        held = "The field is held" + f": {listed(facts)}" * bool(facts)
        draft.say(f"{held}." if self.field == "held" else "The field is lost, and every shaft on it.")
        if fled:
            roster.each_of(draft, fled, lambda _: "has fled.")
        settle(draft)

        search = Search(
            encounter=encounter,
            held=self.field == "held",
            ground=self.ground,
            hazards=hazards,
            fled=tuple(each.id for each in fled),
            bulk=self.method == "bulk",
        )
        for owner in {each.pile.owner for each in draft.every(Stock) if each.pile.encounter == encounter}:
            draft.put(search.but(who=owner))
        for fighter in roster.present(draft):
            ruleset.encounter_ends(fighter)
        draft.drop(*[each for each in draft.every(Condition) if each.scene == scene])
        draft.drop(*[each for each in draft.every(Sighting) if each.at[0] == scene])
        npcs = [each.id for each in draft.rows(Combatant, scene)]
        staying = set(npcs) - set(search.fled) if self.keep else set()
        places = [draft.get(Position, scene, who) for who in staying]
        dismiss(draft, [who for who in npcs if who not in staying])
        draft.drop(draft.get(Turn, 0, scene), *(row for kind in PASSING for row in draft.rows(kind, scene)))
        for row in (*(Presence(scene=scene, who=who) for who in staying), *filter(None, places)):
            draft.put(row)
        draft.put(Encounter(scene=scene, id=draft.new_id()))

    @classmethod
    def remind(cls, draft: Draft) -> None:
        encounter = draft.base.encounter_of(draft.scene)
        owners = {
            each.pile.owner
            for each in draft.every(Stock)
            if (each.pile.place, each.pile.encounter) == (Place.FIELD, encounter)
        }
        if names := sorted(found.name for who in owners if (found := draft.get(Combatant, 0, who))):
            draft.say(f"{cls.TO_RECOVER}{listed(names)}.")
