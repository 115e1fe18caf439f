"""The pictures that the commands send."""

import io

import pytest
from PIL import Image

from tests.support.battle_maps import universal_vtt
from tests.support.turns import boards

OLIVE = 128, 128, 0


@pytest.fixture
async def on_a_map(mastery):
    file = universal_vtt((40, 20), walls=[[(10, 0), (10, 20)]])
    await mastery.click(mastery.gm, await mastery.do(mastery.gm, "map load", file=("a.uvtt", file)), "Apply")
    await mastery.do(mastery.ann, "move", to="12.5 12.5")
    await mastery.do(mastery.gm, "npc add", name="Bandit", template="bandit", count=2, position="N3")
    return mastery


def commonest_colour(jpeg):
    return max(Image.open(io.BytesIO(jpeg)).getcolors(1 << 24))[1]


async def test_the_board_and_a_volley_are_drawn_on_the_maps_picture(on_a_map):
    table = on_a_map
    await table.do(table.gm, "turn order", names="Ann, Bandit")
    assert commonest_colour(await boards(table)[0].attachments[0].read()) == pytest.approx(OLIVE, abs=4)
    volley = await table.do(table.gm, "volley", character="Bandit", target="Ann")
    assert "Map of a volley aimed at C3" in volley.text
    assert commonest_colour(await volley.file()) == pytest.approx(OLIVE, abs=4)


@pytest.mark.parametrize("command", ["status", "map show"])
@pytest.mark.parametrize("place", ["C4", "AN20"])
async def test_someone_hidden_changes_only_the_gms_copy(on_a_map, command, place):
    table = on_a_map

    async def picture(who):
        reply = await table.do(who, command)
        return await reply.file(), reply.messages[-1].attachments[0].description

    players, gms = await picture(table.ann), await picture(table.gm)
    await table.do(table.gm, "npc add", name="Assassin", hidden=True, position=place)
    assert await picture(table.ann) == players
    jpeg, alt_text = await picture(table.gm)
    assert jpeg != gms[0]
    assert f"Assassin (foe, hidden, marked As) at {place}" in alt_text
