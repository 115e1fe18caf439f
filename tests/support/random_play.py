"""Seeded random play: every kind of action, by a GM and two players, in two channels."""

import asyncio
from random import Random

from data.files.campaign import campaign_json
from rules import arms
from rules.actions.answer import Answer, ResolveAll
from rules.actions.arrive import CharacterSheet, ImportCampaign, ImportCharacter
from rules.actions.characters import (
    CreateCharacter,
    EditCharacter,
    Equip,
    Retire,
    SetDefence,
    Unequip,
    UseCharacter,
)
from rules.actions.end import End
from rules.actions.health import ImposeCondition, SetCondition, ShakeItOff, SkillTest, Treat
from rules.actions.homebrew import Brew
from rules.actions.npcs import AddNpc, EditNpc, RemoveNpc, RevealNpc
from rules.actions.quiver import Give, Repair, Restock
from rules.actions.ready import Ready
from rules.actions.recover import Recover
from rules.actions.ruling import Rule
from rules.actions.shoot import Petition, Shoot, ShootAgain
from rules.actions.stance import Evade, Move, TakeAim
from rules.actions.table import Appoint, ChangeSetting, Erase, Found, HandOver, SetModifier
from rules.actions.turn import NextTurn, SetOrder
from rules.actions.undo import UndoEntry
from rules.combat import roster
from rules.model.catalogue import MISSILES, WEAPONS
from rules.model.fighter import Fighter
from rules.model.game import Actor
from rules.model.settings import shown
from rules.rows import Combatant
from tests.support.dice import Loaded
from tests.support.game import ANN, BOB, GM, Playthrough

CHANNELS = (10, 11)
SECRET = "Zyxwraith"
"""Every NPC who is added hidden has this in their name."""
_GUEST = Actor(4, "Guest", 10)
_SETTINGS = ("readiness", "steady_aim", "exchange", "scarce_stones", "open_npcs", "player_rolls", "evasion")
_BREWS = {
    "mastery": (
        {"name": "Repeater", "kind": "launcher", "takes": "bolt", "range": "90", "magazine": "3"},
        {"name": "Elf Arrow", "kind": "ammunition", "type": "arrow", "impact": "2d8"},
        {"name": "Elf Arrow", "kind": "thrown", "range": "30", "impact": "d6"},
        {"name": "Elf Arrow", "kind": "shield"},
        {"name": "Standard Bolt", "type": "arrow"},
        {"name": "Standard Arrow", "counted": "no"},
        {"name": "Longbow 100", "magazine": "2"},
        {"name": "Rock", "counted": "yes"},
    ),
    "bands": (
        {"name": "Repeater", "kind": "launcher", "takes": "bolt", "range": "30", "magazine": "3"},
        {"name": "Elf Arrow", "kind": "ammunition", "type": "arrow", "damage": "2"},
        {"name": "Elf Arrow", "kind": "thrown", "damage": "2"},
        {"name": "Elf Arrow", "kind": "armour", "armour": "2"},
        {"name": "Bolt", "type": "arrow"},
        {"name": "Arrow", "counted": "no"},
        {"name": "Pistol", "magazine": "3"},
        {"name": "Pistol Round", "consumable": "no"},
    ),
}


class Eventful(Loaded):
    """Dice that bring far more than their share of criticals and Complications."""

    def randint(self, low, high):
        if high == 100 and self.random() < 0.3:
            return self.choice((5, 11, 22, 33, 88, 90, 95, 100))
        return super().randint(low, high)


class _Log:
    """The part of the stored log that an export reads."""

    def __init__(self, entries):
        self.entries = entries

    async def get(self, campaign, ids):
        return {each: self.entries[each] for each in ids}

    async def before(self, campaign, entry, count):
        return [self.entries[each] for each in range(entry - 1, max(0, entry - 1 - count), -1)]


def exported(game):
    """The game as /gm export gives it."""
    return asyncio.run(campaign_json(_Log(game.log), 1, game.state, game.view().scene))[0]


