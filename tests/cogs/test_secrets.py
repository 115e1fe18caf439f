"""Players never see an NPC's numbers, nor that a hidden NPC exists."""

import json
import re

import pytest
from discord import AppCommandOptionType as Type

from tests.support.sweep import commands, controls_in, press, required, sample, verb_of
from tests.support.table import controls_of, text_of
from tests.support.turns import tap, turn_card

HIDDEN = "Zyxwraith"
HIDDEN_WORDS = re.compile(rf"{HIDDEN}|moonlit|\b91[0-9]\b", re.IGNORECASE)
"""The hidden one's name, the modifier on them, and where they stand."""
NUMBERS = re.compile(r"(?<![#\d.,])\b(7[0-9][0-9]|38[0-9]|4,?3[0-9][0-9])\b")
"""Skills and health are in the 700s, armour in the 380s and the quiver in the 4,300s."""
MORALE_WORDS = re.compile(r"morale|withdrawing|routed|catatonic|brave|the rally|Tactics:|their ground", re.I)
GAMES = {
    "mastery": {
        "stats": "archery 757, melee 751, shock 753, initiative 759, dodge 45",
        "armour": "kind armour, covers head/arms/torso/legs, piercing 387",
        "arrow": "Standard Arrow",
    },
    "bands": {
        "stats": "ranged 757, athletics 751, health 753, initiative 759, defense 15",
        "armour": "kind armour, armour 387",
        "arrow": "Arrow",
    },
}


@pytest.fixture(autouse=True)
def _no_drawing(monkeypatch):
    """Nothing here reads a picture. Its description is still made, and is searched like any other text."""
    monkeypatch.setattr("cogs.images.draw", lambda figure, ground: b"")


class Onlooker:
    """Everything that has reached Ann's screen, including what has been edited away since."""

    def __init__(self, table):
        self.table, self.seen, self.files, self.pressed = table, set(), set(), {}

    async def note(self, messages):
        for message in messages:
            controls = controls_of(message)
            options = [option for control in controls for option in control.get("options", ())]
            labels = (each.get("label", "") for each in (*controls, *options))
            self.seen.add(re.sub(r"<@\d+>", "", "\n".join([text_of(message), *labels])))
            for file in message.attachments:
                if not file.filename.endswith(".jpg") and file.id not in self.files:
                    self.files.add(file.id)
                    self.seen.add((await file.read()).decode())

    async def look(self):
        await self.note(self.table.channel.history(viewer=self.table.ann))

    async def own(self, reply):
        await self.note(reply.messages)
        if reply.result.modal:
            self.seen.add(json.dumps(reply.result.modal["components"]) + reply.result.modal["title"])

    async def gm(self, command, /, **options):
        """Discord shows everyone the options of a command that is answered in public."""
        reply = await self.table.do(self.table.gm, command, **options)
        if not reply.messages[0].ephemeral:
            self.seen.add(f"/{command} {options}")
        await self.look()
        return reply

    def finds(self, pattern):
        return [text for text in self.seen if pattern.search(text)]


