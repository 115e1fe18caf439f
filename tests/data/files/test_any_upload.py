"""Whatever is uploaded gives a value or a clear refusal, and whatever is accepted can be played."""

import json
import os
from contextlib import suppress
from functools import cache

import pytest
from data.files.campaign import read_campaign
from hypothesis import given, settings
from hypothesis import strategies as st
from rules.actions.arrive import ImportCampaign, ImportCharacter

from cogs.cards.status import status_card
from data.files.character import character_json, read_character
from data.files.history import records
from data.files.spreadsheet import catalogue_csv, read_homebrew
from data.records import entry_writes, row_writes
from rules.actions.answer import ResolveAll
from rules.actions.end import End
from rules.actions.homebrew import Brew
from rules.actions.recover import Recover
from rules.actions.shoot import Shoot
from rules.actions.turn import NextTurn
from rules.actions.undo import UndoEntry
from rules.combat.visibility import GM as ALL_SEEING
from rules.engine.errors import Refusal
from rules.model.log import Entry
from tests.support.game import ANN, GM, Playthrough
from tests.support.random_play import RandomPlay, exported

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
        entry = game.do(action, by)
        assert Entry.read(entry.stored()) == entry


@pytest.mark.parametrize(
    "read",
    [
        read_character,
        lambda data: read_campaign(data, 1),
        lambda data: read_homebrew(data, Playthrough().state.book),
    ],
    ids=("character", "campaign", "homebrew"),
)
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
    with pytest.raises(Refusal, match="nothing to change"):
        game.do(Brew(rows=read_homebrew(catalogue_csv(game.state), game.state.book)))


@settings(max_examples=EXAMPLES)
@given(ruleset=RULESETS, data=st.data())
def test_a_changed_character_is_imported_or_refused(ruleset, data):
    source, game = Playthrough(ruleset), Playthrough(ruleset)
    source.character(template="crossbowman")
    file = mutated(data, character_json(ALL_SEEING.sheet(source.fighter("Ann")), ruleset))
    with suppress(Refusal):
        entry = game.do(ImportCharacter(sheet=read_character(file)), ANN)
        attempt(game, Shoot(target="Straw Butt"), ANN)
        again = character_json(ALL_SEEING.sheet(game.fighter(f"#{entry.actor.id}")), ruleset)
        assert read_character(again).name == entry.actor.name


@cache
def campaign_file(ruleset, seed):
    """A short game, stopped while a shot waits."""
    play = RandomPlay(ruleset, seed)
    while len(play.game.log) < 14 or not any(
        shot.waiting for e in play.game.log.values() for shot in e.shots
    ):
        attempt(play.game, *play.next())
    return exported(play.game)


@settings(max_examples=EXAMPLES)
@given(ruleset=RULESETS, seed=st.integers(0, 3), data=st.data())
def test_a_changed_campaign_is_refused_or_can_be_played(ruleset, seed, data):
    try:
        arrival = read_campaign(mutated(data, campaign_file(ruleset, seed)), GM.channel)
    except Refusal:
        return
    game = Playthrough(ruleset)
    game.state, game.log = arrival.campaign, {entry.id: entry for entry in arrival.log}
    game.do(ImportCampaign(name="Copy", balance=arrival.balance))
    for row in game.state.all_rows():
        assert row_writes(1, [row])
        assert type(row).read(row.stored()) == row
    for entry in game.log.values():
        assert list(entry_writes(1, entry))
        assert Entry.read(entry.stored()).id == entry.id
        assert json.dumps(list(records(game.state, entry)), ensure_ascii=False).encode()
    assert status_card(game.view(), 1, list(game.log.values())).embed()
    attempt(game, UndoEntry(entry=data.draw(st.integers(1, game.state.last_entry)), along=tuple(game.log)))
    attempt(game, Shoot(target="Bandit 1", distance="10"), ANN)
    for action in (NextTurn(), ResolveAll(), End(), Recover(everyone=True)):
        attempt(game, action)
    assert status_card(game.view(), 1, []).embed()
