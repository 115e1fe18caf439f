"""A random action of each kind, made from what the ruleset declares and what the user can see."""

from itertools import islice
from typing import get_args

from rules.actions.deeds.advance import Advance, StandUp
from rules.actions.deeds.aim import TakeAim
from rules.actions.deeds.asking import AskToAllow
from rules.actions.deeds.evade import Evade
from rules.actions.deeds.move import MoveTo
from rules.actions.deeds.placing import TakeCover
from rules.actions.deeds.ready import Ready
from rules.actions.deeds.repeat import AttackAgain
from rules.actions.deeds.shoot import Shoot
from rules.actions.deeds.strike import Strike
from rules.actions.effects.care import Staunch, TreatWounds
from rules.actions.effects.conditions import ImposeCondition, SetCondition
from rules.actions.effects.health import Harm, ShakeItOff, Treat
from rules.actions.effects.modifiers import SetModifier
from rules.actions.effects.time import PassTime
from rules.actions.encounters.adventure import ImportAdventure, adventure_of
from rules.actions.encounters.end import End, EndByForm
from rules.actions.encounters.keep_hidden import KeepUnrevealed
from rules.actions.encounters.save import DeleteEncounter, SaveEncounter
from rules.actions.encounters.start import StartEncounter
from rules.actions.gear.bench import Make, Repair
from rules.actions.gear.homebrew import Brew, ItemRow
from rules.actions.gear.loot import Loot
from rules.actions.gear.quiver import Give, Restock
from rules.actions.gear.recover import Recover
from rules.actions.maps.doors import OpenDoor, doors_beside
from rules.actions.maps.layout import ClearMap, LoadMap
from rules.actions.maps.walls import DrawWall
from rules.actions.offers.take import TakeOffer
from rules.actions.people.characters import CreateCharacter, EditCharacter, Retire, UseCharacter
from rules.actions.people.erase import Erase
from rules.actions.people.imports import Counts, ExportedCharacter, ImportCampaign, ImportCharacter
from rules.actions.people.library import DeleteSavedNpc, SaveNpc
from rules.actions.people.morale import TypedMorale
from rules.actions.people.npcs import AddNpc, EditNpc, RevealNpc
from rules.actions.people.removing import RemoveNpc
from rules.actions.people.sheets import Equip, SetDefence, Unequip
from rules.actions.people.tactics import TypedTactics
from rules.actions.rulings.answer import Answer, ResolveAll
from rules.actions.rulings.ruling import Rule
from rules.actions.rulings.undo import UndoEntry
from rules.actions.table.campaign import Appoint, ChangeSetting, HandOver, SetUp, User
from rules.actions.table.private_channel import MarkChannel
from rules.actions.table.resume import Resume
from rules.actions.table.rolls import Roll
from rules.actions.table.testing import SkillTest
from rules.actions.tactics.automatic import LeaveToTactics, PlayAutomatically, PlayOn, StopTactics, TakeBack
from rules.actions.tactics.turn import LetThemAct, PlayUnattended
from rules.actions.turns.order import Delay, NextTurn, SetOrder
from rules.actions.turns.pace import LetQuestionsLapse, LetTurnLapse
from rules.actions.turns.take_turn import TakeTurn
from rules.actions.turns.taking_part import Flee, JoinFight, LeaveFight, Surrender
from rules.combat import roster, weapons
from rules.combat.automatic import is_away
from rules.combat.turns import Squad, squad_up
from rules.engine.errors import Reason
from rules.model.catalogue import MISSILES, WEAPONS, Kind
from rules.model.combatant import BUTT, Combatant
from rules.model.encounter import Point
from rules.model.game import Actor
from rules.model.library import SavedEncounter
from rules.model.maps import Grid, Wall
from rules.model.parts import (
    Aspects,
    Tests,
    Volleys,
    can_rally,
    conditions_in,
    is_bleeding,
    locations_of,
    zones_of,
)
from rules.model.questions import Question
from rules.model.settings import shown
from rules.model.tactics import Away
from tests.support.game import ANN, GM
from tests.support.offers import offers

HIDDEN = "Zyxwraith"
"""Every NPC who is added hidden has this in their name."""
SECRET = "Qorvine"
"""Every secret item has this in its name."""
NPC_NUMBER = 877
"""A stat that only NPCs are given, and that no die shows."""
GUEST = Actor(4, "Guest", 10)

