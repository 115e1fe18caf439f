"""What each kind of tactics does, as a table would see it."""

from itertools import pairwise

import pytest

from rules.actions.deeds.advance import StoodUp, Went
from rules.actions.deeds.ready import Readied
from rules.actions.effects.conditions import ImposeCondition
from rules.actions.gear.quiver import Restock
from rules.actions.maps.doors import DoorUsed
from rules.actions.maps.layout import LoadMap
from rules.actions.people.npcs import EditNpc
from rules.actions.tactics.choice import choose
from rules.actions.tactics.turn import LetThemAct, StayedPut
from rules.actions.turns.order import SetOrder
from rules.actions.turns.taking_part import LeftFight, Surrender, Surrendered
from rules.combat.tactics import tactic_of
from rules.engine.errors import NoDistance
from rules.model.combatant import DROPPED, Condition
from rules.model.encounter import Stride
from rules.model.maps import Grid, Wall
from rules.rulesets.mastery.rows import Wound
from tests.support.fights import Field, both_rulesets
from tests.support.game import ANN, BOB, GM, Playthrough, events

pytestmark = both_rulesets


@pytest.mark.parametrize(
    ("template", "tactic"),
    [("bandit", "archer"), ("guard", "archer"), ("raider", "fighter"), ("wolf", "fighter"), ("stag", "flee")],
)
def test_the_default_follows_from_the_gear_or_the_beast(ruleset, template, tactic):
    table = Playthrough(ruleset)
    table.npc("It", template=template)
    assert tactic_of(table.fighter("It")) == tactic


def test_choosing_changes_nothing_and_throws_no_die(ruleset):
    field = Field(ruleset, "raider", 4)
    game = field.view()
    assert choose(field.npc_in(game)).is_open
    assert not any((game.changed(), game.dice.thrown, game.events))


def test_an_archer_shoots_from_where_they_are_and_reloads(ruleset):
    field = Field(ruleset, "guard", 14)
    first, second = field.act(), field.act()
    assert ([each.declared.kind for each in first.attacks], events(first, Went)) == (["shot"], [])
    assert events(second, Readied)


def test_an_archer_steps_back_from_a_swordsman_and_still_shoots(ruleset):
    entry = Field(ruleset, "bandit", 3, ann="skirmisher").act()
    assert [each.heading_for for each in events(entry, Went)] == ["away from"]
    assert entry.attacks[0].declared.kind == "shot"


def test_an_archer_who_is_reached_draws_a_sidearm(ruleset):
    assert Field(ruleset, "bandit", 1).act().attacks[0].declared.weapon == "Club"


def test_an_archer_with_no_arrows_closes(ruleset):
    field = Field(ruleset, "bandit", 4)
    arrow = "Standard Arrow" if ruleset == "mastery" else "Arrow"
    field.do(Restock("set", arrow, 0, character="Foe"))
    assert field.act().attacks[0].declared.weapon == "Club"


def test_an_archer_moves_for_a_line_of_fire(ruleset):
    field = Field(ruleset, "bandit", 8, walls=[(8, 9.5, 8, 11.5)])
    entry = field.act()
    assert events(entry, Went)
    assert not entry.attacks[0].declared.lob


def test_an_archer_under_fire_gets_behind_a_low_wall(ruleset):
    field = Field(ruleset, "bandit", 14, walls=[(13, 11, 13, 16, 0.75)])
    assert field.act().attacks
    assert field.view().battlefield.wall_cover(field.fighter("Ann").id, field.fighter("Foe").id)


def test_a_fighter_goes_for_the_nearest_and_never_the_fallen_or_the_surrendered(ruleset):
    field = Field(ruleset, "wolf", 3)
    field.character("Bob", by=BOB)
    field.place("Bob", -1)
    assert field.act().attacks[0].declared.target.name == "Ann"
    field.resolve()
    field.do(Surrender(), ANN)
    assert field.act().attacks[0].declared.target.name == "Bob"


