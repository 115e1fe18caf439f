"""Every button and menu arrives here, and is checked afresh: its card may be weeks old."""

import re
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Self

import discord

from cogs import browse, founding, privacy
from cogs.buttons import shooting
from cogs.buttons.forms import Form, ruling_form
from cogs.cards.entry import entry_card
from cogs.cards.guide import help_card
from cogs.cards.ids import PATTERN
from cogs.cards.questions import Survey
from cogs.cards.text import capital
from cogs.road import road_of
from cogs.visit import Visit
from data.campaigns import NoCampaign
from rules.actions.answer import Answer, ResolveAll
from rules.actions.characters import CreateCharacter
from rules.actions.health import ShakeItOff
from rules.actions.quiver import Repair
from rules.actions.recover import Recover
from rules.actions.turn import NextTurn
from rules.combat.visibility import Viewer
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.landing import ENTER_DAMAGE, OWN_WORDS


async def _answer(
    visit: Visit,
    scene: str,
    question: str,
    option: str,
    ground: str = "soft",
    hazards: str = "0",
    *,
    home: bool,
) -> None:
    picked = Survey(ground, int(hazards)).named(await visit.look()) if int(hazards) else ()
    answer = Answer(scene=int(scene), question=question, option=option, ground=ground, hazards=picked)
    if option not in (OWN_WORDS, ENTER_DAMAGE):
        await visit.act(answer, in_place=home)
        return
    answer.waiting(await visit.look())
    form = Form(capital(option), lambda values: answer.but(text=values["text"]), in_place=home)
    label, most = ("What goes wrong", limits.NOTE) if option == OWN_WORDS else ("Damage, after armour", 4)
    await visit.reply.open_form(form.text("text", label, most=most, required=True))


async def _survey(
    visit: Visit, scene: str, question: str, ground: str, hazards: str, *, of_ground: bool
) -> None:
    """The GM's picks live in the card's own button ids until they answer, so nothing is stored."""
    game = await visit.look()
    asked = Answer(scene=int(scene), question=question, option="field held").waiting(game)
    data: Any = visit.interaction.data
    bits = sum(1 << bit for bit, name in enumerate(game.ruleset.hazards) if name in data["values"])
    survey = Survey(data["values"][0], int(hazards)) if of_ground else Survey(ground, bits)
    message = visit.interaction.message
    viewer = Viewer.private(game) if message and message.flags.ephemeral else Viewer.public(game)
    entry = await browse.seen_entry(visit, asked.entry, viewer)
    await visit.show(entry_card(game, visit.campaign, viewer, entry, survey=survey), in_place=True)


async def _rule(visit: Visit, entry: str) -> None:
    game = await visit.look()
    game.need_gm("make a ruling")
    await visit.reply.open_form(
        ruling_form(game, await browse.seen_entry(visit, int(entry), Viewer.private(game)))
    )


async def _recover(visit: Visit) -> None:
    await visit.act(Recover(everyone=(await visit.look()).gm))


async def _offer(visit: Visit, token: str) -> None:
    work = visit.road.take(visit, token)
    if work is None:
        raise Refusal("That button has been used, or has lapsed. Run the command again.")
    await visit.road.attempt(visit, work)


async def _then_go_on(visit: Visit, token: str, step: Callable[[], Awaitable[None]]) -> None:
    """A step of the first minute, and then the command that it interrupted."""
    work = visit.road.take(visit, token)
    await step()
    if work:
        await visit.road.attempt(visit, work)


async def _help(visit: Visit, topic: str) -> None:
    await visit.show(help_card(await visit.look(), topic), in_place=True)


VERBS: dict[str, Callable[..., Awaitable[None]]] = {
    "answer": partial(_answer, home=True),
    "afar": partial(_answer, home=False),
    "ground": partial(_survey, of_ground=True),
    "hazards": partial(_survey, of_ground=False),
    "again": shooting.again,
    "rearm": partial(shooting.again, readying=True),
    "repeat": shooting.repeat_last,
    "recover": _recover,
    "repair": lambda visit, who, after: visit.act(Repair(character=f"#{who}", after=int(after))),
    "details": lambda visit, entry, page: browse.show_details(visit, int(entry), int(page)),
    "detailpage": lambda visit, entry, page: browse.show_details(visit, int(entry), int(page), in_place=True),
    "rule": _rule,
    "resolve": lambda visit: visit.act(ResolveAll()),
    "rally": lambda visit, who, as_of: visit.act(ShakeItOff(character=f"#{who}", as_of=int(as_of))),
    "turn": lambda visit, as_of: visit.act(NextTurn(as_of=int(as_of))),
    "log": lambda visit, before: browse.show_log(visit, int(before), in_place=True),
    "history": lambda visit, before, who: browse.show_history(visit, f"#{who}", int(before), in_place=True),
    "offer": _offer,
    "setup": lambda visit, ruleset, token: _then_go_on(
        visit, token, partial(founding.set_up, visit, ruleset, None)
    ),
    "template": lambda visit, name, token: _then_go_on(
        visit, token, partial(visit.act, CreateCharacter(template=name))
    ),
    "help": _help,
    "download": privacy.hand_over,
    "erase": privacy.ask_to_erase,
}


class Press(discord.ui.DynamicItem[discord.ui.Item[Any]], template=PATTERN):
    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str]
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        await road_of(interaction).serve(interaction, self._work)

    async def _work(self, visit: Visit) -> None:
        _, campaign, verb, *values = self.custom_id.split(":")
        if int(campaign, 16):
            try:
                here = (await visit.live()).id
            except NoCampaign:
                here = 0
            if here != int(campaign, 16):
                raise Refusal("That button belongs to a campaign that this channel is not playing in.")
        if verb not in VERBS:
            raise Refusal("That button no longer works. /status has fresh ones.")
        await VERBS[verb](visit, *values)
