"""Fights that are played to their end, by tactics or by random choices."""

from random import Random

import pytest

from rules.actions.deeds.move import MoveTo
from rules.actions.maps.layout import LoadMap
from rules.actions.offers.offer import Option
from rules.actions.offers.take import play_offer
from rules.actions.play import play
from rules.actions.rulings.answer import ResolveAll
from rules.actions.tactics.turn import (
    LetThemAct,
    PlayUnattended,
    answer_everything,
    is_stand_off,
    play_by_tactics,
)
from rules.actions.turns.order import NextTurn, SetOrder
from rules.combat import roster
from rules.combat.turns import Squad, fight_is_decided, has_acted, squad_up
from rules.model.campaign import Campaign
from rules.model.maps import Grid, Wall
from rules.model.morale import morale_of
from tests.support.game import Playthrough
from tests.support.offers import offers

PEOPLE = ("archer", "crossbowman", "slinger", "skirmisher", "bandit", "thug", "raider", "guard", "knight")
SIDES = ("Red", "Blue")
SQUARES = 24
MISS = 98

both_rulesets = pytest.mark.parametrize("ruleset", ["mastery", "bands"])
_GIVING_UP = (Option.FLEE, Option.SURRENDER, Option.DELAY, Option.END_TURN)


def fight_on(table, play_turn=None):
    """Until it is decided or a stand-off. Returns the sides that are left standing."""
    while not (fight_is_decided(game := table.view()) or is_stand_off(game)):
        if play_turn:
            play_turn(game)
        else:
            table.state = play(game, PlayUnattended()).campaign
    return {each.who.side_name for each in roster.present(table.view()) if not each.out}


def play_at_random(table, rng):
    """Whoever is up takes any open offers. Like the other side, they give up only if their morale breaks."""

    game = table.view()
    for member in squad_up(game).able:
        if morale_of(member).is_broken:
            play_by_tactics(Squad.alone(member))
            continue
        for _ in range(3):
            if member.out or has_acted(member):
                break
            open_offers = [each for each in offers(member) if each.is_open and not each.blank]
            if worth_doing := [each for each in open_offers if each.choice.option not in _GIVING_UP]:
                play_offer(rng.choice(worth_doing))
    answer_everything(game)
    table.state = play(game, NextTurn()).campaign


def _walls(rng, square):
    """Of every kind, between the two sides. One may run the whole way across, with a door in it."""
    heights = (0, 0, 0.6 * square, 0.9 * square, 2 * square)
    found = []
    for _ in range(rng.randint(3, 7)):
        x, y, length = rng.randint(6, 18), rng.randint(0, 18), rng.randint(2, 6)
        x2, y2 = (x, y + length) if rng.random() < 0.7 else (min(x + length, 19), y)
        found.append(Wall(x * square, y * square, x2 * square, y2 * square, rng.choice(heights)))
    if rng.random() < 0.4:
        x, door = 12 * square, rng.randint(2, 20) * square
        found += [
            Wall(x, 0, x, door),
            Wall(x, door, x, door + square, kind="door"),
            Wall(x, door + square, x, SQUARES * square),
        ]
    return tuple(found)


def equal_sides(ruleset, seed, *, walls=False, troops=PEOPLE):
    """Red and Blue, alike and drawn by lot, as is which end each has and the order."""
    rng, table = Random(seed), Playthrough(ruleset, seed)
    square = table.view().battlefield.ground.square
    if walls:
        table.do(LoadMap(Grid(SQUARES, SQUARES, square, roofed=rng.random() < 0.3), _walls(rng, square)))
    ends = rng.sample((2.5, 21.5) if walls else (0, rng.choice((4, 12, 30, 50))), 2)
    names = []
    for number in range(rng.randint(1, 3)):
        template, count = rng.choice(troops), rng.choice((1, 1, 2))
        for side, x in zip(SIDES, ends, strict=True):
            names.append(f"{side} {'ABC'[number]}")
            position = f"{x * square} {(6.5 + 5 * number) * square}"
            table.npc(names[-1], template=template, count=count, side=side, position=position)
    table.do(SetOrder(", ".join(rng.sample(names, len(names)))))
    return table


class Field(Playthrough):
    """Ann, and one NPC called Foe so far east of her. Distances are in arm's lengths."""

    def __init__(self, ruleset, template, gap, *, ann="archer", walls=(), **options):
        super().__init__(ruleset)
        self.unit = self.state.book.arms_length
        if walls:
            drawn = (Wall(*(self.unit * each for each in wall[:5]), *wall[5:]) for wall in walls)
            self.do(LoadMap(Grid(30, 30, self.unit), tuple(drawn)))
        self.character(template=ann)
        self.npc("Foe", template=template, **options)
        self.place("Ann", 0)
        self.place("Foe", gap)
        self.do(SetOrder("Foe, Ann"))

    def place(self, name, x):
        self.do(MoveTo(f"{(2 + x) * self.unit} {10.5 * self.unit}", character=name))

    def put(self, row):
        game = self.view()
        game.put(row)
        self.state = Campaign(game.book, game.tables, game.last_entry)

    def npc_in(self, game):
        return roster.named(game, "Foe")

    def resolve(self):
        if self.questions:
            self.do(ResolveAll(), attack=[MISS] * 3)

    def act(self, **dice):
        """The foe's next turn, in which they miss."""
        self.resolve()
        while squad_up(self.view()).name != "Foe":
            self.do(NextTurn(), **dice)
        return self.do(LetThemAct(turn=self.view().turn.entry), attack=MISS)
