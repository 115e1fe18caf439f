"""Correcting the cards of earlier entries, and every copy of them."""

from functools import partial

from cogs.cards import notices
from cogs.cards.card import Card
from cogs.cards.entry import card_of, void_card
from cogs.core.channels import Channels, Delivery
from cogs.core.messages import Posted, edit_arguments
from cogs.core.sender import Sender
from cogs.core.spent_buttons import SpentButtons
from cogs.core.turn_messages import is_turn_message
from data.boards import Message
from data.campaigns import Campaigns, Result
from rules.combat.visibility import Viewer
from rules.model.encounter import Turn
from rules.model.log import Entry
from rules.model.questions import Question

_MOST_EDITS = 15
"""Discord allows about five edits in five seconds in a channel."""


def _questions_moved(result: Result) -> set[int]:
    """The entries whose cards have buttons for a request that no longer waits.

    Also those whose questions an order has just taken to the turn's message, or given back.
    """
    entries = set()
    for written in result.done.written:
        before, after = written.before, written.after
        if isinstance(before, Question) and after is None and not before.about_attack:
            entries.add(before.entry)
        elif isinstance(turn := before or after, Turn) and _is_running(before) != _is_running(after):
            entries.update(each.entry for each in result.game.rows(Question, turn.scene) if each.about_attack)
    return entries


def _is_running(turn: object) -> bool:
    return isinstance(turn, Turn) and turn.round > 0


class OlderCards:
    def __init__(self, campaigns: Campaigns, channels: Channels) -> None:
        self._campaigns, self._channels = campaigns, channels
        self.buttons = SpentButtons(campaigns, channels)

    async def card_shown(
        self, sender: Sender, result: Result, subject: Entry, card: Card, where: Message
    ) -> None:
        """When the turn's message has become an answer's result, the card that waited for it goes."""
        campaign, log = result.campaign, self._campaigns.log
        self.buttons.watch(campaign, where, subject, card)
        if subject is result.done.entry:
            log.card_posted(campaign, subject.id, *where)
            return
        waiting = await log.card(campaign, subject.id)
        # Where the bot may not edit, later messages are replies to that card.
        if waiting and is_turn_message(sender.pressed) and self._channels.may_post(where.channel):
            log.card_posted(campaign, subject.id, *where)
            self.buttons.forget(campaign, Message(*waiting))
            if not await self._channels.delete(Message(*waiting)):
                await self._campaigns.card_copies.add(campaign, subject.id, Message(*waiting))
        else:
            await self.remember(campaign, subject.id, where)

    async def remember(self, campaign: int, entry: int, where: Message) -> None:
        own = await self._campaigns.log.card(campaign, entry)
        if own is None:
            self._campaigns.log.card_posted(campaign, entry, *where)
        elif own != where:
            await self._campaigns.card_copies.add(campaign, entry, where)

    async def update(self, sender: Sender, result: Result, *, but: Message | None) -> bool:
        """All that the action changed, but the card that shows it. True if it posted a notice for all."""
        campaign, game, done = result
        entries = list(done.rewritten)
        if others := _questions_moved(result) - {done.entry.id, *(each.id for each in entries)}:
            entries += (await self._campaigns.log.get(campaign, others)).values()

        viewer, stale, edits = Viewer.public(game), set[int](), 0
        for entry in reversed(entries):
            places = [each for each in await self._places(campaign, entry.id) if each != but]
            seen = viewer.entry(entry) if places else None
            for where in places if seen or entry.void else ():
                card = card_of(game, viewer, seen, entry, None) if seen else void_card(game, entry.id, None)
                self.buttons.watch(campaign, where, entry, card)
                edits += 1
                if edits > _MOST_EDITS or not await self._edit(campaign, where, card):
                    stale.add(entry.id)
        # An edit after a secret action would be a sign of it.
        if but or viewer.entry(done.entry):
            await self.buttons.remove(result)
        if stale:
            await sender.send(notices.not_edited(game, sorted(stale)), private=game.gm)
        return bool(stale) and not game.gm

    async def _places(self, campaign: int, entry: int) -> list[Message]:
        own = await self._campaigns.log.card(campaign, entry)
        return [Message(*own), *await self._campaigns.card_copies.of(campaign, entry)] if own else []

    async def _edit(self, campaign: int, where: Message, card: Card) -> bool:
        """False if it is left showing what is no longer so."""
        channels = self._channels
        channels.pictures.cancel(where.message)
        delivery = await channels.edit(where, **edit_arguments(card, campaign))
        if delivery is Delivery.DONE and channels.may_attach(where.channel):
            await channels.pictures.add(card, Posted(where.message, partial(channels.edit, where)), campaign)
        return delivery in (Delivery.DONE, Delivery.GONE)
