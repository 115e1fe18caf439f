import pytest

from rules.actions.people.characters import EditCharacter
from rules.actions.people.npcs import EditNpc
from rules.actions.people.sheets import DefenceSet, Equip, OwnSkillsKept, SetDefence, Unequip
from rules.actions.table.testing import SkillTest
from rules.combat.events import PassedOver
from rules.engine.errors import (
    Refusal,
)
from rules.model.ammunition import Tally
from rules.model.terms import Term
from rules.rulesets.mastery.events import Checked
from tests.support.game import ANN, BOB, event
from tests.support.skirmish import MISS


def test_equip_takes_a_list_and_the_new_weapon_is_the_one_used(game):
    game.fire(dice=MISS)
    bow = "Longbow" if game.ruleset == "bands" else "Longbow 75"
    game.do(Equip(f"{bow}, Club, 3 Javelins"), ANN)
    assert (game.fire(dice=MISS).declared.weapon, game.strike("Foe", dice=MISS).declared.weapon) == (
        bow,
        "Club",
    )
    assert game.tally("Ann", "Javelin") == Tally(3)
    game.do(Unequip(f"{bow}, Club"), ANN)
    assert game.fighter("Ann").sheet.gear == (game.bow, "Javelin")


@pytest.mark.parametrize("kit", ["Club, Wand", "Club, 2 Mace", "Club, {}", ","])
def test_a_list_with_one_bad_piece_equips_nothing(game, kit):
    game.refuses(Refusal, game.do, Equip(kit.format(game.arrow)), BOB)


def test_a_form_changes_only_what_was_edited_in_it(game):
    game.npc("Gob", count=2, stats="melee 30, strength 11")
    game.do(EditNpc("Gob 2", stats="strength 14"))
    game.do(EditNpc("Gob", stats="melee 35, strength 11", shown="melee 30, strength 11"))
    stats = [game.fighter(f"Gob {n}").sheet.stats for n in (1, 2)]
    assert stats == [{"melee": 35, "strength": 11}, {"melee": 35, "strength": 14}]


def test_a_standing_defence_is_one_that_the_rules_have(game):
    chosen = event(game.do(SetDefence("dodge"), ANN), DefenceSet).choice
    assert chosen == game.fighter("Ann").sheet.defence == {"mastery": "dodge", "bands": "best"}[game.ruleset]


def test_a_tables_own_skill_is_kept_said_so_and_tested(mastery):
    assert event(mastery.do(EditCharacter("Basketry 45"), ANN), OwnSkillsKept).skills == ("basketry",)
    entry = mastery.do(SkillTest("basketry", character="party"))
    assert event(entry, Checked).check.terms == (Term("Basketry", 45),)
    assert event(entry, PassedOver).who.name == "Bob"


def test_a_misspelt_skill_is_not_kept_as_the_tables_own(mastery):
    mastery.refuses(Refusal, mastery.do, EditCharacter("strenght 17"), ANN, match="strength")
