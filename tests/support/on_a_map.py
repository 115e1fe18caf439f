"""Laying out a map, its walls and its people, through the commands."""

from rules.model.battlefield import battlefield_of
from tests.support.battle_maps import universal_vtt
from tests.support.turns import game_of

TOMB = (
    "tomb.dd2vtt",
    universal_vtt((10, 5), walls=[[(5, 0), (5, 2)], [(5, 3), (5, 5)]], doors=[[(5, 2), (5, 3)]]),
)
"""Two rooms, with a shut door between E3 and F3."""


async def load(table, file=TOMB, channel=None, **options):
    preview = await table.do(table.gm, "map load", file=file, channel=channel, **options)
    return await table.click(table.gm, preview, "Apply")


async def place(table, **positions):
    for name, at in positions.items():
        await table.do(table.gm, "move", character=name, to=at)


async def add(table, name, at, **options):
    return await table.do(table.gm, "npc add", name=name, template="bandit", position=at, **options)


async def draw(table, start, end, height="full"):
    return await table.do(table.gm, "map wall", start=start, end=end, height=height)


async def squares(table):
    campaign = await game_of(table)
    field = battlefield_of(campaign, campaign.scene_of(table.channel.id))
    return {who.name: field.ground.square_at(field.positions[who.id]) for who in field.members}