async def run_a_fight(table, ruleset, *, open_npcs):
    """The GM does all that can be done with a known NPC and a hidden one."""
    await table.set_up(ruleset)
    onlooker, game = Onlooker(table), GAMES[ruleset]
    gm, arrow = onlooker.gm, game["arrow"]
    await gm("gm settings", name="open_npcs", value="on" if open_npcs else "off")
    await table.click(table.gm, await gm("gm homebrew", name="Odd Coat", line=game["armour"]), "Apply")
    kit = {"template": "bandit", "stats": game["stats"], "gear": f"Odd Coat, 4350 {arrow}"}
    await gm("npc add", name="Bandit", count=2, position="20", **kit)
    await gm("npc add", name=HIDDEN, position="915", hidden=True, **kit)
    await gm("npc add", name=f"{HIDDEN} Pup", count=2, position="18 1", hidden=True, **kit)
    await gm("gm modifier", name="moonlit", value=5, shooter=HIDDEN)
    await gm("move", character="Ann", to="0")
    for npc in ("Bandit 1", HIDDEN):
        await gm("quiver add", character=npc, item=arrow, count=2, damaged=True)
        await gm("quiver repair", character=npc)
    await shoot_with_no_order(onlooker, ruleset)
    await gm("map wall", start="30 -20", end="30 20", height="low")
    await gm("turn order", names=f"{HIDDEN}, Ann")
    await gm("turn next")
    for npc in ("Bandit 1", HIDDEN):
        for command, options in (
            ("npc edit", {"stats": "initiative 761"}),
            ("character edit", {"stats": "initiative 763"}),
            ("npc show", {}),
            ("quiver add", {"item": arrow, "count": 3}),
            ("quiver set", {"item": arrow, "count": 4340}),
            ("quiver give", {"to": "Ann", "item": arrow, "count": 1}),
            ("character equip", {"item": "Javelin"}),
            ("character defence", {"choice": "best"}),
            ("test", {"skill": "initiative"}),
            ("move", {"by": "1"}),
            ("evade", {}),
            ("aim", {"at": "torso"} if ruleset == "mastery" else {"ap": 1}),
            ("gm condition", {"condition": "pinned" if ruleset == "mastery" else "threatened", "rounds": 1}),
            ("gm condition", {"condition": "pinned" if ruleset == "mastery" else "threatened", "off": True}),
            ("cover", {"height": "low"}),
            ("gm wound", {"amount": "1", "location": "thorax"} if ruleset == "mastery" else {"amount": "1"}),
        ):
            await gm(command, character=npc, **options)
        await gm("undo")
        for shooter, target in ((npc, "Bob"), ("Bandit 2", npc), (f"{HIDDEN} Pup 1", npc)):
            for roll in (11, 12):
                table.dice.load(attack=roll, defence=98)
                await gm("shoot", character=shooter, target=target, distance="25", weapon=_bow(ruleset))
        await gm("gm rule", modifier=-3)
        await gm("gm wound", character="Bob", action="clear")
    await gm("shoot", character="Ann", target="Bandit 1", **({"crowd": HIDDEN} if ruleset == "bands" else {}))
    await gm("gm rule", target=HIDDEN, damage=388, reason="Something steps out")
    await gm("gm rule", target="Bandit 1", damage=0)
    await gm("shoot", character=f"{HIDDEN} Pup", target="Bandit 2")
    await gm("undo")
    if ruleset == "mastery":
        await gm("volley", character=HIDDEN, target="Bandit", shafts=30, distance="200", weapon=_bow(ruleset))
        await gm("volley", character="Bandit 2", target="18 1", shafts=30)
    table.dice.load(attack=12, defence=98)
    await onlooker.own(await table.do(table.ann, "shoot", target="Bandit 1"))
    await come_to_blows(onlooker, ruleset)
    await gm("npc save", character=HIDDEN)
    await gm("encounter save", name=f"{HIDDEN}'s lair")
    await gm("recover", everyone=True)
    return onlooker


async def shoot_with_no_order(onlooker, ruleset):
    """Only then does an attack's card have Shoot again."""
    table = onlooker.table
    for shooter, target in (("Bandit 1", "Bandit 2"), (HIDDEN, "Bandit 2"), ("Ann", "Bandit 1")):
        table.dice.load(attack=[77, 77])
        await onlooker.gm("shoot", character=shooter, target=target, distance="25")
    await press_every_button(table, onlooker, only=("again",))


async def forecast_and_stay_away(onlooker):
    """Forecasts name the hidden to the GM. Then nobody plays, so reminders come and go unanswered."""
    table, gm = onlooker.table, onlooker.gm
    for options in ({}, {"name": f"{HIDDEN}'s lair"}):
        assert HIDDEN in (await gm("encounter forecast", **options)).text
    await gm("gm settings", name="pace", value="1")
    for _ in range(4):
        await table.env.advance_time(3610)
        await onlooker.look()
    assert onlooker.finds(re.compile("A reminder"))
    assert onlooker.finds(re.compile("Play goes on"))
    await gm("gm settings", name="pace", value="off")


