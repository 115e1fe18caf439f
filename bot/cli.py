"""The `bowshot` command."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from bot import service
from bot.logs import start_logging
from bot.settings import CannotStart, data_folder, read_settings
from data import backups, database, servers
from data.catalogue import book
from data.doctor import examine
from data.files.spreadsheet import read_homebrew
from data.files.upload import check_size
from data.restore import restore as restore_backup
from data.schema import Unusable, plainly
from rules.actions.gear.homebrew import Brew
from rules.actions.play import play
from rules.actions.table.campaign import SetUp
from rules.combat.wording import lines
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.campaign import Campaign
from rules.model.game import Actor, Game
from rules.parsing.text import plural
from rules.registry import RULESETS

if TYPE_CHECKING:
    Ruleset = str
else:
    Ruleset = StrEnum("Ruleset", list(RULESETS))

_DEMO_NEEDS = ("simcord", "markdown_it", "linkify_it", "regex")
_IF_LEFT_OUT = f"Left out, it goes in the backups folder for {backups.KEPT.days} days."
_LAPSES = f"Files in that folder are deleted after {backups.KEPT.days} days."

app = typer.Typer(
    help="A Discord bot that referees ranged combat for tabletop groups.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # They can show local variables, and one of those is the token.
    pretty_exceptions_enable=False,
)


@contextmanager
def _one_sentence() -> Iterator[None]:
    try:
        yield
    except (CannotStart, Unusable, Refusal) as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None


@app.command()
@_one_sentence()
def run(
    fresh: Annotated[bool, typer.Option("--fresh", help="Make a new database even beside backups.")] = False,
) -> None:
    """Connect to Discord and referee until stopped."""
    settings = read_settings()
    token = settings.token()
    start_logging(settings.bowshot_log_level, token)
    if not fresh:
        backups.check_not_lost(settings.database)
    service.run_loop(service.run(settings.database, token))


@app.command()
@_one_sentence()
def demo(
    ruleset: Annotated[Ruleset, typer.Option(case_sensitive=False, help="The game to play.")] = "mastery",
    transcript: Annotated[bool, typer.Option("--transcript", help="Print a short fight and exit.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="On this computer; 0 is any free one.")] = 8642,
    fresh: Annotated[bool, typer.Option("--fresh", help="Delete the saved game, and start again.")] = False,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play in a browser, with no Discord account or token."""
    if not all(map(find_spec, _DEMO_NEEDS)):
        raise CannotStart(
            'The demo needs its extra packages; in a clone of Bowshot, run: pip install ".[demo]"'
        )
    from bot.demo import run_demo

    run_demo(str(ruleset), data_folder(), transcript=transcript, port=port, fresh=fresh, browser=browser)


@app.command()
@_one_sentence()
def check(
    file: Annotated[Path, typer.Argument(help="A homebrew CSV file.")],
    ruleset: Annotated[Ruleset, typer.Option(case_sensitive=False, help="The game that it is for.")],
) -> None:
    """Print what a homebrew upload would add to a new campaign."""
    rules, gm = book(str(ruleset)), Actor(1, "GM", 1)
    with plainly(file), file.open("rb") as stream:
        check_size(file.stat().st_size, limits.UPLOAD)
        rows = read_homebrew(stream.read(limits.UPLOAD + 1), rules)
    campaign = play(Game(Campaign.of(rules), gm, Random()), SetUp(name="Check")).campaign
    entry = play(Game(campaign, gm, Random()), Brew(rows=rows)).entry
    for line in lines(entry.events, campaign.wording):
        typer.echo(line.text)


@app.command()
@_one_sentence()
def backup(
    to: Annotated[Path | None, typer.Argument(help=f"A new file, which is kept. {_IF_LEFT_OUT}")] = None,
) -> None:
    """Copy the database. Safe while the bot runs."""
    path = read_settings().database
    if to is None:
        typer.echo(f"Backed up to {backups.take(path, 'manual')}")
        typer.echo(f"{_LAPSES} To keep one, move it elsewhere, or name a file: bowshot backup FILE")
    elif to.exists():
        raise Unusable(f"{to} exists already; name a new file.")
    else:
        backups.copy(path, to)
        typer.echo(f"Backed up to {to}")


@app.command()
@_one_sentence()
def restore(
    file: Annotated[Path, typer.Argument(help="The backup; `bowshot doctor` names the newest.")],
) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    path = read_settings().database
    kept, without_people = restore_backup(path, file)
    typer.echo(f"Restored {path} from {file}")
    if without_people:
        typer.echo(
            f"It holds {plural(without_people, 'campaign')} purged so long ago that a request to be erased "
            "may have been missed, so everyone there is erased. A GM can give the characters out again."
        )
    if kept:
        typer.echo(f"What it replaced is kept as {kept}")
        typer.echo(f"{_LAPSES} To keep one, move it elsewhere.")


@app.command()
@_one_sentence()
def doctor() -> None:
    """Check the settings, the database and every quiver. Safe while the bot runs."""
    settings = read_settings()
    path = settings.database
    try:
        settings.token()
        typer.echo("Token: set (not tried against Discord)")
    except CannotStart as error:
        # Only `run` and `purge` need one, so it does not fail a check of the data.
        typer.echo(f"Token: {error}")
    typer.echo(f"Database: {path}")
    with plainly(path):
        copies = backups.restorable(path)
        typer.echo(f"Backups: {len(copies)}, the newest {copies[-1]}" if copies else "Backups: none")
    found = asyncio.run(examine(path))
    typer.echo(f"Campaigns checked: {found.campaigns:,}; log entries: {found.entries:,}")
    typer.echo("\n".join(found.faults) or "No faults found.")
    raise typer.Exit(bool(found.faults))


@app.command()
@_one_sentence()
def purge(
    days: Annotated[int, typer.Option(min=0, help="Only servers that have been gone this long.")] = 30,
    yes: Annotated[bool, typer.Option("--yes", help="Delete without asking.")] = False,
) -> None:
    """Delete the campaigns of servers that removed the bot. It lists them and asks first."""
    settings = read_settings()
    path = settings.database
    if gone := servers.departed(path, days):
        # A server may have added the bot again since it last ran.
        back = asyncio.run(service.servers_now(settings.token()))
        gone = [each for each in gone if each.server not in back]
    if not gone:
        typer.echo("There is nothing to purge.")
        return
    for each in gone:
        typer.echo(f"Server {each.server}, gone since {each.left_on}: {', '.join(each.campaigns)}")
    lock = database.claim(path)
    try:
        if not yes:
            typer.confirm("Delete these campaigns?", abort=True)
        deleted, kept = servers.purge(path, [each.server for each in gone])
    finally:
        lock.release()
    typer.echo(f"Backed up first to {kept}")
    typer.echo(
        f"Deleted {plural(deleted, 'campaign')}. Backups that hold them lapse in {backups.KEPT.days} days."
    )
