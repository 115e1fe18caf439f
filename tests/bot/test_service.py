"""The real process, against a stand-in for Discord."""

import asyncio
import logging
import signal
import socket
import sqlite3
import ssl
import subprocess
from contextlib import closing

import pytest

from bot.client import PERMISSIONS
from bot.logs import Redacting
from data import backups, database
from tests.support.machine import query
from tests.support.standin import SERVER, TOKEN, embed_of
from tests.support.standin_payloads import APPLICATION

SHOTS = "SELECT count(*) FROM entries WHERE kind = 'shot'"


@pytest.mark.parametrize(
    ("token", "trouble", "words"),
    [
        ("", {}, "DISCORD_TOKEN is not set"),
        ("not-the-token", {}, "Discord rejected DISCORD_TOKEN"),
        (TOKEN, {"close_code": 4004}, "Discord rejected DISCORD_TOKEN"),
        (TOKEN, {"outage": 503}, "Discord answered with HTTP 503"),
        (TOKEN, {"refuse_sync": True}, "Maximum number of application commands reached"),
    ],
    ids=["missing", "rejected", "rejected by the gateway", "outage", "sync"],
)
async def test_a_failed_login_is_one_sentence(machine, standin, token, trouble, words):
    vars(standin).update(trouble)
    await (await machine.bowshot("run", token=token)).refuses(words)


async def test_a_database_that_cannot_be_used_is_one_sentence_before_any_login(machine, standin):
    machine.database.parent.mkdir()
    query(machine.database, "PRAGMA user_version = 99")
    await (await machine.bowshot("run")).refuses("newer Bowshot")
    assert standin.requests == 0


async def test_no_way_to_discord_is_one_sentence(machine):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        await (await machine.bowshot("run", port=deaf.getsockname()[1])).refuses("cannot be reached")


def self_signed(folder):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return context


async def test_a_certificate_that_is_not_trusted_is_not_blamed_on_the_network(machine, tmp_path):
    server = asyncio.get_running_loop().create_server
    async with await server(asyncio.Protocol, "127.0.0.1", 0, ssl=self_signed(tmp_path)) as impostor:
        bot = await machine.bowshot("run", port=impostor.sockets[0].getsockname()[1], scheme="https")
        await bot.refuses("check this machine's clock and its root certificates")


async def test_a_missing_database_beside_backups_needs_fresh(machine, standin):
    database.claim(machine.database).release()
    database.connect(machine.database).close()
    backup = backups.take(machine.database, "manual")
    machine.database.unlink()
    await (await machine.bowshot("run")).refuses("--fresh")
    assert (machine.database.exists(), standin.requests) == (False, 0)

    bot = await machine.start("--fresh")
    await standin.set_up()
    assert await bot.end(signal.SIGTERM) == 0
    assert backup.exists()


