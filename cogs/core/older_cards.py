"""Correcting the cards of earlier entries, and every copy of them."""

import asyncio
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from cogs.cards import notices
from cogs.cards.card import Card
from cogs.cards.entry import card_of, void_card
from cogs.core import large_cards
from cogs.core.channels import Channels, Delivery
from cogs.core.messages import Posted, edit_arguments
from cogs.core.sender import Sender
from cogs.core.spent_buttons import SpentButtons
from cogs.core.turn_messages import is_turn_message
from data.boards import Message
from data.campaigns import Campaigns, Result
from rules.combat.visibility import Viewer
from rules.model.encounter import Turn
from rules.model.game import Game
from rules.model.log import Entry
from rules.model.questions import Question

_MOST_EDITS = 15
"""Discord allows about five edits in five seconds in a channel."""
_RULINGS_KEPT_TRUE = 20
"""The latest in a channel."""


class Shown(NamedTuple):
    """The public card that an action has just brought."""

    entry: Entry
    where: Message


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


def _card_now(game: Game, entry: Entry, ruled_on: Entry | None) -> Card | None:
    viewer = Viewer.public(game)
    if seen := viewer.entry(entry):
        return card_of(game, viewer, seen, entry, ruled_on)
    return void_card(game, entry.id, None) if entry.void else None


class OlderCards:
    def __init__(self, campaigns: Campaigns, channels: Channels) -> None:
        self._campaigns, self._channels = campaigns, channels
        self._correcting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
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

    async def update(self, sender: Sender, result: Result, *, shown: Shown | None) -> bool:
        """All that the action changed. True if it posted a notice for everyone."""
        campaign, game, done = result
        changed = {each.id for each in done.rewritten} | (_questions_moved(result) - {done.entry.id})
        if shown and await self._campaigns.state(campaign) is not done.campaign:
            # Someone may have answered or undone it while its card was on its way.
            changed.add(shown.entry.id)
        stale = []
        if changed:
            async with self._correcting.setdefault(campaign, asyncio.Lock()):
                stale = await self._correct(result, changed, shown)
        # An edit after a secret action would be a sign of it.
        if shown or Viewer.public(game).entry(done.entry):
            await self.buttons.remove(result)
        if stale:
            await sender.send(notices.not_edited(game, stale), private=game.gm)
        return bool(stale) and not game.gm

    async def _correct(self, result: Result, changed: set[int], shown: Shown | None) -> list[int]:
        """To how things stand now, so that the last correction is right. Returns those that it could not."""
        campaign, game, done = result
        state = await self._campaigns.state(campaign)
        entries = {each.id: each for each in done.rewritten} if state is done.campaign else {}
        entries |= await self._campaigns.log.get(campaign, changed - entries.keys())
        if state is not done.campaign:
            game = self._campaigns.game(state, game.actor).in_scene(game.scene)

        rulings, ruled_on = await self._rulings_on(result, list(entries.values()))
        entries = rulings | entries

        stale, edits = set[int](), 0
        for number, entry in sorted(entries.items(), reverse=True):
            places = await self._places(campaign, number)
            # The card of a request that has just been granted is now that of what it asked for.
            if shown and (shown.entry == entry or shown.entry.id != number):
                places = [each for each in places if each != shown.where]
            build = partial(_card_now, game, entry, ruled_on.get(number))
            card = await large_cards.make(game, build, [entry]) if places else None
            if card is None:
                continue
            for where in places:
                self.buttons.watch(campaign, where, entry, card)
                edits += 1
                if edits > _MOST_EDITS or not await self._edit(campaign, where, card):
                    stale.add(number)
        return sorted(stale)

    async def _rulings_on(
        self, result: Result, changed: list[Entry]
    ) -> tuple[dict[int, Entry], dict[int, Entry]]:
        """The earlier rulings on these entries, by number; and what each that is still the last word is on.

        Only the last ruling on an attack shows it. One that has been overtaken keeps just its own line.
        """
        campaign, game, done = result
        may_overturn = done.entry.kind in ("ruling", "undo")
        attacks = {
            each.id: each
            for each in changed
            if not each.void and any(may_overturn or attack.ruling for attack in each.attacks)
        }
        rulings: dict[int, Entry] = {}
        for scene in {game.typed_in, *(each.scene for each in attacks.values())} if attacks else ():
            found = await self._campaigns.log.latest(
                campaign, done.entry.id, scene, kinds=("ruling",), count=_RULINGS_KEPT_TRUE
            )
            rulings |= {each.id: each for each in found if each.refers in attacks and each.amended}
        last = {(each.refers, each.amended[0].number): each for _, each in sorted(rulings.items())}
        rulings.pop(done.entry.id, None)
        return rulings, {each.id: attacks[each.refers] for each in last.values()}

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
