"""Whatever is uploaded gives a value or a clear refusal, and whatever is accepted can be played."""

import asyncio
import gzip
import json
import os
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.files.character import character_json, read_character
from data.files.history import log_file
from data.files.importing import import_campaign
from data.files.spreadsheet import catalogue_csv, read_homebrew
from rules.actions.deeds.shoot import Shoot
from rules.actions.encounters.end import End
from rules.actions.gear.homebrew import Brew
from rules.actions.gear.recover import Recover
from rules.actions.people.imports import ImportCharacter
from rules.actions.rulings.answer import ResolveAll
from rules.actions.rulings.ruling import Rule
from rules.actions.rulings.undo import UndoEntry
from rules.actions.turns.order import NextTurn
from rules.combat.visibility import GM as ALL_SEEING
from rules.engine.errors import NothingToDo, Refusal
from tests.support.format1 import unpacked
from tests.support.game import ANN, GM, Playthrough
from tests.support.random_play import RandomPlay
from tests.support.storage import exported, opened

EXAMPLES = 75 * int(os.environ.get("BOWSHOT_GAMES", "2"))
RULESETS = st.sampled_from(("mastery", "bands"))
ODD = (
    0,
    1,
    -1,
    2,
    10**9,
    2**63,
    10**30,
    1e308,
    float("nan"),
    0.5,
    True,
    None,
    "",
    "x",
    "a:b",
    "\ud800",
    [],
    {},
)
VALUES = st.sampled_from(ODD) | st.text(max_size=80)
CELLS = st.sampled_from(("", "0", "-1", "1e9", "d0", "99d999", "yes", "thrown", '"', "5 miles", "#3", "=1+1"))


def places(value):
    """Every container and key in a parsed file."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutated(data, original):
    parsed = json.loads(original)
    for _ in range(data.draw(st.integers(1, 2))):
        holder, key = data.draw(st.randoms(use_true_random=True)).choice([*places(parsed)])
        if data.draw(st.integers(0, 3)):
            holder[key] = data.draw(VALUES)
        else:
            del holder[key]
    return json.dumps(parsed).encode()


def attempt(game, action, by=GM):
    with suppress(Refusal):
        game.do(action, by)


async def import_and_play(file, entry=1):
    with tempfile.TemporaryDirectory() as folder:
        async with opened(Path(folder) / "bowshot.db") as campaigns:
            campaign = (await import_campaign(campaigns, 1, GM.channel, GM, [file])).campaign
            for action in (
                Rule(entry, outcome="hit"),
                UndoEntry(entry, along=tuple(range(entry, entry + 200))),
                Shoot(target="Bandit 1", distance="10", character="Ann"),
                NextTurn(),
                ResolveAll(),
                End(),
                Recover(everyone=True),
            ):
                with suppress(Refusal):
                    await campaigns.execute_in(campaign, GM, action)
            state = await campaigns.state(campaign)
            _, log = await log_file(campaigns.log, campaign, state, ALL_SEEING, "json")
    return json.loads(log)["entries"]


@pytest.mark.parametrize(
    "read",
    [
        read_character,
        lambda data: asyncio.run(import_and_play(data)),
        lambda data: read_homebrew(data, Playthrough().state.book),
    ],
    ids=("character", "campaign", "homebrew"),
)
@settings(max_examples=20)
@given(data=st.binary(max_size=200) | st.sampled_from((b"[" * 100_000, b"9" * 100_000, b'{"format": "1"}')))
def test_noise_is_refused_in_a_sentence(read, data):
    with pytest.raises(Refusal) as refusal:
        read(data)
    assert 20 < len(str(refusal.value)) < 600


@settings(max_examples=EXAMPLES)
@given(ruleset=RULESETS, data=st.data())
def test_a_changed_catalogue_is_applied_or_refused(ruleset, data):
    game = Playthrough(ruleset)
    game.character()
    header, *lines = catalogue_csv(game.state).decode().splitlines()
    cells = data.draw(st.sampled_from(lines)).split(",")
    for _ in range(data.draw(st.integers(1, 2))):
        cells[data.draw(st.integers(0, len(cells) - 1))] = data.draw(CELLS | st.text(max_size=80))
    with suppress(Refusal):
        game.do(Brew(rows=read_homebrew(f"{header}\n{','.join(cells)}".encode(), game.state.book)))
    attempt(game, Shoot(target="Straw Butt"), ANN)
    with pytest.raises(NothingToDo):
        game.do(Brew(rows=read_homebrew(catalogue_csv(game.state), game.state.book)))


@settings(max_examples=EXAMPLES)
@given(ruleset=RULESETS, data=st.data())
def test_a_changed_character_is_imported_or_refused(ruleset, data):
    source, game = Playthrough(ruleset), Playthrough(ruleset)
    source.character(template="crossbowman")
    file = mutated(data, character_json(ALL_SEEING.sheet(source.fighter("Ann")), ruleset))
    with suppress(Refusal):
        entry = game.do(ImportCharacter(read_character(file)), ANN)
        attempt(game, Shoot(target="Straw Butt"), ANN)
        again = character_json(ALL_SEEING.sheet(game.fighter(entry.actor.id)), ruleset)
        assert read_character(again).name == entry.actor.name


@cache
def campaign_lines(ruleset, seed):
    """A short game, stopped while an attack waits, as an array of the export's lines."""
    play = RandomPlay(ruleset, seed)
    while len(play.game.log) < 14 or not any(each.about_attack for each in play.game.questions):
        attempt(play.game, *play.next())
    return b"[%b]" % b",".join(gzip.decompress(exported(play.game)).splitlines())


def refused_or_played(file, entry):
    with suppress(Refusal):
        assert "import" in [record["kind"] for record in asyncio.run(import_and_play(file, entry))]


@settings(max_examples=EXAMPLES // 3)
@given(ruleset=RULESETS, seed=st.integers(0, 3), entry=st.integers(1, 20), data=st.data())
def test_a_changed_campaign_is_refused_or_can_be_played(ruleset, seed, entry, data):
    lines = json.loads(mutated(data, campaign_lines(ruleset, seed)))
    refused_or_played(gzip.compress("\n".join(map(json.dumps, lines)).encode()), entry)


@settings(max_examples=EXAMPLES // 15)
@given(ruleset=RULESETS, entry=st.integers(1, 190), data=st.data())
def test_a_changed_campaign_in_format_1_is_refused_or_can_be_played(ruleset, entry, data):
    refused_or_played(mutated(data, unpacked(ruleset, "campaign.json")), entry)
