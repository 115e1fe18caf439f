"""Fights that are played to their end, by tactics or by random choices."""

from random import Random

from rules.actions.deeds.move import MoveTo
from rules.actions.maps.layout import LoadMap
from rules.actions.offers.offer import Option
from rules.actions.offers.single import offers
from rules.actions.offers.take import play_offer
from rules.actions.play import play
from rules.actions.tactics.turn import PlayUnattended, answer_everything, is_stand_off
from rules.actions.turns.order import SetOrder, pass_turn
from rules.combat import roster
from rules.combat.turns import fight_is_decided, has_acted, squad_up
from rules.model.maps import Grid, Wall
from tests.support.game import Playthrough

PEOPLE = ("archer", "crossbowman", "slinger", "skirmisher", "bandit", "thug", "raider", "guard", "knight")
SIDES = ("Red", "Blue")
SQUARES = 24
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
    """Whoever is up takes any open offers, though they never give up."""

    class AtRandom(PlayUnattended, frozen=True):
        def apply(self, game):
            for member in squad_up(game).able:
                for _ in range(3):
                    if member.out or has_acted(member):
                        break
                    open_offers = [
                        each
                        for each in offers(member)
                        if each.is_open and not each.blank and each.choice.option not in _GIVING_UP
                    ]
                    if open_offers:
                        play_offer(rng.choice(open_offers))
            answer_everything(game)
            pass_turn(game)

    table.state = play(table.view(), AtRandom()).campaign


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


def place(table, name, x, y=0, z=0):
    """In arm's lengths, so that one scene serves both rulesets."""
    unit = table.state.book.arms_length
    table.do(MoveTo(f"{x * unit} {y * unit} {z * unit}", character=name))
