"""A campaign as one user meets it in one channel, and the next state that they are making of it."""

from collections.abc import Callable, Container, Hashable, Mapping
from copy import copy
from random import Random
from typing import NamedTuple, Self, TypeVar, TypeVarTuple

from rules.engine import limits
from rules.engine.dice import Dice
from rules.engine.effort import Effort
from rules.engine.errors import NoAmmunition, NoEntry, NotAllowed
from rules.engine.rows import Row
from rules.engine.transaction import Transaction
from rules.model.ammunition import Pile, Place, Stock
from rules.model.attack import Attack
from rules.model.battlefield import Battlefield, battlefield_of
from rules.model.campaign import Campaign, Charter, Person, Scene
from rules.model.catalogue import Item, Kind
from rules.model.combatant import Combatant, Once, Pressed, Sheet
from rules.model.draft import Draft
from rules.model.encounter import Position, Presence, Sighting, Turn
from rules.model.ground import ground_of
from rules.model.log import Entry
from rules.model.maps import BattleMap, Door, Walls
from rules.parsing.names import Names
from rules.parsing.text import tidy

T = TypeVar("T")
Inputs = TypeVarTuple("Inputs")

_TRIAL_DICE = Random(0)
LINE_UP, BATTLEFIELDS = -1, -2
"""Where answers about a whole scene are kept, beside those about each combatant."""


class Actor(NamedTuple):
    user: int
    name: str
    channel: int
    roles: Container[int] = ()
    admin: bool = False
    is_the_bot: bool = False


def the_bot(channel: int) -> Actor:
    """For an action that nobody asked for. It has a GM's rights, and its entries are by person 0."""
    return Actor(0, "", channel, is_the_bot=True)


