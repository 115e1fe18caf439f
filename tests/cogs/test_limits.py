"""Every command and button at the limits. The harness holds each request to Discord's sizes."""

import re
from types import SimpleNamespace

import discord
import pytest
from markdown_it import MarkdownIt

from rules.engine import limits
from rules.registry import RULESETS
from tests.support.battle_maps import universal_vtt
from tests.support.table import controls_of

MARKDOWN = "[z](http://z.io) **z** <@1> ||z|| `z` _z_ @here www.z.io ~~z~~ <#1> <t:1> z.com\n# z\n> z "
EMOJI = "🏹"
_PARSER = MarkdownIt("commonmark", {"linkify": True}).enable(["linkify", "strikethrough"])
_ALIVE = re.compile(r"<(@[!&]?|#|t:)\d+>|@here|@everyone|\|\|z\|\|")
_QUIET = ("Erase", "Approve", "Import")


def filled(pattern, start, length=limits.NAME):
    return f"{start}{pattern * length}"[:length].replace("\n", " ")


def check_stays_text(message):
    """The user's marks are all round a lone z, so none of the card's own formatting is taken for them."""
    texts = [re.sub(r"(?m)^<@\d+> ", "", message.content or "")]
    for embed in message.embeds:
        texts += [embed.title, embed.description, *(field.value for field in embed.fields)]
        for bare in (embed.author.name, embed.footer.text):
            assert not re.search(r"<[@#]\d|@here|://", bare or ""), bare
    for text in filter(None, texts):
        html = _PARSER.render(text)
        assert not re.search(r"<a |<img |<h\d|<[uo]l|>z</", html), text
        assert not _ALIVE.search(re.sub(r"\\.", " ", text)), text


class Sweep:
    """Runs commands, presses each new button that they bring, and checks all that comes back."""

    def __init__(self, table):
        self.table, self.used, self.pressed = table, set(), set()

    async def do(self, who, command, /, *, press=True, refused=False, **options):
        reply = await self.table.run(who, command, **options)
        assert reply.refused == refused, reply.text
        self.used.add(command)
        await self.check(who, reply, command if press else None)
        return reply

    async def check(self, who, reply, origin):
        assert "Something went wrong" not in reply.text
        for message in reply.messages:
            check_stays_text(message)
        # The last buttons first: an answer takes the others away.
        for label in reversed(reply.buttons if origin else []):
            # Act opens the same panel wherever it is, so that is gone through once.
            source = "panel" if label == "Act" else origin
            kind = (source, label.partition(" · ")[0])
            if kind not in self.pressed and label in reply.buttons and label not in _QUIET:
                self.pressed.add(kind)
                presser = who if reply.holding(label).ephemeral else self.table.gm
                await self.check(presser, await self.table.click(presser, reply, label), source)


async def save_and_delete(sweep, npc, name):
    do, gm = sweep.do, sweep.table.gm
    await do(gm, "npc save", character=npc, name=name)
    await do(gm, "npc library")
    await do(gm, "npc library", name=name)
    await do(gm, "encounter save", name=name)
    await do(gm, "encounter list")
    await do(gm, "encounter show", name=name, press=False)
    await do(gm, "encounter start", name=name, refused=True, press=False)
    adventure = await (await do(gm, "encounter export")).file()
    await do(gm, "encounter delete", name=name)
    await do(gm, "npc delete", name=name)
    await do(gm, "encounter import", file=("adventure.json", adventure))


async def close_and_fight(sweep, hero, friend, horde, note, *, mastery):
    do, gm, ann = sweep.do, sweep.table.gm, sweep.table.ann
    await do(gm, "gm wound", character=f"party, {horde}", action="clear")
    await do(ann, "roll", dice="+".join(["2d100"] * 10), note=note)
    await do(gm, "test", character=horde, skill="melee")
    await do(gm, "move", character=horde, to="900")
    await do(gm, "cover", character=horde, height="high")
    await do(ann, "strike", target=f"{horde} 3", note=note, refused=True)
    await do(gm, "move", character=horde, to=hero)
    await do(gm, "strike", character=horde, target=f"{hero}, {friend}", note=note)
    await do(gm, "gm wound", character="party", action="clear")
    blow = {"aspect": "edged", "location": "left thigh"} if mastery else {}
    sweep.table.dice.load(shock=[1] * limits.COMBATANTS)
    await do(gm, "gm wound", character=horde, impact="d2+12", **blow)
    if mastery:
        await do(gm, "gm wound", character=horde, amount="S3", location="neck", bleeding=True, press=False)
    await do(ann, "staunch", target=f"{horde} 9", refused=True)
    await do(gm, "staunch", character=horde, refused=not mastery, press=False)
    await do(ann, "treat", target=horde, refused=True)
    await do(gm, "gm time", days=limits.DAYS)