class RandomPlay:
    def __init__(self, ruleset, seed, **settings):
        self.rng = Random(seed)
        self.spare = 0
        """Entries up to this one are left alone."""
        self.game = game = Playthrough(ruleset, **settings)
        game.dice = Eventful(seed)
        self.templates = [name for name, _ in game.state.book.templates.containing("")]
        self.playable = [name for name, each in game.state.book.templates.containing("") if each.playable]
        self.scale = 6 if game.state.ruleset.unit == "ft" else 1
        game.character("Ann", self.pick(self.playable))
        game.character("Bob", self.pick(self.playable), by=BOB)
        game.npc("Bandit", template="bandit", count=3, position=self.spot())
        game.npc(SECRET, template="bandit", hidden=True, position=self.spot())

    def pick(self, options, otherwise=None):
        options = list(options)
        return self.rng.choice(options) if options else otherwise

    def chance(self, share):
        return self.rng.random() < share

    def maybe(self, share, value):
        return value if self.chance(share) else None

    def spot(self):
        return f"{self.rng.randint(0, 4) * 3 * self.scale} {self.rng.randint(0, 2)}"

    def next(self):
        """An action, and who asks for it. It may well be one that the rules refuse."""
        kind = self.rng.choices(list(MOVES), [weight for weight, _ in MOVES.values()])[0]
        by = GM if self.chance(0.92 if kind.gm_only else 0.55) else self.pick((ANN, BOB))
        by = {Erase: _GUEST, Petition: ANN}.get(kind, by)._replace(channel=CHANNELS[self.chance(0.25)])
        self.draft = draft = self.game.view(by)
        self.npcs = sorted(
            (each for each in draft.rows(Combatant, draft.scene) if draft.gm or not each.hidden),
            key=lambda each: each.id,
        )
        self.everyone = [*sorted(draft.rows(Combatant), key=lambda each: each.id), *self.npcs]
        who = self.pick(self.everyone if draft.gm or self.chance(0.03) else roster.owned(draft))
        self.fighter = Fighter(draft, who) if who else roster.known(draft, 1)
        self.who = self.fighter.name
        return MOVES[kind][1](self), by

    def anyone(self):
        return self.pick([*(each.name for each in self.everyone), "Straw Butt"])

    def side(self):
        """The one who acts, or their whole group."""
        return self.maybe(0.4, self.fighter.combatant.group) or self.who

    def npc(self):
        return self.pick([name for each in self.npcs for name in (each.name, each.group) if name], "Nobody")

    def item(self, *kinds):
        items = self.draft.items
        brewed = [name for name in ("Repeater", "Elf Arrow") if name in items]
        fitting = [name for name in sorted(items) if not kinds or items[name].kind in kinds]
        return self.pick(brewed if brewed and self.chance(0.4) else fitting)

    def held(self):
        return self.maybe(0.8, self.pick(self.draft.quiver(self.fighter.id))) or self.item(*MISSILES)

    def weapon(self):
        return self.maybe(0.3, self.pick(sorted(arms.weapons(self.fighter))))

    def entry(self, *, shots=False):
        ids = [number for number, entry in sorted(self.game.log.items()) if entry.shots or not shots]
        return self.pick(ids[-self.pick((1, 4, 12, 60)) :], 1)

    def location(self):
        return (
            self.pick(("skull", "left forearm", "right thigh", "thorax")) if self.draft.book.bodies else None
        )

    def stats(self):
        return f"{self.pick(self.draft.ruleset.stats)} {self.pick((0, 3, 12, 80))}"

    def hazards(self):
        return tuple(each for each in self.draft.ruleset.hazards if self.chance(0.15))

    def shoot(self, **more):
        volleys = self.draft.ruleset.volleys
        lob = volleys and self.chance(0.25)
        options = {
            "target": self.maybe(0.4 * lob, self.spot()) or self.anyone(),
            "distance": self.maybe(0.75, str(self.pick((1, 5, 10, 10, 20, 45, 400)) * self.scale)),
            "weapon": self.weapon(),
            "ammo": self.maybe(0.1, self.held()),
            "at": self.maybe(0.15 * volleys, self.pick(("head", "torso", "legs"))),
            "modifier": self.maybe(0.3, self.pick((-20, 40))),
            "unaware": self.chance(0.1),
            "crowd": self.maybe(0.3, f"{self.anyone()}, {self.anyone()}"),
            "also": self.maybe(0.2 * (not volleys), self.anyone()),
            "roll": self.maybe(0.05, self.rng.randint(1, 100)),
            "character": self.side(),
            "lob": lob,
            "shafts": self.maybe(0.4 * lob, self.pick((2, 5, 14))),
        }
        return Shoot(**options | more)

    def answer(self):
        question = self.pick(sorted(self.game.questions, key=lambda each: each.id))
        if question is None:
            return self.shoot()
        return Answer(
            scene=question.scene,
            question=question.id,
            option=self.pick(question.options),
            text="3",
            hazards=self.hazards(),
        )

    def rule(self):
        entry = self.entry(shots=True)
        return Rule(
            entry=entry,
            shot=self.maybe(0.8, self.rng.randint(1, len(self.game.log[entry].shots) or 1)),
            outcome=self.pick(("hit", "miss", None)),
            modifier=self.maybe(0.3, self.pick((-60, 0, 60))),
            target=self.maybe(0.3, self.anyone()),
            location=self.maybe(0.15, self.location()),
            damage=self.maybe(0.15, self.pick((0, 6, 25))),
            reason=self.maybe(0.2, "So it goes"),
        )

    def add_npc(self):
        hidden = self.chance(0.3)
        return AddNpc(
            name=self.pick(
                (f"{SECRET} Scout", f"{SECRET} Elder") if hidden else ("Bandit", "Guard", "Beast")
            ),
            template=self.pick(self.templates),
            gear=self.maybe(0.3, f"{self.item(*WEAPONS)}, 5 {self.item(*MISSILES)}"),
            count=self.pick((1, 1, 3)),
            position=self.maybe(0.7, self.spot()),
            hidden=hidden,
        )

    def import_character(self):
        counts = {"serviceable": 5, "loaded": self.pick((0, 1, 30)), "damaged": 2, "on_field": 1}
        sheet = CharacterSheet(
            name=f"Import {self.rng.randint(1, 2)}",
            ruleset=self.draft.ruleset.name,
            stats={},
            gear=(self.item(*WEAPONS),),
            quiver={self.item(*MISSILES): counts},
        )
        return ImportCharacter(sheet=sheet)

    def change_setting(self):
        settings = self.draft.book.settings
        name = self.pick([name for name in settings if name in _SETTINGS] if self.chance(0.6) else settings)
        each = settings[name]
        values = {bool: (True, False), int: (each.low, each.high)}.get(type(each.default), each.choices)
        return ChangeSetting(name=self.maybe(0.9, name), value=shown(self.pick(values, each.default)))

    def brew(self):
        cells = self.pick(_BREWS[self.draft.ruleset.name])
        return Brew(remove=cells["name"]) if self.chance(0.35) else Brew(rows=((0, cells),))

    def condition(self, kind):
        return kind(
            condition=self.pick(self.draft.ruleset.conditions),
            off=self.chance(0.6),
            fatigue=self.maybe(0.1, 5),
            character=self.side(),
        )


