"""Help, and the settings in force."""

from functools import partial

from discord import ButtonStyle

from cogs.cards import presses
from cogs.cards.card import Button, Card, Menu, in_rows
from cogs.cards.ids import Press
from cogs.cards.library import bestiary_card
from cogs.cards.lines import page_of
from cogs.cards.notices import ruleset_buttons
from cogs.cards.text import capital, escape
from data.catalogue import shared_help
from rules.combat import roster
from rules.model.campaign import Campaign
from rules.model.catalogue import Kind
from rules.model.game import Game
from rules.model.settings import shown
from rules.parsing.names import choose

_TITLES = {
    "start": "Getting started",
    "prepare": "A GM's first fight",
    "commands": "A player's commands",
    "turns": "Turns and movement",
    "gm": "Running a game",
}


class HelpMenu(Press, frozen=True, tag="topics"):
    needs_campaign = False


class MakeCharacter(Press, frozen=True, tag="newcharacter"):
    pass


class PracticeShot(Press, frozen=True, tag="practice"):
    pass


def topics(campaign: Campaign | None) -> list[str]:
    return [*campaign.book.help, "gear", "bestiary", "settings"] if campaign else [*shared_help()]


def topic_title(topic: str) -> str:
    return _TITLES.get(topic) or capital(topic)


def help_card(game: Game | None, topic: str | None, number: int = 0) -> Card:
    """With no topic, it opens on this user's first steps."""
    opening = "prepare" if game and game.gm else "start"
    topic = choose(topic, "help topic", topics(game)) if topic else opening
    if game is None:
        lines = [
            shared_help()[topic],
            "",
            "This channel has no campaign yet. Pick the rules to start one: **you become the GM**.",
        ]
        return Card(topic_title(topic), lines, rows=in_rows(ruleset_buttons()))
    if topic == "gear":
        card = _gear_card(game, number)
    elif topic == "bestiary":
        card = bestiary_card(game, number)
    elif topic == "settings":
        card = _house_numbers_card(game) if number else settings_card(game)
    else:
        text = game.book.help_text(topic, game.choices)
        card = Card(topic_title(topic), [text], rows=in_rows(_first_steps(game, topic)))
    card.author = f"Bowshot · the {game.book.name} rules"
    others = {each: topic_title(each) for each in topics(game) if each != topic}
    card.rows.append([Menu("More help", HelpMenu(), others)])
    return card


def _first_steps(game: Game, topic: str) -> list[Button]:
    status = Button("Status", presses.StatusPage(0))
    if topic == "prepare":
        bestiary = Button("Bestiary", presses.HelpTopic("bestiary"), ButtonStyle.primary)
        return [bestiary, Button("Post the board", presses.PostBoard()), status]
    if topic != "start":
        return []
    if not roster.owned(game):
        return [Button("Make a character", MakeCharacter(), ButtonStyle.primary), status]
    return [Button("Practice shot", PracticeShot(), ButtonStyle.primary), status]


def _gear_card(game: Game, number: int) -> Card:
    lines = [
        "Take gear up with `/character equip`, and stock ammunition and thrown weapons with `/quiver add`."
    ]
    known = [item for _, item in game.known_items.containing("")]
    for kind in Kind:
        items = [f"**{escape(item.name)}**: {escape(item.figures())}" for item in known if item.kind is kind]
        if items:
            lines += [f"\n__{capital(kind)}__\n{items[0]}", *items[1:]]
    return page_of(lines, number, 3500).card("Gear", partial(presses.HelpTopic, "gear"))


_HOW_TO_CHANGE = "/gm settings with a name explains one; add a value to change it, or reset to put it back."


def _setting_line(campaign: Campaign, name: str) -> str:
    value, default = campaign.setting(name), campaign.book.settings[name].default
    return f"`{name}` **{shown(value)}**" + (f" (default {shown(default)})" if value != default else "")


def settings_card(campaign: Campaign) -> Card:
    """The few that a table chooses, and any other that this one has changed."""
    lines, changed = [], []
    for name, setting in campaign.book.settings.items():
        if setting.main:
            about = ("House rule. " if setting.house else "") + escape(setting.about)
            lines.append(f"{_setting_line(campaign, name)}\n{about}")
        elif campaign.setting(name) != setting.default:
            changed.append(_setting_line(campaign, name))
    if changed:
        lines += ["", "**Also changed**", *changed]
    more = Button("House numbers", presses.HelpTopic("settings", 1))
    return Card("Settings", lines, footer=_HOW_TO_CHANGE, rows=[[more]])


def _house_numbers_card(campaign: Campaign) -> Card:
    rest = {name: setting for name, setting in campaign.book.settings.items() if not setting.main}
    lines = [
        "**House rules**: ours, not the game's own",
        *(_setting_line(campaign, name) for name, setting in rest.items() if setting.house),
        "",
        "**For the table**",
        *(_setting_line(campaign, name) for name, setting in rest.items() if not setting.house),
    ]
    back = Button("Back", presses.HelpTopic("settings"))
    return Card("House numbers", lines, footer=_HOW_TO_CHANGE, rows=[[back]])


def setting_card(campaign: Campaign, name: str) -> Card:
    name = choose(name, "setting", campaign.book.settings)
    setting = campaign.book.settings[name]
    now = f"Now **{shown(campaign.setting(name))}**; the default is {shown(setting.default)}."
    return Card(escape(name), [("House rule. " if setting.house else "") + escape(setting.about), now])
