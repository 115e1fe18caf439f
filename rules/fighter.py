"""One combatant as they stand in one scene."""

from collections.abc import Collection

from rules import limits
from rules.body import Body
from rules.book import Item, Kind
from rules.draft import Draft
from rules.piles import Pile, Place
from rules.reading.distance import Point
from rules.refusal import Refusal
from rules.rows import Aim, Combatant, Condition, Evasion, Position, Presence, Sheet, Stock, Turn, Wound
from rules.shot import BUTT, Who

STRAW_BUTT = Combatant(id=BUTT, name="Straw Butt")
_BUTT_SHEET = Sheet(who=BUTT, defence="ignore")

# Conditions that the shared code sets or reads. The rest belong to a ruleset.
PRONE, UNAWARE, DAMAGED, DROPPED, JAMMED, STRAINED, SLUNG = (
    "prone", "unaware", "damaged", "dropped", "jammed", "strained", "shield slung",
)  # fmt: skip
UNFOCUSED = ("sprinting", "threatened", "distracted")


class Fighter:
    __slots__ = ("combatant", "draft", "id", "name", "sheet", "who")

    def __init__(self, draft: Draft, combatant: Combatant) -> None:
        self.draft = draft
        self.combatant = combatant
        self.id = combatant.id
        self.name = combatant.name
        self.who = Who(combatant.id, combatant.name, bool(combatant.scene), combatant.hidden)
        self.sheet = draft.get(Sheet, combatant.id) or _BUTT_SHEET

    @property
    def mine(self) -> bool:
        return self.combatant.player == self.draft.person

    @property
    def body(self) -> Body:
        bodies = self.draft.book.bodies
        return bodies.get(self.sheet.body) or next(iter(bodies.values()))

    @property
    def wounds(self) -> Collection[Wound]:
        return self.draft.rows(Wound, self.id)

    @property
    def conditions(self) -> list[Condition]:
        rows = self.draft.tables[Condition].get(self.id)
        return [each for each in rows.values() if each.scene in (0, self.draft.scene)] if rows else []

    @property
    def position(self) -> Point | None:
        position = self.draft.get(Position, self.draft.scene, self.id)
        return position.at if position else None

    @property
    def aim(self) -> Aim | None:
        return self.draft.get(Aim, self.draft.scene, self.id)

    @property
    def evading(self) -> bool:
        """Going down hides the row and leaves it, so that a ruling can stand them up still evading."""
        draft = self.draft
        return bool(draft.get(Evasion, draft.scene, self.id)) and not draft.ruleset.cannot_evade(self)

    @property
    def down(self) -> str:
        return self.draft.ruleset.down(self)

    def has(self, name: str, item: str = "") -> bool:
        if self.id not in self.draft.tables[Condition]:
            return False
        return any(each.name == name and each.item == item for each in self.conditions)

    def gear(self, kind: Kind) -> list[Item]:
        items = self.draft.items
        return [item for name in self.sheet.gear if (item := items.get(name)) and item.kind is kind]

    def pile(self, item: str, place: Place = Place.SERVICEABLE, weapon: str = "") -> Pile:
        return Pile(self.id, item, place, weapon)

    def counts(self, item: str) -> bool:
        entry = self.draft.items.get(item)
        return self.sheet.counted and (entry is None or self.draft.ruleset.counts(self.draft, entry))

    def store(self, item: str) -> Pile:
        """Where they draw an item from: their quiver, or the bottomless supply if it is not counted."""
        return self.pile(item, Place.SERVICEABLE if self.counts(item) else Place.SUPPLY)

    def stocks(self, place: Place) -> list[Stock]:
        return [stock for stock in self.draft.rows(Stock, self.id) if stock.pile.place is place]

    def loaded(self, weapon: str) -> list[Stock]:
        return [stock for stock in self.draft.rows(Stock, self.id) if stock.pile.weapon == weapon]

    def need_able(self) -> None:
        if down := self.down:
            raise Refusal(
                f"{self.name} is {down} and cannot act. A GM can change that with /gm condition or /gm wound."
            )

    def change_sheet(self, **changes: object) -> None:
        self.sheet = self.sheet.but(**changes)
        self.draft.put(self.sheet)

    def gain(
        self, name: str, item: str = "", *, cause: str = "", lasting: bool = False, imposed: bool = False
    ) -> None:
        draft = self.draft
        scene = 0 if lasting else draft.scene
        draft.put(
            Condition(
                who=self.id,
                id=draft.new_id(),
                name=name,
                item=item,
                cause=cause,
                scene=scene,
                imposed=imposed,
            )
        )

    def lose(self, *names: str, item: str = "") -> None:
        """Lift conditions; whoever was off their feet is no longer evading when they get up."""
        found = [each for each in self.conditions if each.name in names and each.item == item]
        if found:
            self.forget_lapsed_evasion()
        self.draft.drop(*found)

    def forget_lapsed_evasion(self) -> None:
        if not self.evading:
            self.stop_evading()

    def stop_evading(self) -> None:
        self.draft.write(Evasion, self.draft.scene, self.id, None)

    def join(self) -> Presence:
        """Bring them into the encounter, if they are not in it."""
        draft = self.draft
        presence = draft.get(Presence, draft.scene, self.id)
        if presence is None:
            presence = Presence(scene=draft.scene, who=self.id)
            if self.id != BUTT:
                if len(draft.rows(Presence, draft.scene)) >= limits.COMBATANTS:
                    raise Refusal(
                        f"An encounter holds {limits.COMBATANTS} combatants at most. "
                        "A GM can make room with /npc remove or /gm end."
                    )
                draft.put(presence)
        return presence

    def spend_turn(self, deed: str) -> str:
        """Note a turn's work. Returns what the table may want to question about it."""
        draft = self.draft
        last = self.join()
        turn = draft.get(Turn, 0, draft.scene)
        now = turn.round if turn else 0
        draft.put(last.but(did=deed, round=now))
        # Spending AP on aim and attacking in the same turn is allowed in so many words.
        if now and last.round == now and last.did != "steady":
            return f"second action in round {now}"
        return "straight after their own shot" if (last.did, deed, now) == ("shoot", "evade", 0) else ""
