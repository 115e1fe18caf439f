"""A table's own book: dice for damage, armour piercing, and a skill for each weapon."""

from collections import Counter
from itertools import product

import pytest

from data.files.spreadsheet import catalogue_csv, read_homebrew
from rules.actions.deeds.odds import odds
from rules.actions.deeds.shoot import Shoot
from rules.actions.gear.homebrew import Brew
from rules.actions.rulings.ruling import Rule
from rules.combat.events import Weighed
from rules.engine.errors import Refusal
from rules.model.terms import terms_text
from rules.rulesets.bands.events import DamageRolled, DamageSum
from rules.rulesets.bands.items import BandsItem
from tests.support.bands import damage
from tests.support.duel import Duel
from tests.support.game import event

ONE_HIT, THREE_HITS = 60, 40
SHOOT = Shoot(target="Foe", distance="20", character="Ann")


def duel(bow=None, arrow=None, **options):
    game = Duel("bands", **{"foe": "armour 3, health 500"} | options)
    game.brew("Shortbow", **bow or {"range": 31})
    if arrow:
        game.brew("Arrow", **arrow)
    return game


@pytest.mark.parametrize(
    ("bow", "arrow", "dice", "dealt", "sum_of"),
    [
        ({"damage": "2d6+1"}, None, {"impact": [4, 5]}, 7, "2d6 9 · Shortbow +1 · armour −3"),
        ({"damage": "d8"}, None, {"impact": 2}, 0, "d8 2 · armour −3"),
        (
            {"damage": "d8"},
            None,
            {"impact": 2, "attack": THREE_HITS},
            1,
            "d8 2 · further Hits +2 · armour −3",
        ),
        ({"damage": "d6"}, {"damage": "d6"}, {"impact": 6, "ammunition": 1}, 4, "d6 6 · d6 +1 · armour −3"),
        ({"pierces": 1}, {"pierces": 1}, {}, 3, "Shortbow 4 · armour −3 · pierces +2"),
        ({"pierces": 9}, None, {}, 4, "Shortbow 4 · armour −3 · pierces +3"),
    ],
)
def test_damage(bow, arrow, dice, dealt, sum_of):
    shot = duel(bow, arrow).fire(dice={"attack": ONE_HIT} | dice)
    assert (damage(shot), terms_text(event(shot, DamageSum).parts)) == (dealt, sum_of)


def test_a_ruling_keeps_the_damage_dice():
    game = duel({"damage": "2d100"})
    shot = game.fire(dice={"attack": ONE_HIT, "impact": [50, 40]})
    game.brew("Shortbow", damage="d4")
    game.do(Rule(shot.entry, level="2 Hits"))
    assert damage(game.now(shot)) == 88


@pytest.mark.parametrize(
    ("skill", "stats", "base"),
    [
        ("Long Arms", "ranged 60, long-arms 35", "Long-arms 35"),
        ("Bows", "ranged 60", "Ranged 60"),
        ("Athletics", "ranged 60", "Athletics 40"),
    ],
)
def test_a_weapon_uses_its_skill_if_the_sheet_has_it(skill, stats, base):
    assert terms_text(event(duel({"skill": skill}, stats=stats).fire(), Weighed).terms) == base


@pytest.mark.parametrize(("weapon", "base"), [("Sword", "Blades 70"), ("Knife", "Melee 40")])
def test_a_blow_uses_a_melee_weapons_skill_but_not_a_thrown_ones(weapon, base):
    game = Duel("bands", "blades 70", weapon, foe="armour 2")
    game.brew(weapon, skill="blades", damage="d10", pierces=1)
    blow = game.strike("Foe", dice={"attack": int(base[-2:]), "impact": 9})
    assert (terms_text(event(blow, Weighed).terms), damage(blow)) == (base, 8)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        ({"damage": "lots"}, "damage: .* not a whole number"),
        ({"damage": "-1"}, "damage: .* from 0 to 999"),
        ({"damage": "d6+d4"}, "damage: .* not a dice expression"),
        ({"damage": "3d100"}, "damage: .* from 1 to 200"),
        ({"skill": "athletcs"}, "skill: .* Did you mean athletics"),
        ({"skill": "health"}, "skill: health is not something to test"),
        ({"skill": "bows 40"}, "skill: .* no number"),
    ],
)
def test_a_bad_cell_is_named(cells, cause):
    game = Duel("bands")
    game.refuses(Refusal, game.brew, "Shortbow", match=cause, **cells)


@pytest.mark.parametrize("stored", [7, "7", "7.0", "+7"])
def test_a_number_is_stored_as_it_always_was(stored):
    sword = BandsItem.model_validate({"name": "Sword", "kind": "melee", "damage": stored})
    assert sword.model_dump(mode="json", exclude_defaults=True)["damage"] == 7


def test_the_book_survives_a_download_and_an_upload():
    first, second = duel({"damage": "2D6 + 1", "skill": "Bows", "pierces": 2}), Duel("bands")
    second.do(Brew(read_homebrew(catalogue_csv(first.state), second.state.book)))
    assert second.state.items == first.state.items
    assert second.state.items["Shortbow"].figures().startswith("damage 2d6+1, pierces 2, skill bows")


def test_exact_odds_count_every_fall_of_the_dice():
    game = duel({"damage": "d4-1", "pierces": 1}, {"damage": "d3"})
    dealt = Counter()
    for roll, impact, ammunition in product(range(1, 101), range(1, 5), range(1, 4)):
        game.dice.load(attack=roll, impact=impact, ammunition=ammunition)
        view = game.view()
        SHOOT.apply(view)
        dealt[damage(view.draft.attacks[0])] += 1
    prospect = odds(game.view(), SHOOT).prospect
    assert prospect.hit == pytest.approx(1 - dealt.pop(None) / 1200)
    assert prospect.tells == "for over 3 damage"
    assert prospect.telling == pytest.approx(sum(n for amount, n in dealt.items() if amount > 3) / 1200)


@pytest.mark.parametrize(("typed", "dealt"), [("2d6+1-3", 7), ("2d6-20", 0), ("2d6kh1*2", 10)])
def test_a_called_tables_damage_dice_are_rolled_once_and_kept(typed, dealt):
    game = duel(exchange="called")
    shot = game.fire()
    game.answer("success")
    hit = game.answer("enter damage", text=typed, dice={"roll": [4, 5]})
    game.do(Rule(shot.entry, modifier=5), roll=[1, 1])
    assert damage(hit) == damage(game.now(shot)) == dealt
    assert event(game.now(shot), DamageRolled).parts[0].faces == (4, 5)


@pytest.mark.parametrize("typed", ["2#d6", "d6 fire", "dead", "-1"])
def test_a_called_tables_damage_is_one_amount(typed):
    game = duel(exchange="called")
    game.fire()
    game.answer("success")
    game.refuses(Refusal, game.answer, "enter damage", text=typed)