@pytest.mark.parametrize("pattern", [MARKDOWN, EMOJI], ids=["markdown", "emoji"])
@pytest.mark.parametrize("ruleset", RULESETS)
async def test_every_command_fits_and_keeps_text_as_text(table, ruleset, pattern):
    sweep, mastery = Sweep(table), ruleset == "mastery"
    do, gm, ann, bob = sweep.do, table.gm, table.ann, table.member(filled(pattern, "P", 32))
    hero, friend, item, fog = (filled(pattern, start) for start in "ABIF")
    horde, lurker = filled(pattern, "H", limits.NAME - 4).strip(), filled(pattern, "L")
    note, foe = filled(pattern, "", limits.NOTE), f"{horde} 100"
    arrow = "Standard Arrow" if mastery else "Arrow"

    await do(gm, "gm setup", ruleset=ruleset, campaign=filled(pattern, "C"))
    await do(ann, "character create", name=hero, template="archer")
    await do(bob, "character create", name=friend, template="crossbowman")
    await do(gm, "gm homebrew", name=item, like=arrow)
    await do(gm, "gm homebrew")
    await do(ann, "quiver add", item=item, count=limits.ITEMS)
    await do(ann, "quiver remove", item=item, count=5)
    await do(ann, "quiver set", item=item, count=3, damaged=True)
    await do(ann, "quiver give", item=item, count=5, to=friend)
    await do(ann, "quiver repair")
    await do(ann, "move", to="0")
    await do(bob, "move", to="0 5")
    near = "150" if mastery else "20"
    await do(gm, "npc add", name=horde, template="bandit", count=limits.COMBATANTS - 3, position=near)
    await do(gm, "npc add", name=lurker, template="bandit", hidden=True, position="10 10")
    await do(gm, "npc add", name="One too many", refused=True)
    for number in range(limits.MODIFIERS - 1):
        await do(gm, "gm modifier", name=filled(pattern, f"{number}"), value=(-1) ** number)
    await do(gm, "gm modifier", name=fog, value=1, shooter=hero)

    await do(ann, "odds", target=foe, ammo=item)
    await do(ann, "aim", **({"at": "head"} if mastery else {"ap": 1}))
    table.dice.load(attack=12, defence=91)
    shot = await do(
        ann, "shoot", target=foe, ammo=item, note=note, **({} if mastery else {"crowd": f"{horde} 1"})
    )
    await do(gm, "gm rule", entry=shot.entry, outcome="hit", target=f"{horde} 2", reason=note)
    await do(ann, "shoot", target=horde, refused=True)
    await do(ann, "shoot", target=note, refused=True)
    table.dice.load(attack=91, defence=91)
    await do(bob, "shoot", target=foe, press=False)
    await do(bob, "ready", press=False)
    await do(bob, "shoot", target=foe, distance="90000", refused=True)
    await do(bob, "evade")
    await do(ann, "test", skill="dodge" if mastery else "defense")
    await do(ann, "character condition", condition="prone")
    if not mastery:
        await do(gm, "npc edit", character=f"{horde} 4", gear="Pistol")
        table.dice.load(attack=[22, 91], defence=88)
        await do(gm, "shoot", character=f"{horde} 4", target=foe, also="Straw Butt", note=note)
    await do(ann, "undo")

    await do(gm, "turn order", names=horde)
    # The sweep has pressed Leave out for both of them.
    await do(bob, "turn join")
    await do(bob, "turn leave")
    await do(gm, "move", character=hero, to="0")
    await do(gm, "move", character=friend, to="0 5")
    await do(gm, "map load", file=(f"{filled(pattern, 'M')}.dd2vtt", universal_vtt()))
    await do(gm, "map wall", start="C1", end="C4", height="low")
    await do(ann, "map show")
    await do(gm, "map clear")
    await do(gm, "encounter forecast", refused=True)
    await do(gm, "turn next")
    await do(ann, "turn show")
    await do(gm, "turn board")
    await do(gm, "evade", character=horde)
    await do(gm, "move", character=horde, by="-5")
    await do(gm, "gm condition", character=horde, condition="prone")
    await do(gm, "gm condition", character=horde, condition="prone", off=True)
    await do(gm, "gm wound", character=foe, amount="1", **({"location": "neck"} if mastery else {}))
    await do(gm, "volley", target=horde, character=lurker, shafts=20, refused=not mastery)
    await do(gm, "shoot", target=friend, character=lurker, note=note, press=False)
    salvo = await do(gm, "shoot", target=hero, character=horde, note=note, press=False)
    await do(ann, "status", press=False)
    await do(gm, "status")
    await sweep.check(gm, await table.click(gm, salvo, "Details"), None)
    for command in ("npc show", "npc reveal", "npc remove"):
        await do(gm, command, character=lurker)
    await do(gm, "npc edit", character=horde, stats="initiative 3")
    await save_and_delete(sweep, foe, filled(pattern, "S"))
    await close_and_fight(sweep, hero, friend, horde, note, mastery=mastery)

    for command in ("log", "quiver show", "quiver history", "character show", "character list", "privacy"):
        await do(ann, command)
    # A name of 64 emoji is more than a suggestion can hold, and is left out.
    for option in ("target", "crowd", "character"):
        assert await table.suggest(gm, "shoot", option) or pattern == EMOJI
    assert await table.suggest(ann, "shoot", "ammo")
    assert await table.suggest(gm, "undo", "entry")
    await do(ann, "help")
    await do(gm, "gm settings")
    await do(gm, "gm wound", character="party", action="clear", press=False)
    await do(ann, "recover", press=False)
    await do(gm, "gm end", fled=f"{horde} 1", press=False)
    await do(gm, "gm wound", character="party", action="clear")
    await do(ann, "loot", item=arrow, count=1)
    await do(gm, "loot", character="party")
    await do(ann, "quiver set", item=item, count=0)
    await do(ann, "quiver make", item=item, dozens=limits.DOZENS, refused=not mastery)
    await do(ann, "character equip", item="Sling")
    await do(ann, "character unequip", item="Sling")
    await do(ann, "character defence", choice="best")
    await do(ann, "character edit", name=filled(pattern, "N"))
    sheet = await (await do(ann, "character export")).file()
    await do(ann, "character import", file=("sheet.json", sheet), name=hero)
    await do(ann, "character use", character=hero)
    await do(ann, "character retire")
    await do(gm, "gm import", file=("campaign.json", await (await do(gm, "gm export")).file()))
    await do(gm, "npc add", channel=await table.thread(), name=lurker, press=False)
    (elsewhere,) = await table.suggest(gm, "gm resume", "encounter")
    await do(gm, "gm resume", encounter=elsewhere)
    await do(gm, "gm staff", user=bob)
    await do(gm, "gm handover", to=bob)

    commands = {each.qualified_name for each in table.bot.tree.walk_commands() if hasattr(each, "callback")}
    assert sweep.used == commands


