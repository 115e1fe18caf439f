"""Saved NPCs, custom monsters, and keeping those who were never revealed."""

import pytest

from rules.actions.effects.conditions import ImposeCondition
from rules.actions.encounters.end import End, NeverRevealed
from rules.actions.encounters.keep_hidden import KeepUnrevealed
from rules.actions.gear.homebrew import Brew, ItemRow
from rules.actions.people.characters import CreateCharacter
from rules.actions.people.library import DeleteSavedNpc, NpcSaved, SaveNpc, Saving
from rules.actions.people.npcs import AddNpc, EditNpc
from rules.actions.people.removing import RemoveNpc
from rules.actions.people.sheets import Equip
from rules.actions.rulings.undo import UndoEntry
from rules.combat import roster, weapons
from rules.combat.portable import sheet_of
from rules.combat.visibility import Viewer
from rules.engine import limits
from rules.engine.errors import Ambiguous, NotAllowed, NotInTheseRules, OverLimit, Refusal, Stale, Unknown
from rules.model.campaign import Campaign
from rules.model.encounter import Point
from rules.model.library import SavedNpc, saved_npcs
from rules.model.portable import PortableSheet
from tests.support.game import ANN, GM, Playthrough, event

STUDY = GM._replace(channel=11)


@pytest.mark.parametrize("ruleset", ["mastery", "bands"])
def test_every_template_comes_back_from_the_library_as_it_was_saved(ruleset):
    game = Playthrough(ruleset)
    for name, _ in game.state.book.templates.containing(""):
        game.do(AddNpc("Model", name))
        game.do(SaveNpc("Model"))
        before = game.fighter("Model")
        game.do(RemoveNpc("Model"))
        game.do(AddNpc(template="Model"))
        after = game.fighter("Model")
        assert sheet_of(after) == sheet_of(before)
        assert list(after.game.quiver(after.id).items()) == list(before.game.quiver(before.id).items())
        game.do(RemoveNpc("Model"))


def test_a_saved_npc_arrives_unhurt_with_all_their_shafts_and_the_weapon_they_used():
    game = Playthrough()
    game.character()
    game.npc("Villain", template="archer", gear="7 Standard Arrow", stats="archery 88")
    game.shoot("Ann", by=GM, character="Villain", distance="60", dice={"attack": 99})
    game.do(Equip("Sling", "Villain"))
    game.do(SaveNpc("Villain"))

    game.do(AddNpc(template="villain", stats="dodge 70", count=2), STUDY)
    study = game.view(STUDY)
    second = roster.named(study, "Villain 2")
    assert (second.stat("archery"), second.stat("dodge")) == (88, 70)
    assert study.quiver(second.id)["Standard Arrow"].serviceable == 7
    assert weapons.choose_weapon(second, None).name == "Sling"


def test_saving_again_replaces_and_undo_takes_back_a_replacing_or_a_deleting():
    game = Playthrough()
    game.npc("Villain", stats="dodge 10")
    game.do(SaveNpc("Villain"))
    game.do(EditNpc("Villain", stats="dodge 20"))
    replacing = game.do(SaveNpc("Villain", "VILLAIN"))
    assert event(replacing, NpcSaved).how is Saving.REPLACED
    assert [(row.name, row.sheet.stats) for row in game.state.rows(SavedNpc)] == [("VILLAIN", {"dodge": 20})]
    deleting = game.do(DeleteSavedNpc("vill"))
    assert not game.state.rows(SavedNpc)
    game.do(UndoEntry(replacing.id, (deleting.id,)))
    assert [(row.name, row.sheet.stats) for row in game.state.rows(SavedNpc)] == [("Villain", {"dodge": 10})]


def test_a_group_is_saved_under_its_name_unless_its_members_differ():
    game = Playthrough()
    game.npc("Wolf", template="wolf", count=3, stats="dodge 99")
    game.do(SaveNpc("Wolf"))
    game.do(AddNpc("Alpha", "wolf"))
    assert game.fighter("Alpha").stat("dodge") == 99
    game.do(EditNpc("Wolf 2", stats="dodge 1"))
    game.refuses(Ambiguous, game.do, SaveNpc("Wolf"))


