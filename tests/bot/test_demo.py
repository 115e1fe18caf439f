import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from itertools import filterfalse
from random import Random
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from bot.demo import run_demo
from bot.demo.pasted import play_pasted
from bot.demo.script import ANN, SCENES, Pressed, fight, set_the_scene
from bot.demo.stage import GM, open_stage
from data.schema import Unusable
from rules.registry import RULESETS
from tests.support.machine import PATIENCE
from tests.support.table import Reply, is_turn_message, text_of
from tests.support.turns import labels, tap

QUIET = {"transcript": False, "port": 0, "fresh": False, "browser": False}


def python(folder, **options):
    call = f"run_demo('mastery', Path({str(folder)!r}), **{QUIET | options})"
    return [sys.executable, "-c", f"from pathlib import Path; from bot.demo import run_demo; {call}"]


@contextmanager
def running(folder, **options):
    with subprocess.Popen(
        python(folder, **options),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run that was started in the background has Ctrl-C ignored, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as demo:
        try:
            yield demo
        finally:
            demo.kill()


def address(demo):
    return demo.stdout.readline().split()[-1]


def test_every_ruleset_has_a_scene():
    assert set(SCENES) == set(RULESETS)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_transcript_plays_a_whole_fight_and_keeps_nothing(ruleset, tmp_path, capsys):
    run_demo(ruleset, tmp_path, **QUIET | {"transcript": True})
    told = capsys.readouterr().out
    for step in fight(ruleset):
        assert (f"{step.who} presses [{step.label}" if isinstance(step, Pressed) else str(step)) in told
    assert " hits Bandit" in told
    assert "<@" not in told
    assert "Not done" not in told
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_the_wall_shelters_the_archers_and_not_the_bandits(ruleset, tmp_path):
    async with open_stage(tmp_path / "demo.db", Random(1)) as stage:
        await set_the_scene(stage, ruleset)
        for name in ("Aldith", "Brand"):
            assert (
                "low cover"
                in Reply(await stage.type(GM, "odds", character="Bandit 1", target=name)).text.lower()
            )
            assert (
                "cover"
                not in Reply(await stage.type(GM, "odds", character=name, target="Bandit 1")).text.lower()
            )


def test_the_transcript_reads_on_a_console_without_unicode(tmp_path):
    plain = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run(python(tmp_path, transcript=True), env=plain, capture_output=True, check=True)
    assert b"Aldith -> Bandit" in done.stdout
    assert done.stderr == b""


async def test_a_later_run_shows_the_same_game_and_leaves_new_messages_alone(tmp_path):
    async with open_stage(tmp_path / "demo.db", Random(1)) as stage:
        await set_the_scene(stage, "mastery")
        shot = Reply(await stage.type(ANN, "shoot", target="Straw Butt"))
        entry, old = shot.entry, shot.messages[0].id
    async with open_stage(tmp_path / "demo.db", Random(1)) as stage:
        await set_the_scene(stage, "mastery")
        messages = stage.channel.history(viewer=stage.people[ANN])
        assert "Round 1 · Aldith to act" in text_of(messages[-2])
        assert "Round 1 · Aldith's turn" in text_of(messages[-1])
        assert min(each.id for each in messages) > old
        assert "11 serviceable" in Reply(await stage.type(ANN, "quiver show")).text
        assert not Reply(await stage.type(GM, "undo", entry=entry)).refused
        assert "12 serviceable" in Reply(await stage.type(ANN, "quiver show")).text


async def test_a_long_game_is_not_taken_for_a_flood(tmp_path):
    """The simulator's calendar stands still, and the throttle must not go by it."""
    async with open_stage(tmp_path / "demo.db", Random(1)) as stage:
        replies = [Reply(await stage.type(ANN, "help")) for _ in range(80)]
        assert not any(each.refused for each in replies)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is not a signal there")
def test_it_serves_the_page_keeps_a_second_demo_out_and_stops_on_ctrl_c(tmp_path):
    with running(tmp_path) as demo:
        url = address(demo)
        assert url.startswith("http://127.0.0.1:")
        with build_opener(ProxyHandler({})).open(url) as page:
            assert b"Viewing as" in page.read()
        with pytest.raises(Unusable, match="Another Bowshot is using"):
            run_demo("mastery", tmp_path, **QUIET | {"fresh": True})
        assert (tmp_path / "demo-mastery.db").stat().st_size
        demo.send_signal(signal.SIGINT)
        assert demo.communicate(timeout=PATIENCE)[1] == ""
        assert demo.returncode == 0


def test_fresh_starts_over_and_a_busy_port_is_named(tmp_path):
    (tmp_path / "demo-mastery.db").write_text("not a database")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(Unusable, match=f"port {port}"):
            run_demo("mastery", tmp_path, **QUIET | {"port": port, "fresh": True})
    assert (tmp_path / "demo-mastery.db").read_bytes().startswith(b"SQLite")


async def test_a_busy_port_leaves_the_opening_scene_for_the_next_run(tmp_path):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        running(tmp_path, port=taken.getsockname()[1]) as demo,
    ):
        assert "cannot listen" in demo.communicate(timeout=PATIENCE)[1]
    async with open_stage(tmp_path / "demo-mastery.db", Random(1)) as stage:
        assert not await stage.has_campaign()


