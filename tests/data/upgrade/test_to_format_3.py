"""What the step from format 2 adds."""

from copy import deepcopy

import pytest

from data.upgrade import StoredCampaign, run_steps
from rules.actions.rulings.undo import UndoEntry
from rules.engine.errors import Refusal
from rules.model.combatant import Sheet
from rules.model.game import Actor
from rules.rulesets.mastery.rows import LostBlood, Shock, Wound
from tests.support.format2 import expected, old_database
from tests.support.storage import opened

TABLE, SIDE, PREP = 1, 2, 3
ANN, ANNS_SECOND, BOB = 10_002, 20_001, 30_002
ROWS = [
    {"row": "scene", "id": TABLE, "channel": 7},
    {"row": "scene", "id": SIDE, "channel": 8},
    {"row": "scene", "id": PREP, "channel": 9, "gms_only": True},
    {"row": "combatant", "id": ANN, "name": "Ann", "player": 5},
    {"row": "combatant", "id": ANNS_SECOND, "name": "Amy", "player": 5},
    {"row": "combatant", "id": BOB, "name": "Bob", "player": 6},
    {"row": "combatant", "id": 40_002, "name": "Old", "player": 7, "retired": True},
]


def turn(scene, **fields):
    return {"row": "turn", "scene": scene, "round": 1} | fields


def presence(scene, who, **fields):
    return {"row": "presence", "scene": scene, "who": who} | fields


def upgraded(rows, *log):
    return run_steps(StoredCampaign("bands", [*ROWS, *rows], lambda: iter(log)), 2)


@pytest.mark.parametrize(
    ("rows", "added"),
    [
        ([], []),
        ([turn(TABLE, round=0)], []),
        ([turn(TABLE)], [(TABLE, ANN), (TABLE, BOB)]),
        (
            [turn(TABLE), {"row": "active", "person": 5, "who": ANNS_SECOND}],
            [(TABLE, ANNS_SECOND), (TABLE, BOB)],
        ),
        ([turn(TABLE), presence(TABLE, ANNS_SECOND)], [(TABLE, BOB)]),
        ([turn(TABLE), {"row": "position", "scene": TABLE, "who": ANN}], [(TABLE, BOB)]),
        ([turn(TABLE), presence(SIDE, ANN)], [(TABLE, BOB)]),
        ([turn(TABLE), presence(PREP, ANN)], [(TABLE, ANN), (TABLE, BOB)]),
        ([turn(TABLE, entry=8), turn(SIDE, entry=9)], [(SIDE, ANN), (SIDE, BOB)]),
        ([turn(TABLE, current={"who": ANN}), turn(SIDE, entry=9)], [(TABLE, ANN), (SIDE, BOB)]),
        ([turn(TABLE), turn(PREP, entry=9, current={"who": ANN})], [(TABLE, ANN), (TABLE, BOB)]),
    ],
)
def test_whoever_took_turns_with_no_row_is_put_in_one_fight(rows, added):
    assert upgraded(rows).rows == [*ROWS, *rows, *(presence(*each) for each in added)]


def test_undoing_a_first_deed_leaves_the_character_in_the_order():
    row = presence(TABLE, ANN, did="shoot")
    shot = {"id": 9, "kind": "shot", "encounter": TABLE, "changes": [{"after": row}]}
    (entry,) = upgraded([turn(TABLE), row], shot).read_log()
    assert entry["changes"] == [{"before": presence(TABLE, ANN), "after": row}]


@pytest.mark.parametrize(("number", "back"), [(9, [BOB]), (2, [])], ids=["made before it", "made since"])
def test_undoing_the_end_of_a_fight_brings_back_those_who_had_no_row(number, back):
    changes = [{"before": turn(TABLE)}, {"before": presence(TABLE, ANN)}]
    (entry,) = upgraded([], {"id": number, "kind": "end", "changes": [*changes]}).read_log()
    assert entry["changes"] == [*changes, *({"before": presence(TABLE, who)} for who in back)]


CAPTAIN, HIS_WOUND, TIME_PASSED = 550_001, 85, 90