_HOMEBREW = {"magazine": "3", "counted": "no", "bonus": "5", "returns": "yes", "range_percent": "50"}


class Picker:
    def __init__(self, playthrough, by, rng, spare):
        self.rng, self.log, self.spare = rng, playthrough.log, spare
        self.game = game = playthrough.view(by)
        self.book = game.book
        npcs = [each for each in game.rows(Combatant, game.scene) if game.gm or not each.hidden]
        self.npcs = sorted(npcs, key=lambda each: each.id)
        self.everyone = [*sorted(game.rows(Combatant), key=lambda each: each.id), *self.npcs]
        mine = self.everyone if game.gm or self.chance(0.03) else roster.owned(game)
        fighters = [roster.fighter_of(game, each) for each in mine]
        able = [each for each in fighters if not each.down and self.chance(0.9)]
        self.fighter = self.pick(able or fighters) or roster.known(game, BUTT)
        self.who = self.fighter.name

    def pick(self, options, otherwise=None):
        options = list(options)
        return self.rng.choice(options) if options else otherwise

    def chance(self, share):
        return self.rng.random() < share

    def maybe(self, share, value):
        return value if self.chance(share) else None

    def length(self, *multiples):
        return self.pick(multiples) * self.book.arms_length

    def spot(self):
        return f"{self.length(0, 1, 3, 6, 12)} {self.rng.randint(0, 2)}"

    def anyone(self):
        return self.pick([*(each.name for each in self.everyone), "Straw Butt"])

    def several(self):
        return self.pick((f"{self.anyone()}, {self.anyone()}", "party", self.npc()))

    def side(self):
        """The one who acts; or their group, or a list."""
        return self.maybe(0.1, self.several()) or self.maybe(0.3, self.fighter.combatant.group) or self.who

    def npc(self):
        return self.pick([name for each in self.npcs for name in (each.name, each.group) if name], "Nobody")

    def template(self, playable=False):
        found = self.book.templates.containing("")
        return self.pick(name for name, each in found if each.playable or not playable)

    def item(self, *kinds):
        """Never a secret one."""
        items = [each for each in self.game.items.values() if not each.secret]
        fitting = sorted(each.name for each in items if not kinds or each.kind in kinds)
        return self.maybe(0.3, self.pick(name for name in fitting if "Elven" in name)) or self.pick(fitting)

    def held(self):
        return self.maybe(0.8, self.pick(self.game.quiver(self.fighter.id))) or self.item(*MISSILES)

    def weapon(self):
        return self.maybe(0.3, self.pick(sorted(weapons.missile_weapons(self.fighter))))

    def npc_gear(self):
        secret = ", ".join(sorted(self.game.catalogue.secrets))
        return self.maybe(0.5, secret) or f"{self.item(*WEAPONS)}, 5 {self.item(*MISSILES)}"

    def entry(self, *, attacks=False):
        ids = [number for number, entry in sorted(self.log.items()) if entry.attacks or not attacks]
        return self.pick(ids[-self.pick((1, 4, 12, 60)) :], 1)

    def location(self):
        return self.pick(list(locations_of(self.fighter))[::4])

    def stats(self):
        stat = self.pick(self.book.stats[:12])
        return f"{stat} {self.pick((max(self.book.stat_range[0], -3), 3, 12, 18))}"

    def hazards(self):
        return tuple(each for each in self.book.hazards if self.chance(0.15))

    def defence(self):
        return self.pick(("ask", *self.book.defences))

    def attack_options(self):
        character = self.side()
        return {
            "character": character,
            "target": self.several() if character != self.who and self.chance(0.5) else self.anyone(),
            "at": self.maybe(0.15, self.pick(zones_of(self.fighter))),
            "modifier": self.maybe(0.3, self.pick((-20, 40))),
            "unaware": self.chance(0.1),
            "roll": self.maybe(0.05, self.rng.randint(1, self.book.attack_die)),
            "note": self.maybe(0.1, "Take that"),
        }

    def shoot(self):
        options, lob = self.attack_options(), bool(self.game.part(Volleys)) and self.chance(0.25)
        if lob:
            options |= {"at": None, "shafts": self.maybe(0.4, self.pick((2, 5, 14)))}
            options["target"] = self.maybe(0.4, self.spot()) or options["target"]
        return Shoot(
            distance=self.maybe(0.75, str(self.length(1, 5, 10, 10, 20, 45, 400))),
            weapon=self.weapon(),
            ammo=self.maybe(0.1, self.held()),
            crowd=self.maybe(0.3 if lob or Volleys not in self.book.parts_by_kind else 0.02, self.several()),
            also=self.maybe(0.1, self.anyone()),
            lob=lob,
            **options,
        )

    def strike(self):
        option = self.maybe(0.3, self.pick(self.fighter.melee_options()))
        weapon, mode = (option.weapon or None, option.mode or None) if option else (None, None)
        return Strike(weapon=weapon, mode=mode, **self.attack_options())

    def take_turn(self):
        side = squad_up(self.game)
        deed = self.pick((self.shoot(), self.strike(), Evade(), MoveTo(self.spot())))
        deeds = (deed.but(character=side.fighters[0].id if side else self.who),)
        return TakeTurn(deeds, turn=self.game.turn.entry)

    def take_offer(self):
        squad = squad_up(self.game.as_gm()) or Squad.alone(self.fighter)
        choice = self.pick(list(islice(offers(squad.fighters[0]), 60))).choice
        whose = {"turn": self.game.turn.entry} if squad_up(self.game) else {"who": self.fighter.id}
        return TakeOffer(**choice._asdict(), **whose, typed=self.maybe(0.7, "10") or "")

    def let_them_act(self):
        if self.chance(0.7):
            return LetThemAct(turn=self.game.turn.entry)
        return LetThemAct(who=self.fighter.id, group=self.chance(0.5))

    def play_on(self):
        """It takes a table at which every character is left to tactics."""
        here = [each for each in roster.party(self.game) if not (each.out or is_away(each))]
        return LeaveToTactics(who=here[0].id) if here else self.on_auto(PlayOn)

    def on_auto(self, kind, *more):
        if self.game.settings.npc_turns == "auto":
            return kind(self.game.turn.entry, *more)
        return ChangeSetting("npc_turns", "auto")

    def advance(self):
        other = self.pick(roster.present(self.game), self.fighter).id
        where = self.pick(({"towards": other}, {"away_from": other}, {"to": Point(self.rng.randint(0, 90))}))
        return Advance(self.fighter.id, run=self.chance(0.5), **where)

    def load_map(self):
        """Wide enough for every spot, with a door beside the nearest."""
        square = self.book.arms_length
        door = Wall(square / 2, 0, square / 2, square, kind="door")
        return LoadMap(Grid(20, 6, square, roofed=self.chance(0.3)), (door, Wall(9, 2, 9, 5)))

    def draw_wall(self):
        column = self.pick("BCEH")
        height = self.pick(("low", "high", "20 with a parapet", "full", "door", "window", "remove"))
        return DrawWall(f"{column}1", f"{column}{self.pick('236')}", height)

    def open_door(self):
        door = self.pick(self.game.battlefield.ground.doors)
        if door is None:
            return self.draw_wall()
        beside = [each.id for each in roster.present(self.game) if door in doors_beside(each)]
        if not beside:
            wall = door.wall
            return MoveTo(
                f"{(wall.x1 + wall.x2) / 2 + 0.5} {(wall.y1 + wall.y2) / 2 + 0.5}", character=self.who
            )
        return OpenDoor(door.id, not door.wall.open, self.pick(beside))

    def keep_unrevealed(self):
        ends = [number for number, entry in self.log.items() if entry.kind == "end"]
        return KeepUnrevealed.button(self.pick(ends[-2:], 1))

    def import_adventure(self):
        if not (self.game.gm and self.game.every(SavedEncounter)):
            return SaveEncounter("Ambush")
        return ImportAdventure(adventure_of(self.game))

    def harm(self):
        aspects = self.game.part(Aspects)
        impact, aspect = self.pick(("3", "2d6", "d20+4")), self.pick(aspects.names if aspects else ())
        return Harm(self.side(), impact, aspect, self.maybe(0.3, self.location()))

    def answer(self):
        question = self.pick(sorted(self.game.every(Question), key=lambda each: each.id))
        if question is None:
            return self.strike()
        # A counterstrike is one option of several, and is seldom open.
        option = self.maybe(0.4, "counterstrike" in question.options and "counterstrike")
        option = option or self.pick(question.options)
        return Answer(question.scene, question.id, option, "3", hazards=self.hazards())

    def rule(self):
        entry = self.entry(attacks=True)
        return Rule(
            entry=entry,
            shot=self.maybe(0.8, self.rng.randint(1, len(self.log[entry].attacks) or 1)),
            outcome=self.pick(("hit", "hit", "miss", "miss", "dice", None, None)),
            level=self.maybe(0.15, self.pick(self.book.levels)),
            modifier=self.maybe(0.3, self.pick((-60, 0, 60))),
            target=self.maybe(0.3, self.anyone()),
            location=self.maybe(0.15, self.location()),
            damage=self.maybe(0.15, self.pick((0, 6, 25))),
            reason=self.maybe(0.2, "So it goes"),
        )

    def end(self):
        return End(
            lost=self.chance(0.25),
            ground=self.pick(self.book.grounds),
            hazards=",".join(self.hazards()) or None,
            fled=self.maybe(0.2, self.npc()),
            bulk=self.chance(0.5),
            keep=self.pick(("all", "all", "none", None, self.npc())),
        )

    def add_npc(self):
        hidden = self.chance(0.3 if any(each.hidden for each in self.npcs) else 0.8)
        template = self.template(playable=self.chance(0.7))
        stats = [
            f"{name} {NPC_NUMBER}"
            for name in self.book.templates.get(template).sheet.stats
            if self.chance(0.4)
        ]
        return AddNpc(
            name=f"{HIDDEN}{self.game.entry}" if hidden else self.pick(("Bandit", "Guard", "Beast")),
            template=template,
            stats=self.maybe(0.5, ", ".join(stats)),
            gear=self.maybe(0.4, self.npc_gear()),
            count=self.pick((1, 1, 3)),
            position=self.maybe(0.7, self.spot()),
            hidden=hidden,
        )

    def edit_npc(self):
        return EditNpc(
            self.npc(),
            stats=self.maybe(0.4, self.stats()),
            gear=self.maybe(0.3, self.npc_gear()),
            hidden=self.maybe(0.3, self.chance(0.7)),
            side=self.maybe(0.2, self.pick(("foe", "ally", "neutral", "Red Hand"))),
            defence=self.maybe(0.6, self.defence()),
            tactics=self.maybe(0.2, self.pick(get_args(TypedTactics))),
            morale=self.maybe(0.3, self.pick(get_args(TypedMorale))),
        )

    def edit_character(self):
        name, player = (
            self.maybe(0.2, f"Renamed {self.game.entry}"),
            self.maybe(0.1, User(ANN.user, ANN.name)),
        )
        return EditCharacter(stats=self.stats(), name=name, player=player, character=self.who)

    def import_character(self):
        quiver = {
            self.item(*MISSILES): Counts(serviceable=5, loaded=self.pick((0, 1, 30)), damaged=2, on_field=1)
        }
        name, gear = f"Import {self.rng.randint(1, 2)}", (self.item(*WEAPONS),)
        return ImportCharacter(
            ExportedCharacter(name=name, ruleset=self.book.name, stats={}, gear=gear, quiver=quiver)
        )

    def restock(self):
        how = self.pick(("add", "add", "remove", "set"))
        return Restock(how, self.held(), self.pick((0, 1, 6)), self.chance(0.2), self.side())

    def treat(self):
        how = self.pick(("add", "heal", "clear", "clear", "staunch"))
        amount = "2" if how == "add" or (how == "heal" and self.chance(0.7)) else None
        location = self.location() if how == "add" or self.chance(0.2) else None
        return Treat(
            self.maybe(0.7, self.anyone()) or self.side(),
            how,
            amount,
            location,
            bool(location and how == "add"),
        )

    def staunch(self):
        bleeding = [each.name for each in self.everyone if is_bleeding(roster.fighter_of(self.game, each))]
        return Staunch(self.pick(bleeding), character=self.who)

    def shake_it_off(self):
        shaken = [each.name for each in self.everyone if can_rally(roster.fighter_of(self.game, each))]
        return ShakeItOff(self.pick(shaken, self.who))

    def condition(self, kind):
        off = self.chance(0.5)
        rounds = None if off else self.maybe(0.5, 1)
        return kind(
            self.pick((*conditions_in(self.game), "cursed", "stuned")),
            off,
            self.maybe(0.1, 5),
            rounds,
            self.side(),
        )

    def set_modifier(self):
        on = {self.pick(("shooter", "target")): self.maybe(0.6, self.side())}
        return SetModifier("fog", self.pick((0, -10, -20)), rounds=self.maybe(0.4, 1), **on)

    def change_setting(self):
        """More often a switch than a number, since it changes which rules run."""
        settings = self.book.settings
        switches = [name for name, each in settings.items() if isinstance(each.default, bool) or each.choices]
        name = self.pick(switches if self.chance(0.6) else settings)
        each = settings[name]
        values = {bool: (True, False), int: (each.low, each.high)}.get(type(each.default), each.choices)
        return ChangeSetting(name, shown(self.pick(values, each.default)))

    def brew(self):
        """Change what someone carries, add an entry that may change its kind, or remove either."""
        carried = [name for name in (*self.fighter.sheet.gear, self.held()) if SECRET not in name]
        name, like = (self.pick(carried), None) if self.chance(0.6) else ("Elven Thing", self.item())
        item = self.game.items.get(like or name)
        if item is None or self.chance(0.3):
            return Brew(remove=name)
        column = self.pick(each for each in _HOMEBREW if each in item.columns(item.kind))
        return Brew((ItemRow({"name": name} | ({column: _HOMEBREW[column]} if column else {})),), like)