def test_players_can_neither_use_nor_learn_of_the_library():
    game = Playthrough(open_npcs="on")
    game.npc("Morgath", hidden=True)
    saving = game.do(SaveNpc("Morgath"))
    assert Viewer.private(game.view(ANN)).entry(saving) is None
    assert not saved_npcs(game.view(ANN)).exact
    refusal = game.refuses(Unknown, game.do, CreateCharacter("Ann", "Morgat"), ANN)
    assert "Morgath" not in str(refusal)
    game.refuses(NotAllowed, game.do, DeleteSavedNpc("Morgath"), ANN)


def test_a_full_library_takes_a_replacement_and_no_newcomer():
    game = Playthrough()
    saved = [SavedNpc(f"Foe {n}", PortableSheet()) for n in range(limits.SAVED_NPCS)]
    game.state = Campaign.of(game.state.book, [*game.state.all_rows(), *saved], game.state.last_entry)
    game.npc("Villain")
    game.refuses(OverLimit, game.do, SaveNpc("Villain"))
    assert event(game.do(SaveNpc("Villain", "foe 7")), NpcSaved).how is Saving.REPLACED


def test_a_troll_has_its_body_scale_hide_and_claws():
    game = Playthrough()
    game.character()
    game.do(Brew((ItemRow({"name": "Claws", "kind": "melee", "strikes": "rake d10+4 edged length 3"}),)))
    game.npc("Troll", body="gorilla", scale=1.6, hide=7, gear="Claws")
    game.do(SaveNpc("Troll"))
    game.do(AddNpc("Twin", "Troll"))
    troll = game.fighter("Twin")
    assert (troll.sheet.body, troll.stat("scale"), troll.stats.hide("piercing")) == ("gorilla", 160, 7)
    assert game.strike("Ann", by=GM, character="Twin").declared.weapon == "Claws"

    game.do(EditNpc("Troll", body="wolf", scale=2, hide=0))
    troll = game.fighter("Troll")
    assert (troll.sheet.body, troll.stat("scale"), troll.stats.hide("piercing")) == ("wolf", 200, 0)


@pytest.mark.parametrize(
    ("ruleset", "options", "refusal"),
    [
        ("bands", {"body": "wolf"}, NotInTheseRules),
        ("bands", {"scale": 2}, NotInTheseRules),
        ("bands", {"hide": 0}, NotInTheseRules),
        ("mastery", {"body": "teapot"}, Unknown),
        ("mastery", {"scale": 150}, OverLimit),
        ("mastery", {"scale": 0}, OverLimit),
        ("mastery", {"hide": -1}, OverLimit),
    ],
)
def test_a_monster_that_cannot_be_is_refused(ruleset, options, refusal):
    game = Playthrough(ruleset)
    game.npc("Ogre")
    game.refuses(refusal, game.npc, "Troll", **options)
    game.refuses(refusal, game.do, EditNpc("Ogre", **options))


def test_a_wounded_npc_keeps_their_body():
    game = Playthrough()
    game.npc("Ogre")
    game.do(ImposeCondition("stunned", character="Ogre"))
    game.refuses(Refusal, game.do, EditNpc("Ogre", body="wolf"), match="hurt")


def test_the_never_revealed_can_be_kept_later_and_only_once():
    game = Playthrough()
    game.npc("Seen")
    game.npc("Lurker", template="crossbowman", gear="5 Standard Bolt", hidden=True, position="90 10")
    before = game.fighter("Lurker")
    ended = game.do(End())
    assert [who.name for who in event(ended, NeverRevealed).npcs] == ["Lurker"]
    keep = KeepUnrevealed.button(ended.id)

    game.npc("Lurker")
    game.refuses(Refusal, game.do, keep, match="Another NPC")
    game.do(RemoveNpc("Lurker"))
    game.refuses(NotAllowed, game.do, keep, ANN)
    kept = game.do(keep, STUDY)

    after = game.fighter("Lurker")
    assert (after.who, after.sheet, after.position) == (before.who, before.sheet, Point(90, 10))
    assert game.state.quiver(after.id) == before.game.quiver(before.id)
    assert [each.name for each in roster.present(game.view())] == ["Lurker"]
    assert Viewer.private(game.view(ANN)).entry(kept) is None
    game.do(RemoveNpc("Lurker"))
    game.refuses(Stale, game.do, keep)


def test_nobody_is_kept_from_an_ending_that_was_undone():
    game = Playthrough()
    game.npc("Lurker", hidden=True)
    ended = game.do(End())
    game.do(UndoEntry(ended.id))
    game.refuses(Stale, game.do, KeepUnrevealed.button(ended.id))