def test_a_fighter_gets_up_and_picks_up_their_weapon(ruleset):
    field = Field(ruleset, "raider", 1)
    field.do(ImposeCondition("prone", character="Foe"))
    foe = field.fighter("Foe")
    field.put(Condition(foe.id, DROPPED, foe.melee_options()[0].weapon, scene=foe.game.scene))
    entry = field.act()
    assert events(entry, StoodUp)
    assert events(entry, Readied)[0].cleared == (DROPPED,)


@pytest.mark.parametrize(("template", "opens"), [("thug", True), ("wolf", False)])
def test_a_fighter_opens_a_door_and_a_beast_cannot(ruleset, template, opens):
    walls = [(4, 0, 4, 13), (4, 13, 4, 14, 0, "door"), (4, 14, 4, 30)]
    field = Field(ruleset, template, 6, walls=walls)
    entries = [field.act() for _ in range(4)]
    assert any(events(each, DoorUsed) for each in entries) == opens
    assert any(each.attacks for each in entries) == opens


def test_a_fighter_climbs_where_there_is_no_other_way(ruleset):
    field = Field(ruleset, "man-at-arms", 6, walls=[(4, 0, 4, 30, 2.5)])
    field.do(EditNpc("Foe", gear="Club", stats="climbing 95" if ruleset == "mastery" else "athletics 95"))
    gaits = [each.gait for _ in range(5) for each in events(field.act(), Went)]
    assert "climb" in gaits


def test_one_who_holds_never_moves(ruleset):
    field = Field(ruleset, "raider", 4, tactics="hold")
    assert events(field.act(), StayedPut)
    field.place("Ann", 3)
    assert field.act().attacks


def test_a_stag_runs_and_then_is_gone(ruleset):
    field = Field(ruleset, "stag", 6)
    assert events(field.act(), Went)[0].gait == "run"
    assert events(field.act(), LeftFight)


@pytest.mark.parametrize(("template", "surrenders"), [("thug", True), ("stag", False)])
def test_someone_cornered_surrenders_and_a_beast_turns_at_bay(ruleset, template, surrenders):
    field = Field(ruleset, template, 0.6, tactics="flee")
    unit = field.state.book.arms_length
    corners = [(1.5, 10.1), (2.8, 10.1), (2.8, 10.9), (1.5, 10.9), (1.5, 10.1)]
    walls = [Wall(*(unit * each for each in (*one, *other))) for one, other in pairwise(corners)]
    field.do(LoadMap(Grid(30, 30, unit), tuple(walls)))
    field.place("Ann", 0)
    field.place("Foe", 0.6)
    entry = field.act()
    assert (bool(events(entry, Surrendered)), bool(entry.attacks)) == (surrenders, not surrenders)


@pytest.mark.parametrize("why", ["neutral", "unaware"])
def test_a_neutral_and_the_unaware_keep_out_of_it(ruleset, why):
    field = Field(ruleset, "raider", 1)
    field.do(EditNpc("Foe", side=why) if why == "neutral" else ImposeCondition(why, character="Foe"))
    assert events(field.act(), StayedPut)


def test_a_choice_is_the_same_whatever_is_secret(ruleset):
    """Neither a hidden foe at their elbow nor a target's numbers change it."""

    def chosen(*, secrets):
        field = Field(ruleset, "bandit", 10, side="ally")
        for name, x in ("Near", 16), ("Far", 20):
            field.npc(name, template="thug")
            field.place(name, x)
        if secrets:
            field.do(EditNpc("Near", stats="dodge 99" if ruleset == "mastery" else "defense 99"))
            field.npc("Lurker", template="thug", hidden=True)
            field.place("Lurker", 11)
        return choose(field.npc_in(field.view())).deeds

    assert chosen(secrets=True) == chosen(secrets=False)


def test_with_no_positions_they_go_by_the_last_shot_or_say_why_not(ruleset):
    table = Playthrough(ruleset)
    table.character()
    table.npc("Foe", template="bandit")
    table.do(SetOrder("Foe, Ann"))
    act = LetThemAct(turn=table.view().turn.entry)
    table.refuses(NoDistance, table.do, act, GM, match="Place both sides")
    table.shoot("Foe", distance="20", dice={"attack": 98, "defence": 1})
    assert table.do(act).attacks[0].declared.range.distance == 20