async def come_to_blows(onlooker, ruleset):
    """Strikes and counterstrikes each way, falls and bleeding, for the known and the hidden alike."""
    table, gm, mastery = onlooker.table, onlooker.gm, ruleset == "mastery"
    await gm("roll", dice="d6", note=f"does {HIDDEN} notice?", private=True)
    for npc in ("Bandit 1", f"{HIDDEN} Pup 2"):
        await gm("gm wound", character=f"party, {npc}", action="clear")
        await gm("move", character=npc, to="Ann")
        if mastery:
            await gm("character defence", character=npc, choice="counterstrike")
        for attacker, target in ((npc, "Ann"), ("Ann", npc)):
            table.dice.load(attack=12, defence=13, impact=[1, 1], shock=[1, 1])
            await gm("strike", character=attacker, target=target, modifier=3)
        await gm("gm rule", level="marginal failure" if mastery else "failure")
        await gm("gm wound", character=f"Bob, {npc}", impact="3", **({"aspect": "fire"} if mastery else {}))
        if mastery:
            await gm("gm wound", character=f"Bob, {npc}", amount="S3", location="neck", bleeding=True)
            await gm("staunch", character=npc, target="Bob")
            await gm("staunch", character="Ann", target=npc)
            await table.pass_time(minutes=5)


def _bow(ruleset):
    return "Longbow 75" if ruleset == "mastery" else "Shortbow"


async def try_every_command(table, onlooker):
    """Each text option in turn is given the known NPC, and a prefix and a misspelling of the hidden one."""
    ann, last = table.ann, ("character retire",)
    for name, command in sorted(commands(table).items(), key=lambda each: each[0] in last):
        base, tries = required(table, command), [{}]
        for option in command.parameters:
            if option.autocomplete:
                for typed in ("",) if option.type is Type.integer else ("", "zy"):
                    for filled in ({}, {"character": "Bandit 1"}):
                        if set(filled) <= {each.name for each in command.parameters} - {option.name}:
                            onlooker.seen.update(await table.suggest(ann, name, option.name, typed, **filled))
            if option.choices:
                tries += [{option.name: choice.value} for choice in option.choices]
            elif option.type is Type.string and option.autocomplete:
                tries += [{option.name: text} for text in ("Bandit 1", "Zyxw", "Zyxwrath")]
            elif option.type is Type.boolean:
                tries.append({option.name: sample(table, option)})
        for options in tries:
            await onlooker.own(await table.run(ann, name, **base | options))


async def open_every_menu(table, onlooker):
    """And the board. Ann is put on her feet first."""
    await onlooker.own(await table.run(table.ann, "turn board"))
    await table.run(table.gm, "gm wound", character="Ann", action="clear")
    await table.do(table.gm, "move", character="Ann", by="0 -10")
    status = await table.do(table.ann, "status")
    for deed in ("Shoot", "Strike", "Aim", "Move"):
        menu = await tap(table.ann, status.messages[0], "Act", deed)
        assert menu.messages[0].embeds[0].title == deed, menu.text
        await onlooker.own(menu)


async def press_every_button(table, onlooker, only=()):
    """Twice over, for the buttons that the first round brings. A press may replace or delete a message."""
    for _ in range(2):
        replaced = set()
        for custom_id, (message, control) in controls_in(table.channel, table.ann).items():
            is_gone = message.id in replaced or message.id not in table.env.backend.messages[table.channel.id]
            if only and verb_of(control) not in only:
                continue
            if not (custom_id in onlooker.pressed or is_gone or control.get("label") == "Erase me"):
                onlooker.pressed[custom_id] = verb_of(control)
                reply = await press(table.ann, message, control)
                replaced |= {each.id for each in reply.messages}
                await onlooker.own(reply)


