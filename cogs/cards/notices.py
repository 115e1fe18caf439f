"""Refusals, failures, and the two offers of the first minute."""

import sqlite3

from discord import ButtonStyle

from cogs.cards import presses
from cogs.cards.card import ActionRow, Button, Card, Tone, in_rows
from cogs.cards.text import capital, escape
from rules.engine.errors import Refusal
from rules.model.campaign import Person
from rules.model.game import Game
from rules.parsing.text import listed
from rules.registry import RULESETS

_SAVED = "What you asked for was done and saved: /status shows it."
_NOT_SAVED = "Nothing was changed."


def refusal(why: Refusal, rows: list[ActionRow]) -> Card:
    return Card("Not done", [escape(str(why))], Tone.REFUSED, rows=rows)


def open_the_form(button: Button) -> Card:
    return Card("One more step", ["This opens the form."], Tone.WAITING, rows=[[button]])


def done_unseen(rows: list[ActionRow]) -> Card:
    return Card("Done", ["The channel sees the result, but not what you typed."], rows=rows)


def not_posted(entry: int) -> Card:
    return Card(
        "The channel has not seen this yet",
        ["It is done and saved, but Bowshot could not post here by itself. The button shows the result."],
        Tone.WAITING,
        footer="To skip this step, let Bowshot view this channel, send messages and embed links in it.",
        rows=[[Button("Post it", presses.Post(entry), ButtonStyle.primary)]],
    )


def turn_not_posted() -> Card:
    return Card(
        "The channel has not seen whose turn it is",
        ["Bowshot could not post here by itself. The button shows the board and the turn."],
        Tone.WAITING,
        rows=[[Button("Post the turn", presses.PostBoard(), ButtonStyle.primary)]],
    )


def not_shown(*, has_file: bool) -> Card:
    cause = (
        "Discord would not take the file. It may be too large for this server."
        if has_file
        else "Discord would not take the answer."
    )
    return Card(
        "That could not be shown", [cause, "Anything that it changed is saved: /log shows it."], Tone.REFUSED
    )


def not_edited(game: Game, entries: list[int]) -> Card:
    """For the GM, who is pinged if the action was someone else's."""
    numbers = listed(f"#{each}" for each in entries)
    card = Card(
        "An older card is out of date",
        [f"Bowshot could not edit {numbers}, so what is shown there no longer holds. /log is right."],
        Tone.WAITING,
        footer="It cannot edit in an archived thread, or where it has not been let in.",
    )
    if not game.gm:
        gms = (game.get(Person, 0, each) for each in game.charter.gms[:1])
        card.pings = {gm.user: "an older card is out of date" for gm in gms if gm}
    return card


def board_not_edited(channel: int) -> Card:
    return Card(
        "The board may fall behind",
        [
            f"Bowshot cannot edit its messages in <#{channel}>. It posts the board afresh where it can, "
            "so trust the newest. /turn show is always right."
        ],
        Tone.WAITING,
        footer="An archived thread catches up when someone plays there. Elsewhere, let Bowshot view "
        "the channel, send messages and embed links in it, and then use /turn board.",
    )


def not_saved(error: Exception, *, done: bool) -> Card:
    causes = {
        sqlite3.SQLITE_FULL: "The bot's disk is full",
        sqlite3.SQLITE_BUSY: "The bot's database is locked by another program",
    }
    cause = causes.get(getattr(error, "code", 0), "The bot's database could not be used")
    advice = "Try again shortly, and tell whoever runs the bot if it goes on."
    return Card(
        "Trouble with storage" if done else "Not saved",
        [f"{cause}. {_SAVED if done else _NOT_SAVED} {advice}"],
        Tone.REFUSED,
    )


def apology(reference: str, *, done: bool) -> Card:
    text = f"Sorry, that is a fault in Bowshot. {_SAVED if done else _NOT_SAVED}"
    return Card(
        "Something went wrong",
        [text, f"Whoever runs the bot will find reference `{reference}` in its log."],
        Tone.REFUSED,
    )


def ruleset_buttons(token: str = "") -> list[Button]:
    return [
        Button(capital(name), presses.ChooseRuleset(name, token), ButtonStyle.primary) for name in RULESETS
    ]


def choose_ruleset(token: str) -> Card:
    return Card(
        "No campaign here yet",
        [
            "Pick the rules to start one. **You become the GM**"
            + (", and your command then goes on." if token else "."),
            *(f"**{capital(name)}**: {ruleset.about}" for name, ruleset in RULESETS.items()),
        ],
        Tone.WAITING,
        footer="To join this channel to a campaign you already run, name it in /gm setup.",
        rows=in_rows(ruleset_buttons(token)),
    )


def choose_template(game: Game, token: str) -> Card:
    templates = [each for _, each in game.book.templates.containing("") if each.playable]
    buttons = [
        Button(capital(each.name), presses.ChooseTemplate(each.name, token), ButtonStyle.primary)
        for each in templates
    ]
    return Card(
        "You have no character yet",
        [
            "Pick one to play, and your command goes on." if token else "Pick one to play.",
            *(f"**{capital(each.name)}**: {each.about}" for each in templates),
        ],
        Tone.WAITING,
        footer="To act for an NPC instead, give the character option."
        if game.gm
        else "/character create makes one with your own name and numbers.",
        rows=in_rows(buttons),
    )
