"""One combatant as they stand in one scene."""

from collections.abc import Collection

from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.ammunition import Pile, Place
from rules.model.catalogue import Item, Kind
from rules.model.game import Game
from rules.parsing.distance import Point
from rules.rows import Aim, Combatant, Condition, Evasion, Position, Presence, Sheet, Stock, Turn, Wound
from rules.rulesets.mastery.bodies import Body
from rules.shot import BUTT, Who

STRAW_BUTT = Combatant(id=BUTT, name="Straw Butt")
_BUTT_SHEET = Sheet(who=BUTT, defence="ignore")

# Conditions that the shared code sets or reads. The rest belong to a ruleset.
PRONE, UNAWARE, DAMAGED, DROPPED, JAMMED, STRAINED, SLUNG = (
    "prone", "unaware", "damaged", "dropped", "jammed", "strained", "shield slung",
)  # fmt: skip
UNFOCUSED = ("sprinting", "threatened", "distracted")


class Fighter:
    __slots__ = ("combatant", "game", "id", "name", "sheet", "who")

    def __init__(self, game: Game, combatant: Combatant) -> None:
        self.game = game
        self.combatant = combatant
        self.id = combatant.id
        self.name = combatant.name
        self.who = Who(combatant.id, combatant.name, bool(combatant.scene), combatant.hidden)
        self.sheet = game.get(Sheet, combatant.id) or _BUTT_SHEET

    @property
    def mine(self) -> bool:
        return self.combatant.player == self.game.person

    @property
    def body(self) -> Body:
        bodies = self.game.book.bodies
        return bodies.get(self.sheet.body) or next(iter(bodies.values()))

    @property
    def wounds(self) -> Collection[Wound]:
        return self.game.rows(Wound, self.id)

    @property
    def conditions(self) -> list[Condition]:
        rows = self.game.tables[Condition].get(self.id)
        return [each for each in rows.values() if each.scene in (0, self.game.scene)] if rows else []

    @property
    def position(self) -> Point | None:
        position = self.game.get(Position, self.game.scene, self.id)
        return position.at if position else None

    @property
    def aim(self) -> Aim | None:
        return self.game.get(Aim, self.game.scene, self.id)

    @property
    def evading(self) -> bool:
        """Going down hides the row and leaves it, so that a ruling can stand them up still evading."""
        game = self.game
        return bool(game.get(Evasion, game.scene, self.id)) and not game.ruleset.cannot_evade(self)

    @property
    def down(self) -> str:
        return self.game.ruleset.down(self)

    def has(self, name: str, item: str = "") -> bool:
        if self.id not in self.game.tables[Condition]:
            return False
        return any(each.name == name and each.item == item for each in self.conditions)

    def gear(self, kind: Kind) -> list[Item]:
        items = self.game.items
        return [item for name in self.sheet.gear if (item := items.get(name)) and item.kind is kind]

    def pile(self, item: str, place: Place = Place.SERVICEABLE, weapon: str = "") -> Pile:
        return Pile(self.id, item, place, weapon)

    def counts(self, item: str) -> bool:
        entry = self.game.items.get(item)
        return self.sheet.counted and (entry is None or self.game.ruleset.counts(self.game, entry))

    def store(self, item: str) -> Pile:
        """Where they draw an item from: their quiver, or the bottomless supply if it is not counted."""
        return self.pile(item, Place.SERVICEABLE if self.counts(item) else Place.SUPPLY)

    def stocks(self, place: Place) -> list[Stock]:
        return [stock for stock in self.game.rows(Stock, self.id) if stock.pile.place is place]

    def loaded(self, weapon: str) -> list[Stock]:
        return [stock for stock in self.game.rows(Stock, self.id) if stock.pile.weapon == weapon]

    def need_able(self) -> None:
        if down := self.down:
            raise Refusal(
                f"{self.name} is {down} and cannot act. A GM can change that with /gm condition or /gm wound."
            )

    def change_sheet(self, **changes: object) -> None:
        self.sheet = self.sheet.but(**changes)
        self.game.put(self.sheet)

    def gain(
        self, name: str, item: str = "", *, cause: str = "", lasting: bool = False, imposed: bool = False
    ) -> None:
        game = self.game
        scene = 0 if lasting else game.scene
        game.put(
            Condition(
                who=self.id,
                id=game.new_id(),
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
        self.game.drop(*found)

    def forget_lapsed_evasion(self) -> None:
        if not self.evading:
            self.stop_evading()

    def stop_evading(self) -> None:
        self.game.write(Evasion, self.game.scene, self.id, None)

    def join(self) -> Presence:
        """Bring them into the encounter, if they are not in it."""
        game = self.game
        presence = game.get(Presence, game.scene, self.id)
        if presence is None:
            presence = Presence(scene=game.scene, who=self.id)
            if self.id != BUTT:
                if len(game.rows(Presence, game.scene)) >= limits.COMBATANTS:
                    raise Refusal(
                        f"An encounter holds {limits.COMBATANTS} combatants at most. "
                        "A GM can make room with /npc remove or /gm end."
                    )
                game.put(presence)
        return presence

    def spend_turn(self, deed: str) -> str:
        """Note a turn's work. Returns what the table may want to question about it."""
        game = self.game
        last = self.join()
        turn = game.get(Turn, 0, game.scene)
        now = turn.round if turn else 0
        game.put(last.but(did=deed, round=now))
        # Spending AP on aim and attacking in the same turn is allowed in so many words.
        if now and last.round == now and last.did != "steady":
            return f"second action in round {now}"
        return "straight after their own shot" if (last.did, deed, now) == ("shoot", "evade", 0) else ""