_DEFENCES = ("ask", "ask", "best", "block", "dodge", "ignore")
MOVES = {
    Shoot: (22, RandomPlay.shoot),
    ShootAgain: (3, lambda p: ShootAgain(entry=p.entry(shots=True))),
    Petition: (1, lambda p: Petition(shoot=p.shoot(allow=True, roll=None), why="Too far.")),
    Answer: (12, RandomPlay.answer),
    ResolveAll: (1, lambda p: ResolveAll()),
    Rule: (9, RandomPlay.rule),
    UndoEntry: (7, lambda p: UndoEntry(entry=max(p.entry(), p.spare + 1))),
    End: (
        1,
        lambda p: End(
            field=p.pick(("held", "held", "lost")),
            ground=p.pick(("soft", "hard", "timber")),
            hazards=",".join(p.hazards()),
            fled=p.maybe(0.3, p.anyone()),
            method=p.pick(("each", "bulk")),
            keep=p.chance(0.7),
        ),
    ),
    Recover: (3, lambda p: Recover(everyone=p.chance(0.2), item=p.maybe(0.25, p.held()), character=p.who)),
    Ready: (6, lambda p: Ready(weapon=p.weapon(), ammo=p.maybe(0.2, p.held()), character=p.side())),
    TakeAim: (
        2,
        lambda p: TakeAim(
            at=p.maybe(0.5, p.location()), ap=p.maybe(0.5, 2), stop=p.chance(0.1), character=p.who
        ),
    ),
    Evade: (2, lambda p: Evade(stop=p.chance(0.2), character=p.side())),
    Move: (3, lambda p: Move(**{p.pick(("to", "to", "by")): p.spot()}, character=p.side())),
    Restock: (
        3,
        lambda p: Restock(
            how=p.pick(("add", "add", "remove", "set")),
            item=p.held(),
            count=p.pick((0, 1, 6)),
            damaged=p.chance(0.2),
            character=p.who,
        ),
    ),
    Give: (2, lambda p: Give(to=p.anyone(), item=p.held(), count=p.pick((1, 3)), character=p.who)),
    Repair: (2, lambda p: Repair(hours=p.maybe(0.3, 0.5), character=p.who)),
    CreateCharacter: (0.5, lambda p: CreateCharacter(name=p.pick(("Cy", "Di")), template=p.pick(p.playable))),
    ImportCharacter: (0.5, RandomPlay.import_character),
    EditCharacter: (
        1,
        lambda p: EditCharacter(
            stats=p.stats(),
            name=p.maybe(0.2, f"{p.who[:20]} II"),
            player=p.maybe(0.1, (ANN.user, ANN.name)),
            character=p.who,
        ),
    ),
    UseCharacter: (1, lambda p: UseCharacter(character=p.anyone())),
    Equip: (2, lambda p: Equip(item=p.item(*WEAPONS) if p.chance(0.6) else p.item(), character=p.who)),
    Unequip: (1, lambda p: Unequip(item=p.pick(p.fighter.sheet.gear, "Hat"), character=p.who)),
    SetDefence: (1, lambda p: SetDefence(choice=p.pick(_DEFENCES), character=p.who)),
    Retire: (0.3, lambda p: Retire(character=p.who)),
    SetCondition: (1, lambda p: p.condition(SetCondition)),
    ImposeCondition: (1, lambda p: p.condition(ImposeCondition)),
    Treat: (
        3,
        lambda p: Treat(
            character=p.who,
            how=p.pick(("add", "heal", "clear", "clear")),
            amount=p.maybe(0.8, "2"),
            location=p.location(),
        ),
    ),
    ShakeItOff: (2, lambda p: ShakeItOff(character=p.who, as_of=p.draft.last_entry)),
    SkillTest: (0.5, lambda p: SkillTest(skill=p.pick(p.draft.ruleset.tested), character=p.who)),
    AddNpc: (2, RandomPlay.add_npc),
    EditNpc: (
        1,
        lambda p: EditNpc(
            character=p.npc(),
            stats=p.maybe(0.4, p.stats()),
            gear=p.maybe(0.3, p.item(*WEAPONS)),
            hidden=p.maybe(0.3, p.chance(0.7)),
            defence=p.maybe(0.5, p.pick(_DEFENCES)),
        ),
    ),
    RevealNpc: (
        1,
        lambda p: RevealNpc(character=p.pick(each.name for each in p.npcs if each.hidden) or "Bandit"),
    ),
    RemoveNpc: (0.7, lambda p: RemoveNpc(character=p.npc())),
    NextTurn: (1, lambda p: NextTurn()),
    SetOrder: (0.5, lambda p: SetOrder(names=p.maybe(0.7, f"{p.anyone()}, {p.anyone()}"))),
    SetModifier: (
        1,
        lambda p: SetModifier(
            name="fog", value=p.pick((0, -10, -20)), **{p.pick(("shooter", "target")): p.maybe(0.6, p.side())}
        ),
    ),
    ChangeSetting: (1.5, RandomPlay.change_setting),
    Brew: (2, RandomPlay.brew),
    Found: (0.3, lambda p: Found(name="Test")),
    Appoint: (0.3, lambda p: Appoint(user=(_GUEST.user, _GUEST.name), remove=p.chance(0.3))),
    HandOver: (0.3, lambda p: HandOver(to=(GM.user, GM.name))),
    Erase: (0.3, lambda p: Erase()),
}
NOT_PLAYED = {ImportCampaign}
"""It only ever opens a campaign that has come from a file."""