def test_an_archer_just_round_a_corner_from_their_foe_comes_round_it(ruleset):
    field = Field(ruleset, "bandit", 1, walls=[(2.5, 0, 2.5, 11.2)])
    assert any(field.act().attacks for _ in range(2))


def test_a_far_better_shot_than_swordsman_steps_back_unless_cornered(ruleset):
    assert Field(ruleset, "poacher", 1).act().attacks[0].declared.kind == "shot"
    niche = [(3.2, 9, 3.2, 12), (2.6, 10.3, 3.2, 10.3), (2.6, 10.7, 3.2, 10.7)]
    assert Field(ruleset, "poacher", 1, walls=niche).act().attacks[0].declared.kind == "strike"


def test_someone_who_has_backed_away_does_not_pick_up_what_they_dropped(ruleset):
    field = Field(ruleset, "thug", 1)
    foe = field.fighter("Foe")
    field.put(Condition(foe.id, DROPPED, foe.melee_options()[0].weapon, scene=foe.game.scene))
    field.do(EditNpc("Foe", morale="withdrawing"))
    entry = field.act()
    assert events(entry, Went)
    assert not events(entry, Readied)


def test_a_fighter_strikes_with_what_hits_hardest_unless_they_have_thrown_it(ruleset):
    near, far = Field(ruleset, "man-at-arms", 1), Field(ruleset, "man-at-arms", 7)
    usual = near.fighter("Foe").melee_options()[0].weapon
    assert near.act().attacks[0].declared.weapon == ("Spear" if ruleset == "mastery" else usual)
    blows = [each.declared for _ in range(4) for each in far.act().attacks if each.declared.kind == "strike"]
    assert {each.weapon for each in blows} == {usual}


@pytest.mark.parametrize(("skill", "throws"), [(60, True), (1, False)])
def test_a_fighter_does_not_throw_a_weapon_away(ruleset, skill, throws):
    stats = f"throwing {skill}" if ruleset == "mastery" else f"ranged {skill}, athletics {skill}"
    assert bool(Field(ruleset, "raider", 8, stats=stats).act().attacks) == throws


@pytest.mark.parametrize(
    ("template", "gap", "weapons"),
    [("bandit", 3, []), ("slinger", 8, []), ("guard", 14, ["Crossbow"])],
)
def test_an_archer_who_cannot_get_up_stays_put_and_shoots_only_a_crossbow(ruleset, template, gap, weapons):
    field = Field(ruleset, template, gap)
    _bring_down(field, ruleset)
    entry = field.act()
    assert not events(entry, Went)
    assert len(entry.attacks) == len(weapons)
    assert all(name in each.declared.weapon for name, each in zip(weapons, entry.attacks, strict=True))


def test_a_fighter_who_cannot_get_up_throws_nothing(ruleset):
    stats = "throwing 90" if ruleset == "mastery" else "ranged 90, athletics 90"
    field = Field(ruleset, "raider", 4, stats=stats)
    _bring_down(field, ruleset)
    assert not field.act().attacks


def test_a_gm_may_still_have_someone_shoot_a_bow_from_the_ground(ruleset):
    field = Field(ruleset, "bandit", 8)
    _bring_down(field, ruleset)
    assert field.shoot("Ann", GM, character="Foe").declared.kind == "shot"


def _bring_down(field, ruleset):
    """By a grievous leg wound, or in rules with none by having no movement left to rise with."""
    field.do(ImposeCondition("prone", character="Foe"))
    foe = field.fighter("Foe")
    if ruleset == "mastery":
        field.put(Wound(foe.id, "1", "left thigh", 4))
        field.do(EditNpc("Foe", morale="steady"))
    else:
        field.put(Stride(foe.game.scene, foe.id, 1, 100))
