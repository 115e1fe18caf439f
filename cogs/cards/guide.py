"""Help, and the settings in force."""

from functools import partial

from cogs.cards import presses
from cogs.cards.card import Button, Card, in_rows
from cogs.cards.library import bestiary_card
from cogs.cards.lines import page_of
from cogs.cards.notices import ruleset_buttons
from cogs.cards.text import capital, escape
from data.catalogue import shared_help
from rules.model.campaign import Campaign
from rules.model.catalogue import Kind
from rules.model.game import Game
from rules.model.settings import shown
from rules.parsing.names import choose


def topics(campaign: Campaign | None) -> list[str]:
    return [*campaign.book.help, "gear", "bestiary", "settings"] if campaign else [*shared_help()]


def topic_title(topic: str) -> str:
    return {"start": "Getting started", "gm": "Running a game"}.get(topic) or capital(topic)


def help_card(campaign: Game | None, topic: str | None, number: int = 0) -> Card:
    topic = choose(topic, "help topic", topics(campaign)) if topic else "start"
    if campaign is None:
        lines = [
            shared_help()[topic],
            "",
            "This channel has no campaign yet. Pick the rules to start one: **you become the GM**.",
        ]
        return Card(topic_title(topic), lines, rows=in_rows(ruleset_buttons()))
    if topic == "gear":
        card = _gear_card(campaign, number)
    elif topic == "bestiary":
        card = bestiary_card(campaign, number)
    elif topic == "settings":
        card = settings_card(campaign)
    else:
        card = Card(topic_title(topic), [campaign.book.help_text(topic, campaign.choices)])
    card.author = f"Bowshot · the {campaign.book.name} rules"
    card.rows += in_rows(
        [Button(topic_title(each), presses.HelpTopic(each)) for each in topics(campaign) if each != topic]
    )
    return card


def _gear_card(game: Game, number: int) -> Card:
    lines = [
        "Take gear up with `/character equip`, and stock ammunition and thrown weapons with `/quiver add`."
    ]
    known = [item for _, item in game.known_items.containing("")]
    for kind in Kind:
        items = [f"**{escape(item.name)}**: {escape(item.figures())}" for item in known if item.kind is kind]
        if items:
            lines += [f"\n__{capital(kind)}__\n{items[0]}", *items[1:]]
    page = page_of(lines, number, 3500)
    return Card(
        "Gear", page.lines, footer=page.footer, rows=in_rows(page.buttons(partial(presses.HelpTopic, "gear")))
    )


def settings_card(campaign: Campaign) -> Card:
    lines: dict[bool, list[str]] = {False: [], True: []}
    for name, setting in campaign.book.settings.items():
        value = campaign.setting(name)
        changed = f" (default {shown(setting.default)})" if value != setting.default else ""
        lines[setting.house].append(f"`{name}` **{shown(value)}**{changed}")
    return Card(
        "Settings",
        [
            "**For the table**",
            *lines[False],
            "",
            "**House rules**: ours, not the game's own",
            *lines[True],
        ],
        footer="/gm settings with a name explains one; add a value to change it, or reset to put it back.",
    )


def setting_card(campaign: Campaign, name: str) -> Card:
    name = choose(name, "setting", campaign.book.settings)
    setting = campaign.book.settings[name]
    now = f"Now **{shown(campaign.setting(name))}**; the default is {shown(setting.default)}."
    return Card(escape(name), [("House rule. " if setting.house else "") + escape(setting.about), now])