async def test_old_wounds_have_their_aspect_and_their_lost_blood_goes_with_them(tmp_path):
    frozen = expected("mastery")
    gm = Actor(frozen["ids"]["users"]["Gwen"], "Gwen", frozen["ids"]["channels"]["table"])
    async with opened(old_database(tmp_path, "mastery")) as campaigns:
        state = await campaigns.state(frozen["campaigns"]["Greenwood"])
        assert {each.aspect for each in state.every(Wound) if "." in each.cause} >= {"piercing"}
        (wound,), (shock,) = state.rows(Wound, CAPTAIN), state.rows(Shock, CAPTAIN)
        assert shock.follows == wound.bleeding_as_origin
        with pytest.raises(Refusal) as refusal:
            await campaigns.execute(gm.channel, gm, UndoEntry(HIS_WOUND))
        (undo_all,) = refusal.value.steps[0].actions
        assert TIME_PASSED in undo_all.along
        state = (await campaigns.execute(gm.channel, gm, undo_all)).done.campaign
    assert state.rows(Wound, CAPTAIN) == state.rows(Shock, CAPTAIN) == []


@pytest.mark.parametrize("entry", [HIS_WOUND, TIME_PASSED])
async def test_the_fatigue_of_old_lost_blood_goes_with_its_cause(tmp_path, entry):
    frozen = expected("mastery")
    gm = Actor(frozen["ids"]["users"]["Gwen"], "Gwen", frozen["ids"]["channels"]["table"])
    async with opened(old_database(tmp_path, "mastery")) as campaigns:
        state = await campaigns.state(frozen["campaigns"]["Greenwood"])
        (wound,) = state.rows(Wound, CAPTAIN)
        assert state.rows(LostBlood, CAPTAIN) == [LostBlood(CAPTAIN, wound.bleeding_as_origin, 1)]
        with_all_since = UndoEntry(entry, tuple(range(entry, state.last_entry + 1)))
        state = (await campaigns.execute(gm.channel, gm, with_all_since)).done.campaign
    assert state.rows(LostBlood, CAPTAIN) == []
    assert state.get(Sheet, CAPTAIN).stats.get("fatigue", 0) == 0


def sheet(fatigue, **fields):
    return {"row": "sheet", "who": ANN, "stats": {"fatigue": fatigue}} | fields


WOUND = {"row": "wound", "who": ANN, "cause": "1", "location": "neck", "bleeding": True}
BLOOD = {"row": "lost_blood", "who": ANN, "follows": f"{ANN}/1/bleeding", "points": 2}


@pytest.mark.parametrize(
    ("wounds", "then", "void", "fatigue", "blood"),
    [
        ([WOUND], sheet(13, notes="Rope"), False, 3, [BLOOD]),
        ([WOUND], sheet(7), False, 7, []),
        ([WOUND], sheet(7), True, 3, [BLOOD]),
        ([], sheet(13, notes="Rope"), False, 13, []),
    ],
    ids=["another edit", "set by hand", "set and undone", "the wound has gone"],
)
def test_lost_blood_leaves_the_sheet_where_it_can_be_told_apart(wounds, then, void, fatigue, blood):
    shock = {"row": "shock", "who": ANN, "cause": "2-1", "number": 1, "steps": 2}
    bled = {"event": "bled", "location": "neck", "points": 2}
    log = [
        {"id": 1, "kind": "wound", "changes": [{"after": WOUND}]},
        {
            "id": 2,
            "kind": "time",
            "events": [bled],
            "changes": [{"before": sheet(3), "after": sheet(13)}, {"after": shock}],
        },
        {"id": 3, "kind": "sheet", "void": void, "changes": [{"before": sheet(13), "after": then}]},
    ]
    rows = deepcopy([*ROWS, *wounds, sheet(13) if void else then])
    new = run_steps(StoredCampaign("mastery", rows, lambda: iter(deepcopy(log))), 2)
    assert [each["stats"]["fatigue"] for each in new.rows if each["row"] == "sheet"] == [fatigue]
    assert [each for each in new.rows if each["row"] == "lost_blood"] == blood

    # Replaying the log must come to the same rows, or an undo would not restore them.
    replayed = {"sheet": sheet(3)}
    for change in (each for entry in new.read_log() if not entry.get("void") for each in entry["changes"]):
        kind = (change.get("before") or change["after"])["row"]
        assert replayed.get(kind) == change.get("before")
        replayed[kind] = change["after"]
    assert (replayed["sheet"]["stats"]["fatigue"], replayed.get("lost_blood")) == (
        fatigue,
        next(iter(blood), None),
    )