@pytest.mark.parametrize("ruleset", GAMES)
async def test_a_player_who_tries_everything_finds_no_secret(table, ruleset):
    onlooker = await run_a_fight(table, ruleset, open_npcs=False)
    await open_every_menu(table, onlooker)
    await press_every_button(table, onlooker)
    await try_every_command(table, onlooker)
    await press_every_button(table, onlooker)
    await onlooker.gm("npc remove", character=f"{HIDDEN} Pup")
    # What the fallen carried is no secret once it can be looted.
    await onlooker.gm("quiver set", character="Bandit", item=GAMES[ruleset]["arrow"], count=12)
    await onlooker.gm("gm end", fled=HIDDEN)
    await press_every_button(table, onlooker)
    await onlooker.own(await table.do(table.ann, "log", format="json"))

    assert onlooker.finds(HIDDEN_WORDS) == []
    assert onlooker.finds(NUMBERS) == []
    assert set(onlooker.pressed.values()) >= {
        "details",
        "again",
        "rule",
        "answer",
        "log",
        "history",
        "download",
        "topics",
        "turn",
        "act",
        "board",
        "loot",
        "recover",
        "panel",
        "do",
        "change",
        "about",
        "notes",
        "offer",
        *(("staunch", "time", "treat") if ruleset == "mastery" else ()),
    }
    assert onlooker.finds(re.compile("Someone unseen → Bob"))
    gms_log = (await (await table.do(table.gm, "log", format="csv")).file()).decode()
    assert HIDDEN_WORDS.search(gms_log)
    assert NUMBERS.search(gms_log)


@pytest.mark.parametrize("ruleset", GAMES)
async def test_forecasts_and_reminders_give_no_secret_away(table, ruleset):
    onlooker = await run_a_fight(table, ruleset, open_npcs=False)
    await onlooker.gm("shoot", character=HIDDEN, target="Ann", distance="25", weapon=_bow(ruleset))
    await onlooker.gm("gm wound", character="party", action="clear")
    await forecast_and_stay_away(onlooker)
    await onlooker.own(await table.do(table.ann, "log", format="json"))
    assert onlooker.finds(HIDDEN_WORDS) == []
    assert onlooker.finds(NUMBERS) == []


@pytest.mark.parametrize("ruleset", GAMES)
async def test_turns_by_buttons_and_by_tactics_give_no_secret_away(table, ruleset):
    """The hidden one stands in the bandits' way, behind a door. Bob runs an NPC whose numbers are secret."""
    await table.set_up(ruleset)
    onlooker, kit = Onlooker(table), {"template": "bandit", "stats": GAMES[ruleset]["stats"]}
    gm = onlooker.gm
    await gm("map wall", start="F1", end="F4")
    await gm("map wall", start="F2", end="F3", height="door")
    await gm("move", character="party", to="A6")
    await gm("npc add", name="Bandit", count=2, position="K6", **kit)
    await gm("npc add", name=HIDDEN, position="F2", hidden=True, **kit)
    await gm("npc add", name="Guard", position="C7", side="ally", **kit)
    await gm("npc edit", character="Guard", player=table.bob)
    await gm("character defence", character="Ann, Bob, Guard", choice="ignore")
    table.dice.load(attack=[97] * 99)
    await gm("turn order", names=f"Bandit, {HIDDEN}, Guard, Ann, Bob")
    for who, *path in ((table.gm, "Let them act"), (table.bob, "Attack", "Bandit ")):
        await tap(who, turn_card(table), *path)
        await onlooker.look()
    for deed in ("Shoot", "Strike", "Move"):
        await onlooker.own(await tap(table.ann, turn_card(table), deed))
    await onlooker.own(await table.do(table.ann, "map show"))
    await gm("gm settings", name="npc_turns", value="auto")
    await press_every_button(table, onlooker, only=("else",))
    await tap(table.bob, turn_card(table), "End turn")
    await onlooker.look()
    await press_every_button(table, onlooker, only=("back", "details"))
    if ruleset == "mastery":
        await gm("gm condition", character="Bandit", condition="dead")
    else:
        await gm("gm wound", character="Bandit", action="add", amount="999")
    await press_every_button(table, onlooker, only=("end",))
    await table.submit(table.gm, await tap(table.gm, turn_card(table), "End the fight"), field=["held"])
    await onlooker.look()
    await onlooker.own(await table.do(table.ann, "log", format="json"))

    assert set(onlooker.pressed.values()) >= {"else", "back", "details", "end"}
    assert onlooker.finds(HIDDEN_WORDS) == []
    assert onlooker.finds(NUMBERS) == []