@pytest.mark.parametrize("pattern", [MARKDOWN, EMOJI], ids=["markdown", "emoji"])
async def test_the_largest_volley_is_one_card_and_one_entry(mastery, pattern):
    gm, horde = mastery.gm, filled(pattern, "H", limits.NAME - 4).strip()
    await mastery.do(
        gm, "npc add", name=horde, template="bandit", count=limits.COMBATANTS - 1, position="500"
    )
    await mastery.do(gm, "npc add", name="Wall", template="bandit", position="0")
    volley = await mastery.do(gm, "volley", target=horde, character="Wall", shafts=limits.SHAFTS)
    # The GM alone is also shown the tests of morale.
    (card,) = [each for each in volley.messages if not each.ephemeral]
    check_stays_text(card)
    assert "from 500 shafts" in volley.text
    assert card.attachments
    labels = [control["label"] for control in controls_of(card)]
    assert [each for each in labels if not each.startswith("Staunch")] == ["Shoot again", "Details", "Ruling"]
    assert [each["id"] for each in await mastery.log(gm) if each["kind"] == "shot"] == [volley.entry] * 500
    for reply in (await mastery.click(gm, volley, "Details"), await mastery.do(mastery.ann, "status")):
        check_stays_text(reply.messages[0])


@pytest.mark.parametrize("live", ["**z**", "[z](http://z.io)", "<@1>", "||z||", "www.z.io", "# z", "`z`"])
def test_the_check_sees_what_comes_alive(live):
    embed = discord.Embed(description=live)
    with pytest.raises(AssertionError):
        check_stays_text(SimpleNamespace(content="", embeds=[embed]))