ACTIONS = {
    Shoot: (18, Picker.shoot),
    Strike: (10, Picker.strike),
    Harm: (2, Picker.harm),
    AttackAgain: (3, lambda p: AttackAgain(p.entry(attacks=True), p.chance(0.2))),
    Answer: (14, Picker.answer),
    ResolveAll: (1, lambda p: ResolveAll()),
    LetQuestionsLapse: (
        1,
        lambda p: LetQuestionsLapse(tuple(sorted(p.game.keys(Question, p.game.scene))[:2])),
    ),
    LetTurnLapse: (0.5, lambda p: LetTurnLapse(p.game.turn.entry)),
    Rule: (10, Picker.rule),
    UndoEntry: (6, lambda p: UndoEntry(max(p.entry(), p.spare + 1))),
    End: (1, Picker.end),
    Recover: (3, lambda p: Recover(p.chance(0.2), p.chance(0.2), p.maybe(0.25, p.held()), character=p.who)),
    Loot: (1.5, lambda p: Loot(p.maybe(0.2, p.held()), p.maybe(0.2, 1), p.who)),
    Ready: (4, lambda p: Ready(p.weapon(), p.maybe(0.2, p.held()), p.side())),
    TakeAim: (2, lambda p: TakeAim(p.maybe(0.5, p.location()), p.maybe(0.5, 2), p.chance(0.1), p.side())),
    Evade: (2, lambda p: Evade(p.chance(0.2), p.side())),
    MoveTo: (
        3,
        lambda p: MoveTo(
            character=p.side(), **p.pick(({"to": p.spot()}, {"to": p.anyone()}, {"by": p.spot()}))
        ),
    ),
    TakeCover: (1.5, lambda p: TakeCover(p.pick(("low", "high", "none")), p.side())),
    Restock: (2.5, Picker.restock),
    Give: (2, lambda p: Give(p.anyone(), p.held(), p.pick((1, 3)), p.who)),
    Repair: (1.5, lambda p: Repair(hours=p.maybe(0.3, 0.5), character=p.who)),
    Make: (1, lambda p: Make(p.item(Kind.AMMUNITION), p.maybe(0.5, 2), p.who)),
    CreateCharacter: (0.5, lambda p: CreateCharacter(p.pick(("Cy", "Di")), p.template(playable=True))),
    ImportCharacter: (0.5, Picker.import_character),
    EditCharacter: (1, Picker.edit_character),
    UseCharacter: (1, lambda p: UseCharacter(p.maybe(0.8, p.who) or p.anyone())),
    Equip: (2, lambda p: Equip(p.item(*WEAPONS) if p.chance(0.5) else f"{p.item()}, {p.item()}", p.side())),
    Unequip: (1, lambda p: Unequip(p.pick(p.fighter.sheet.gear, "Hat"), p.who)),
    SetDefence: (1.5, lambda p: SetDefence(p.defence(), p.side())),
    Retire: (0.3, lambda p: Retire(p.who)),
    SetCondition: (1, lambda p: p.condition(SetCondition)),
    ImposeCondition: (1.5, lambda p: p.condition(ImposeCondition)),
    Treat: (4, Picker.treat),
    Staunch: (1.5, Picker.staunch),
    TreatWounds: (1.5, lambda p: TreatWounds(p.maybe(0.7, p.anyone()), character=p.who)),
    ShakeItOff: (1.5, Picker.shake_it_off),
    PassTime: (1, lambda p: PassTime(p.pick((1, 5, 30, 480, 9000)))),
    SkillTest: (
        0.5,
        lambda p: SkillTest(
            p.pick(tests.stats if (tests := p.game.part(Tests)) else (), "luck"),
            character=p.side(),
            against=p.maybe(0.5, p.side()),
        ),
    ),
    Roll: (0.5, lambda p: Roll("2d6 + d4 - 1", p.maybe(0.5, "For luck"), p.chance(0.5))),
    AddNpc: (3.5, Picker.add_npc),
    EditNpc: (2, Picker.edit_npc),
    RevealNpc: (0.5, lambda p: RevealNpc(p.pick((each.name for each in p.npcs if each.hidden), "Bandit"))),
    RemoveNpc: (1, lambda p: RemoveNpc(p.npc())),
    NextTurn: (3, lambda p: NextTurn()),
    SetOrder: (0.5, lambda p: SetOrder(p.maybe(0.7, p.several()))),
    SetModifier: (1, Picker.set_modifier),
    ChangeSetting: (1.5, Picker.change_setting),
    Brew: (1.5, Picker.brew),
    TakeTurn: (4, Picker.take_turn),
    TakeOffer: (4, Picker.take_offer),
    LetThemAct: (4, Picker.let_them_act),
    LeaveToTactics: (1, lambda p: LeaveToTactics(turn=p.game.turn.entry)),
    TakeBack: (0.7, lambda p: TakeBack() if p.game.every(Away) else LeaveToTactics(turn=p.game.turn.entry)),
    PlayAutomatically: (2, lambda p: p.on_auto(PlayAutomatically)),
    PlayOn: (1, Picker.play_on),
    StopTactics: (1, lambda p: p.on_auto(StopTactics, Reason.OTHER)),
    PlayUnattended: (0.5, lambda p: PlayUnattended()),
    Advance: (2, Picker.advance),
    StandUp: (1, lambda p: StandUp(p.who)),
    Delay: (1, lambda p: Delay(p.fighter.id)),
    JoinFight: (1, lambda p: JoinFight(p.who)),
    LeaveFight: (1, lambda p: LeaveFight(p.who)),
    Flee: (0.3, lambda p: Flee(p.who)),
    Surrender: (0.3, lambda p: Surrender(p.who)),
    EndByForm: (0.3, lambda p: EndByForm(End(keep="all"), p.pick(("held", "lost")), fled="all")),
    MarkChannel: (0.2, lambda p: MarkChannel(private=False, confirmed=True)),
    KeepUnrevealed: (1, Picker.keep_unrevealed),
    LoadMap: (0.3, Picker.load_map),
    DrawWall: (0.5, Picker.draw_wall),
    ClearMap: (0.5, lambda p: ClearMap()),
    OpenDoor: (1.5, Picker.open_door),
    SaveNpc: (0.6, lambda p: SaveNpc(p.npc(), "Veteran")),
    DeleteSavedNpc: (0.3, lambda p: DeleteSavedNpc("Veteran")),
    SaveEncounter: (0.6, lambda p: SaveEncounter("Ambush", p.maybe(0.3, p.spot()))),
    StartEncounter: (0.8, lambda p: StartEncounter("Ambush")),
    DeleteEncounter: (0.3, lambda p: DeleteEncounter("Ambush")),
    ImportAdventure: (0.5, Picker.import_adventure),
    Resume: (0.3, lambda p: Resume(p.pick("12"))),
    SetUp: (0.3, lambda p: SetUp("Test")),
    Appoint: (0.3, lambda p: Appoint(User(GUEST.user, GUEST.name), remove=p.chance(0.3))),
    HandOver: (0.3, lambda p: HandOver(User(GM.user, GM.name))),
    Erase: (0.3, lambda p: Erase()),
}
"""How often each is tried, and what makes one."""

ONLY_BY = {Erase: GUEST}
ONLY_AS_A_NEXT_STEP = {AskToAllow}
NOT_PLAYED = {ImportCampaign}
"""It only ever opens a campaign that has come from a file."""