def test_the_address_is_the_same_after_a_restart_and_is_a_secret_of_this_folder(tmp_path):
    with running(tmp_path / "one") as demo:
        first = address(demo)
    with running(tmp_path / "one", port=urlsplit(first).port, fresh=True) as demo:
        assert address(demo) == first
    with running(tmp_path / "other") as demo:
        assert urlsplit(address(demo)).fragment != urlsplit(first).fragment


async def test_a_pasted_command_is_played_or_gets_a_hint(tmp_path):
    cases = {
        "/shoot target:Bandit 1 modifier:-10 unaware:True note:for: you": "Aldith → Bandit 1",
        "/odds  Bandit 2": "Aldith → Bandit 2",
        "/quiver show": "11 serviceable",
        "/cover height:Low": "low cover",
        "/shout": "no such command",
        "/shoot": "requires option 'target'",
        "/shoot target:Bandit 1 modifier:lots": "pick the command from the list",
        "/turn next please": "has no options",
        "/character import file:ann.json": "cannot be pasted",
    }
    async with open_stage(tmp_path / "demo.db", Random(1)) as stage:
        await set_the_scene(stage, "mastery")
        for pasted, answer in cases.items():
            await play_pasted(stage, ANN, pasted)
            seen = stage.channel.history(viewer=stage.people[ANN])
            assert answer in text_of(next(filterfalse(is_turn_message, reversed(seen))))


async def test_only_its_sender_is_told_why_a_pasted_command_was_not_played(tmp_path):
    async with open_stage(tmp_path / "demo.db", Random(1)) as stage:
        await play_pasted(stage, GM, "/npc add name:Troll count:Trolls")
        assert "Not done" in text_of(stage.channel.history(viewer=stage.people[GM])[-1])
        assert not stage.channel.history(viewer=stage.people[ANN])


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_one_person_can_play_the_fight_to_its_end_from_one_seat(ruleset, tmp_path):
    wanted = (
        "Play on",
        "Dodge",
        "Defend",
        "Take shock",
        "Stand",
        "Pick up",
        "Take the turn",
        "Shoot",
        "Strike",
        "End turn",
    )
    async with open_stage(tmp_path / "demo.db", Random(1)) as stage:
        await set_the_scene(stage, ruleset)
        ann = stage.people[ANN]
        for _ in range(100):
            (turn,) = filter(is_turn_message, stage.channel.history(viewer=ann))
            if "End the fight" in labels(turn):
                break
            message = turn
            while message:
                starts = (*wanted[:6], "Bandit", *wanted[6:])
                label = next(each for start in starts for each in labels(message) if each.startswith(start))
                reply = await tap(ann, message, label)
                assert not reply.refused, reply.text
                message = reply.messages[0] if reply.private and reply.buttons else None
        assert "End the fight" in labels(turn)