class Game(Transaction, Campaign):
    """It keeps the catalogue and the settings that it began with."""

    def __init__(
        self, campaign: Campaign, actor: Actor, rng: Random, now: int = 0, effort: Effort | None = None
    ) -> None:
        Transaction.__init__(self, campaign, effort)
        self.base = campaign
        self.book, self.last_entry = campaign.book, campaign.last_entry
        self.catalogue, self.items = campaign.catalogue, campaign.items
        self.choices, self.settings = campaign.choices, campaign.settings
        self.actor = actor
        self.now = now
        self.dice = Dice(rng)
        self.past: Mapping[int, Entry] = {}
        """The earlier entries that the action asked for."""
        self.entry = campaign.last_entry + 1
        self.draft = Draft(self.entry)

        self.person = 0 if actor.is_the_bot else self.enrol(actor.user, actor.name)
        charter = self.get(Charter)
        is_gm = bool(charter and (self.person in charter.gms or charter.role in actor.roles))
        self.gm = is_gm or actor.is_the_bot
        self.scene = self._enter(actor.channel, as_gm=self.gm or charter is None)

    def in_scene(self, scene: int) -> Self:
        """The same game, seen from another channel. What is done through either is done in both."""
        if scene == self.scene:
            return self
        there = copy(self)
        there.scene = scene
        return there

    def trial(self) -> Self:
        """A copy as things now stand, to try an action on and throw away. It has dice of its own."""
        trial = copy(self)
        Transaction.__init__(trial, self, self.effort)
        trial.dice, trial.draft = Dice(_TRIAL_DICE), Draft(self.entry, ids_made=self.draft.ids_made)
        return trial

    def as_it_was(self) -> Self:
        """A trial copy as things stood before this action."""
        trial = self.trial()
        Transaction.__init__(trial, self.base, self.effort)
        return trial

    def as_gm(self) -> Self:
        """A trial copy in which anyone may be acted for, to find what is open to them."""
        trial = self.trial()
        trial.gm = True
        return trial

    @property
    def typed_in(self) -> int:
        """The scene of the user's own channel. An answer or a ruling may be about another."""
        return self.scene_of(self.actor.channel)

    @property
    def battlefield(self) -> Battlefield:
        try:
            found: Battlefield = self.kept[BATTLEFIELDS][self.scene]
        except KeyError:
            found = self.kept.setdefault(BATTLEFIELDS, {})[self.scene] = battlefield_of(self, self.scene)
        return found

    def line_up(self, work_out: Callable[[Self, *Inputs], T], *inputs: *Inputs) -> T:
        """An answer that is kept until someone comes or goes, or their name, side or sheet changes.

        It outlasts the action, so it must hold no `Fighter`, and nobody may change it.
        """
        answers, key = self.kept.setdefault(LINE_UP, {}), (work_out, self.scene, inputs)
        found: T | None = answers.get(key)
        if found is None:
            found = answers[key] = work_out(self, *inputs)
        return found

    def _forget(self, kind: type[Row], group: int, key: Hashable, *, comes_or_goes: bool) -> None:
        item = self.items.get(key.item) if isinstance(key, Pile) else None
        if kind in (Sighting, Pressed) or (item and item.kind is Kind.AMMUNITION):
            # Every shot writes these, and nothing that is `kept` may follow from them.
            return
        super()._forget(kind, group, key, comes_or_goes=comes_or_goes)
        if kind in (Combatant, Sheet) or (comes_or_goes and kind in (Presence, Position)):
            self.kept.pop(LINE_UP, None)
            self.kept.pop(BATTLEFIELDS, None)
        elif kind in (Position, BattleMap, Walls, Door):
            self.kept.pop(BATTLEFIELDS, None)

    def next_state(self) -> Campaign:
        """The campaign with what has been done, which must be all that is done in this game."""
        campaign = Campaign(self.book, self.tables, self.entry)
        if campaign.catalogue is self.catalogue and campaign.settings is self.settings:
            campaign.kept = self.kept.copy()
        return campaign

    def _enter(self, channel: int, *, as_gm: bool) -> int:
        scene = self.get(Scene, 0, self.scene_of(channel))
        if scene is None:
            scene = Scene(self.new_id(), channel, gms_only=as_gm)
            self.put(scene)
        elif scene.gms_only and not (as_gm or scene.private):
            is_first = all(each.gms_only for each in self.rows(Scene))
            self.put(scene.but(gms_only=False, opened_at=0 if is_first else self.entry))
        return scene.id

    def count_the_ground(self) -> None:
        """Each wall, as work. Finding a way writes no rows, so it would not be counted."""
        self.effort.spend(len(ground_of(self, self.scene).walls))

    def new_id(self) -> int:
        return self.draft.new_id()

    def enrol(self, user: int, name: str) -> int:
        person = self.person_of(user)
        if person is None or person.name != name:
            person = Person(person.id if person else self.new_id(), user, tidy(name)[: limits.NAME])
            self.put(person)
        return person.id

    def need_gm(self, deed: str) -> None:
        if not self.gm:
            raise NotAllowed(f"Only this campaign's GM can {deed}.")

    @property
    def turn(self) -> Turn:
        return self.get(Turn, self.scene) or Turn(self.scene)

    @property
    def known_items(self) -> Names[Item]:
        """The catalogue as this user may know it: a secret entry only once a character of theirs has it."""
        if self.gm or not self.catalogue.secrets:
            return self.catalogue.names
        held: set[str] = set()
        for each in self.rows(Combatant):
            if each.player == self.person and (sheet := self.get(Sheet, each.id)):
                held.update(sheet.gear, [stock.pile.item for stock in self.rows(Stock, each.id)])
        return self.catalogue.names_without(self.catalogue.secrets - held)

    def is_spent(self, button: Once) -> bool:
        last = self.get(Pressed, *button.pressed_at(0).address())
        return last is not None and last.entry > button.drawn

    def move(self, source: Pile, to: Pile, number: int = 1) -> None:
        """The one way that ammunition changes hands or state."""
        if not number or source == to:
            return
        if source.place is not Place.SUPPLY:
            left = self.count(source) - number
            if left < 0:
                raise NoAmmunition(f"There are not {number:,} {source.item} to move.")
            self.write(Stock, source.owner, source, Stock(source, left) if left else None)
        if to.place is not Place.SUPPLY:
            self.write(Stock, to.owner, to, Stock(to, self.count(to) + number))
        self.draft.moved[source, to] = self.draft.moved.get((source, to), 0) + number

    def recall(self, entry: int) -> Entry:
        found = self.draft.rewritten.get(entry) or self.past.get(entry)
        if found is None:
            raise NoEntry(entry)
        return found

    def attacks_of(self, entry: int) -> list[Attack] | tuple[Attack, ...]:
        return self.draft.attacks if entry == self.entry else self.recall(entry).attacks

    def record(self, attack: Attack) -> None:
        """Add an attack to its entry, or bring it up to date there."""
        self.draft.involves.update((attack.attacker.id, attack.declared.target.id, attack.victim.id))
        if attack.entry == self.entry:
            if attack.number < len(self.draft.attacks):
                self.draft.attacks[attack.number] = attack
            else:
                self.draft.attacks.append(attack)
            return
        entry = self.recall(attack.entry)
        before, after = entry.attacks[: attack.number], entry.attacks[attack.number + 1 :]
        is_new = attack.number == len(entry.attacks)
        self.draft.amended.setdefault(attack.id, attack if is_new else entry.attacks[attack.number])
        self.draft.rewritten[entry.id] = entry.but(attacks=(*before, attack, *after))