@pytest.mark.parametrize("open_npcs", [False, True])
@pytest.mark.parametrize("ruleset", GAMES)
async def test_tactics_and_morale_give_no_secret_away(table, ruleset, open_npcs):
    onlooker = await run_a_fight(table, ruleset, open_npcs=open_npcs)
    gm = onlooker.gm
    if "Resolve all" in (status := await gm("status")).buttons:
        await table.click(table.gm, status, "Resolve all")
    await gm("gm wound", character="party, Bandit", action="clear")
    await gm("npc add", name="Thug", template="thug", count=4, position="30", tactics="hold")
    await gm("npc edit", character="Thug 3", morale="routed")
    await gm("npc edit", character="Thug 1", morale="catatonic")
    await gm("npc edit", character="Thug 2", morale="rally")
    await gm("npc edit", character=f"Bandit, {HIDDEN}", morale="withdrawing", tactics="archer")
    fall = {"aspect": "edged", "location": "skull"} if ruleset == "mastery" else {}
    await gm("gm wound", character="Thug 2, Thug 3, Thug 4", impact="40", **fall)
    await gm("gm settings", name="npc_turns", value="auto")
    for _ in range(4):
        await table.run(table.gm, "turn next")
        await onlooker.look()
    await press_every_button(table, onlooker)
    for command, options in (
        ("status", {}),
        ("log", {"format": "json"}),
        ("npc show", {"character": "Thug 1"}),
    ):
        await onlooker.own(await table.run(table.ann, command, **options))

    assert onlooker.finds(re.compile("Bandit.* away from"))
    assert onlooker.finds(MORALE_WORDS) == []
    assert onlooker.finds(HIDDEN_WORDS) == []
    assert open_npcs or onlooker.finds(NUMBERS) == []
    assert MORALE_WORDS.search((await (await table.do(table.gm, "log", format="json")).file()).decode())


@pytest.mark.parametrize("ruleset", GAMES)
async def test_open_npcs_lifts_the_numbers_but_not_the_hidden(table, ruleset):
    onlooker = await run_a_fight(table, ruleset, open_npcs=True)
    await open_every_menu(table, onlooker)
    await press_every_button(table, onlooker)
    await table.do(table.gm, "gm wound", character="Ann", action="clear")
    for command, options in (("status", {}), ("log", {"format": "json"}), ("odds", {"target": "Bandit 1"})):
        await onlooker.own(await table.do(table.ann, command, **options))
    assert "757" in (await table.do(table.ann, "character show", character="Bandit 1")).text
    assert onlooker.finds(NUMBERS)
    assert onlooker.finds(HIDDEN_WORDS) == []


async def test_naming_a_hidden_npc_exactly_is_like_naming_nobody(mastery):
    tries = [
        (command, {option: HIDDEN} | more)
        for command, option, more in (
            ("shoot", "target", {}),
            ("volley", "target", {}),
            ("odds", "target", {}),
            ("strike", "target", {}),
            ("staunch", "target", {}),
            ("move", "to", {}),
            ("cover", "character", {"height": "low"}),
            ("loot", "character", {}),
            ("volley", "crowd", {"target": "Straw Butt", "distance": "300"}),
            ("character show", "character", {}),
            ("npc show", "character", {}),
            ("evade", "character", {}),
            ("quiver give", "to", {"item": "Standard Arrow", "count": 1}),
        )
    ]

    async def answers():
        return [(await mastery.refuse(mastery.ann, command, **options)).text for command, options in tries]

    without = await answers()
    added = await mastery.do(mastery.gm, "npc add", name=HIDDEN, hidden=True)
    assert await answers() == without
    assert f"no entry #{added.entry}" in (await mastery.refuse(mastery.ann, "undo", entry=added.entry)).text
    await mastery.do(mastery.ann, "character create", name=HIDDEN)


async def test_an_unseen_shooter_shows_neither_weapon_nor_distance_and_meets_no_defence(mastery):
    await mastery.do(mastery.gm, "npc add", name=HIDDEN, template="bandit", hidden=True)
    mastery.dice.load(attack=12)
    card = await mastery.do(mastery.gm, "shoot", character=HIDDEN, target="Ann", distance="137")
    assert "Someone unseen → Ann" in card.public_text
    assert "unaware" in card.public_text
    assert not re.search("137|Longbow|direct", card.public_text)
    shot = (await mastery.log(mastery.ann))[-1]
    assert [shot[key] for key in ("actor", "outcome", "distance", "band", "chance", "roll")] == [
        "Someone unseen", "hit", None, None, None, None,
    ]  # fmt: skip


