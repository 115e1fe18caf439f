"""What many tests of the commands set up, and read back."""

ARROW = "Standard Arrow"
HIT, MISS = 12, 91
"""Neither is a critical in mastery, nor a Complication in bands."""


async def bandits(table, count=1, **options):
    return await table.do(table.gm, "npc add", name="Bandit", template="bandit", count=count, **options)


async def goblins(table, count=1, **options):
    """They make no defence and wear nothing."""
    await table.do(table.gm, "npc add", name="Gob", count=count, **options)
    await table.do(table.gm, "npc edit", character="Gob", defence="ignore")


async def fire(table, target, dice, who=None, **options):
    """Ann's shot from 20 away, unless the options say otherwise."""
    table.dice.load(**dice)
    return await table.do(who or table.ann, "shoot", target=target, **{"distance": "20"} | options)


async def crossbowman(table):
    """Someone who has just loosed their only loaded bolt."""
    cy = table.member("Cy")
    await table.do(cy, "character create", name="Cy", template="crossbowman")
    table.dice.load(attack=MISS)
    return cy, await table.do(cy, "shoot", target="Straw Butt")


async def shots(table):
    return [entry for entry in await table.log(table.gm) if entry["kind"] == "shot"]


async def state_of(table, name):
    """Wounds and conditions, as the sheet gives them."""
    sheet = (await table.do(table.gm, "character show", character=name)).messages[0].embeds[0]
    return next(field.value for field in sheet.fields if field.name == "State")
