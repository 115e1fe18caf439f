"""A card outlives the version that posted it, so whatever an id holds is answered without a fault."""

from random import Random

import msgspec
import pytest

from cogs.cards.panel import OfferPress, PanelPress
from cogs.cards.turn import ActFor
from tests.cogs.test_button_ids import KINDS
from tests.support.quick_table import CHANNEL, GM, QuickTable

NUMBERS = ("1", "0", "-9", "9" * 19)
WORDS = ("juggle", "")


def odd_fields(kind, key):
    """Each of its fields in turn is odd, and the rest are such as can be read."""
    choices = []
    for field in msgspec.inspect.type_info(kind).fields:
        if issubclass(kind, PanelPress) and field.name == "key":
            choices.append([key, "t0", "c" + "9" * 19])
        elif isinstance(field.type, msgspec.inspect.EnumType):
            choices.append(list(field.type.cls))
        elif isinstance(field.type, msgspec.inspect.LiteralType):
            choices.append(field.type.values)
        else:
            choices.append(WORDS if isinstance(field.type, msgspec.inspect.StrType) else NUMBERS)
    usual = [each[0] for each in choices]
    odd = ((*usual[:at], value, *usual[at + 1 :]) for at, values in enumerate(choices) for value in values)
    return dict.fromkeys([tuple(usual), *odd])


@pytest.fixture
async def fight(tmp_path, monkeypatch):
    monkeypatch.setattr("cogs.images.draw", lambda figure, ground: b"")
    table = QuickTable(tmp_path / "bowshot.db", Random(1))
    await table.start()
    await table.do(GM, "gm setup", ruleset="mastery")
    await table.do(GM, "character create", name="Ann", template="archer")
    await table.do(GM, "move", to="0")
    await table.do(GM, "npc add", template="bandit", position="30")
    yield table
    await table.stop()


async def test_nothing_in_an_id_is_a_fault(fight):
    campaign, (ann, _) = await fight.bot.campaigns.find(CHANNEL), (await fight.game()).battlefield.members
    card, key, faults = (await fight.do(GM, "status")).private, f"c{ann.id}", []
    # An offer's fields come from the rules all together, and mean nothing one by one.
    for tag, kind in ((tag, kind) for tag, kind in KINDS.items() if kind is not OfferPress):
        # Discord sends only a value that the menu was posted with.
        values = [key if kind is ActFor else "1"]
        for fields in odd_fields(kind, key):
            control = {"custom_id": ":".join((f"b:{campaign:x}", tag, *fields)), "type": 3}
            with fight.storing_nothing():
                reply = await fight.press(GM, card, control, values)
            if any(each.title == "Something went wrong" for each in reply.messages):
                faults.append((tag, *fields))
    assert faults == []


async def test_a_ruleset_that_the_bot_no_longer_has_brings_those_that_it_does(tmp_path):
    table = QuickTable(tmp_path / "bowshot.db", Random(1))
    await table.start()
    try:
        card = (await table.run(GM, "status")).private
        reply = await table.press(GM, card, {"custom_id": "b:0:setup:juggle:", "type": 2})
    finally:
        await table.stop()
    assert reply.private.title == "No campaign here yet"