async def test_what_waits_between_two_hidden_npcs_is_not_on_a_players_status(bands):
    await bands.do(bands.gm, "npc add", name=HIDDEN, template="bandit", count=2, hidden=True)
    before = (await bands.do(bands.ann, "status")).text
    bands.dice.load(attack=99)
    await bands.do(bands.gm, "shoot", character=f"{HIDDEN} 1", target=f"{HIDDEN} 2", distance="5")
    assert "pick a setback" in (await bands.do(bands.gm, "status")).text
    assert (await bands.do(bands.ann, "status")).text == before


async def test_the_map_of_an_unseen_archers_volley_does_not_say_how_far_it_came(mastery):
    await mastery.do(mastery.gm, "npc add", name=HIDDEN, template="bandit", hidden=True)
    card = await mastery.do(mastery.gm, "volley", character=HIDDEN, target="Ann", shafts=5, distance="333")
    assert "Map of a volley" in card.public_text
    assert "333" not in card.public_text


async def test_a_weapon_that_an_npc_drops_is_not_named_to_players(mastery):
    await mastery.do(mastery.gm, "npc add", name="Bandit", template="bandit")
    await mastery.do(mastery.ann, "shoot", target="Bandit", distance="30")
    await mastery.do(mastery.gm, "gm rule", location="left hand", damage=16)
    assert "Longbow 75 dropped" in (await mastery.do(mastery.gm, "status")).text
    assert "weapon dropped" in (await mastery.do(mastery.ann, "status")).text


async def test_a_partly_revealed_groups_volley_does_not_number_its_hidden_members(mastery):
    gm = mastery.gm
    await mastery.do(gm, "npc add", name="Gob", template="bandit", count=7, hidden=True)
    await mastery.do(gm, "npc reveal", character="Gob 1")
    card = await mastery.do(gm, "volley", character="Gob", target="Ann", distance="300")
    await mastery.do(gm, "gm end", keep="all")
    log = json.dumps(await mastery.log(mastery.ann), ensure_ascii=False)
    details = await mastery.click(mastery.ann, card, "Details")
    assert "Gob 1" in card.public_text
    assert not re.search(r"Gob (1[–,] ?)?[2-7]\b|×7", card.public_text + details.text + log)


async def test_details_do_not_give_the_size_of_a_crowd_with_someone_hidden_in_it(bands):
    gm = bands.gm
    await bands.do(gm, "gm settings", name="open_npcs", value="on")
    await bands.do(gm, "npc add", name="Bandit", template="bandit")
    await bands.do(gm, "npc add", name=HIDDEN, hidden=True)
    bands.dice.load(attack=11)
    card = await bands.do(gm, "shoot", character="Ann", target="Bandit", distance="5", crowd=f"Bob, {HIDDEN}")
    bands.dice.load(collateral=1)
    await bands.click(gm, card, "Collateral")
    assert "collateral d3" in (await bands.click(gm, card, "Details")).text
    assert not re.search(
        f"d3|{HIDDEN}", card.public_text + (await bands.click(bands.ann, card, "Details")).text
    )


async def test_undoing_an_npc_does_not_repeat_them_in_public(mastery):
    added = await mastery.do(mastery.gm, "npc add", name="Dragon", count=3)
    undone = await mastery.do(mastery.gm, "undo")
    log = await mastery.do(mastery.ann, "log")
    assert "Dragon" not in added.public_text + undone.public_text + log.text


async def test_a_hidden_npcs_export_comes_back_as_a_hidden_npc(mastery):
    gm = mastery.gm
    await mastery.do(gm, "npc add", name=HIDDEN, template="bandit", hidden=True)
    file = await (await mastery.do(gm, "character export", character=HIDDEN)).file()
    assert (await mastery.do(gm, "character import", file=("npc.json", file), name=f"{HIDDEN} Twin")).private
    assert f"{HIDDEN} Twin" in (await mastery.do(gm, "status")).text
    for command in ("status", "character list", "log"):
        assert HIDDEN not in (await mastery.do(mastery.ann, command)).text
