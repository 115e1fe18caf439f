"""Cards stay posted for years, so every id that was ever given out must still find its button."""

import pytest

from bot.client import COGS
from cogs.cards import presses
from cogs.cards.ids import Unknown, read_id, write_id

KINDS = {kind.__struct_config__.tag: kind for cog in COGS for kind in cog().press_handlers()}
POSTED = {
    "answer:10002:7.0.defence:dodge": presses.Answer(10002, "7.0.defence", "dodge"),
    "answer:10002:9.field:field held:soft:3": presses.Answer(10002, "9.field", "field held", "soft", 3),
    "afar:10002:7.0.setback:own words": presses.AnswerFromAfar(10002, "7.0.setback", "own words"),
    "pick:answer:10002:7.0.setback": presses.AnswerMenu("answer", 10002, "7.0.setback"),
    "ground:10002:9.field:soft:0": presses.GroundMenu(10002, "9.field", "soft", 0),
    "hazards:10002:9.field:soft:0": presses.HazardsMenu(10002, "9.field", "soft", 0),
    "again:7": presses.AttackAgain(7),
    "rearm:7": presses.ReadyAndShoot(7),
    "repeat:20001:8": presses.ShootAsReadied(20001, 8),
    "recover": presses.Recover(),
    "loot": presses.Loot(),
    "repair:20001:9": presses.Repair(20001, 9),
    "details:7:0": presses.Details(7, 0),
    "rule:7": presses.Ruling(7),
    "resolve": presses.ResolveAll(),
    "rally:20001:0": presses.ShakeItOff(20001, 0),
    "turn:12": presses.NextTurn(12),
    "order:1": presses.OrderPage(1),
    "staunch:20001": presses.Staunch(20001),
    "time:12": presses.PassTime(12),
    "keep:9": presses.Keep(9),
    "board": presses.PostBoard(),
    "offer:a-B_9": presses.TakeStep("a-B_9"),
}


@pytest.mark.parametrize(("rest", "press"), POSTED.items())
def test_an_id_is_read_and_written_as_it_always_was(rest, press):
    assert read_id(f"b:1f:{rest}", KINDS) == (31, press)
    assert write_id(31, press) == f"b:1f:{rest}"


def test_a_button_that_needs_no_campaign_names_none():
    assert write_id(31, presses.ChooseRuleset("bands", "")) == "b:0:setup:bands:"


@pytest.mark.parametrize(
    "custom_id",
    ["", "b", "b:1f", "b:zz:loot", "b:1f:juggle:7", "b:1f:again", "b:1f:again:x", "b:1f:again:1:2"],
)
def test_an_id_that_cannot_be_read_is_unknown(custom_id):
    assert read_id(custom_id, KINDS) == (0, Unknown())