async def test_a_first_run_from_a_dotenv_file(machine, standin):
    (machine.folder / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    standin.shards, standin.servers = 2, {SERVER, SERVER + (1 << 22)}
    bot = await machine.start(token="")
    for channel, server in enumerate(standin.servers, 10):
        await standin.set_up(server=server, channel=channel)
    await bot.logs("Backed up to")

    requests = standin.requests
    await (await machine.bowshot("run")).refuses("Another Bowshot is using")
    assert standin.requests == requests

    assert await bot.end(signal.SIGINT) == 0
    assert f"client_id={APPLICATION}" in bot.output
    assert f"permissions={PERMISSIONS.value}" in bot.output
    assert [line for line in bot.output.splitlines() if " INFO " not in line] == []
    assert len(query(machine.database, "SELECT * FROM campaigns")) == 2
    assert len(backups.dated(machine.database)) == 1
    assert {file.stat().st_mode & 0o077 for file in machine.database.parent.rglob("*")} == {0}


async def test_commands_are_synced_only_when_they_differ(machine, standin):
    async def syncs_after_a_start():
        assert await (await machine.start()).end(signal.SIGTERM) == 0
        return standin.syncs

    assert await syncs_after_a_start() == 1
    assert await syncs_after_a_start() == 1
    query(machine.database, "UPDATE meta SET value = 'what an older version synced'")
    assert await syncs_after_a_start() == 2
    standin.commands = []
    assert await syncs_after_a_start() == 3


async def test_sigterm_lets_what_is_under_way_finish(machine, standin):
    bot = await machine.start()
    await standin.set_up()
    with closing(sqlite3.connect(machine.database)) as other:
        # The lock holds the shot in mid-commit, and the answer to /help shows that the shot has arrived.
        other.execute("BEGIN IMMEDIATE")
        shot = await standin.send("shoot", target="Straw Butt")
        await standin.do("help")
        bot.child.send_signal(signal.SIGTERM)
        await bot.logs("Stopping")
        late = await (await standin.send("shoot", target="Straw Butt"))
    assert await bot.end() == 0
    assert "restarting" in embed_of(late)["description"]
    # On a machine slow enough for the lock to time out, the answer must say so.
    assert query(machine.database, SHOTS) == [(embed_of(shot.result()).get("title") != "Not saved",)]
    assert not machine.database.with_name("bowshot.db-wal").exists()


async def test_a_failed_reply_goes_to_the_channel_and_logs_no_token(machine, standin):
    bot = await machine.start()
    await standin.set_up()
    standin.garble_replies = True
    await standin.send("shoot", target="Straw Butt")
    assert "Straw Butt" in str((await asyncio.wait_for(standin.channels.posts.get(), 60))["embeds"])
    assert await bot.end(signal.SIGTERM) == 0
    assert query(machine.database, SHOTS) == [(1,)]
    assert "A reply did not reach Discord" in bot.output
    assert TOKEN not in bot.output
    assert "interaction-token" not in bot.output


@pytest.mark.parametrize(
    "text",
    [
        "Authorization: Bot SECRET",
        "url='http://localhost/api/interactions/12/aW50.HIDDEN-x_y/callback'",
        "PATCH /webhooks/4242/HIDDEN/messages/@original",
        "POST /webhooks/4242/HIDDEN?wait=1",
    ],
)
def test_tokens_are_struck_from_messages_and_tracebacks(text):
    error = RuntimeError(text)
    record = logging.makeLogRecord({"msg": "%s", "args": (text,), "exc_info": (RuntimeError, error, None)})
    line = Redacting("SECRET").format(record)
    assert line.count("[token]") == 2
    assert "SECRET" not in line
    assert "HIDDEN" not in line


async def test_purge_takes_only_servers_that_removed_the_bot(machine, standin):
    stays, leaves, leaves_offline, returns, returns_offline, down, goes_down, never_joined = everyone = [
        n << 22 for n in range(1, 9)
    ]

    def servers():
        return {server for (server,) in query(machine.database, "SELECT guild FROM campaigns")}

    standin.shards, standin.servers = 2, set(everyone) - {never_joined}
    bot = await machine.start()
    for server in everyone:
        await standin.set_up(server=server, channel=server)
    await bot.logs("Ready as")
    for server in (leaves, returns, returns_offline):
        await standin.tell("GUILD_DELETE", server)
    await standin.tell("GUILD_DELETE", goes_down, unavailable=True)
    await standin.tell("GUILD_CREATE", returns)
    for server in (stays, leaves):  # one on each shard, behind those events
        await standin.do("help", server=server, channel=server)
    await bot.end(signal.SIGTERM)
    marked = query(machine.database, "SELECT id FROM servers WHERE left_on IS NOT NULL")
    assert marked == [(leaves,), (returns_offline,)]

    standin.servers, standin.unavailable = {stays, returns, down, goes_down}, {down, goes_down}
    bot = await machine.start()
    await bot.logs("Ready as")
    # The worst case: Discord's list leaves out the servers that are down.
    standin.servers = {stays, returns, returns_offline}
    running = await machine.bowshot("purge", "--yes", "--days", "0")
    assert await running.end() == 1
    assert "stop it first" in running.output
    await bot.end(signal.SIGTERM)

    standin.outage = 503
    await (await machine.bowshot("purge", "--yes", "--days", "0")).refuses("HTTP 503")
    standin.outage = 0
    patient = await machine.bowshot("purge", "--yes")
    assert (await patient.end(), patient.output) == (0, "There is nothing to purge.\n")
    declined = await machine.bowshot("purge", "--days", "0")
    assert await declined.end(typed="\n") == 1
    assert [each for each in everyone if f"Server {each}," in declined.output] == [leaves, leaves_offline]
    assert servers() == set(everyone)

    assert await (await machine.bowshot("purge", "--days", "0")).end(typed="y\n") == 0
    assert servers() == set(everyone) - {leaves, leaves_offline}
    (kept,) = machine.database.parent.glob("backups/*-before-purge.db")
    assert len(query(kept, "SELECT guild FROM campaigns")) == len(everyone)
    assert query(machine.database, "PRAGMA foreign_key_check") == []
    assert f"table-{leaves}".encode() not in machine.database.read_bytes()
    assert f"table-{stays}".encode() in machine.database.read_bytes()
