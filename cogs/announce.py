"""Who is told what once an action is committed, and which older cards change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cogs.cards.card import Card, Tone
from cogs.cards.entry import entry_card, ruling_card, secret_part
from cogs.responder import Posted
from rules.actions.action import Done
from rules.combat.visibility import SeenEntry, Viewer
from rules.model.game import Game
from rules.model.log import Entry

if TYPE_CHECKING:
    from cogs.visit import Visit

_OLDER_CARDS = 15
"""Discord allows about five edits in five seconds in a channel."""


async def announce(visit: Visit, game: Game, done: Done, *, in_place: bool, buttons: bool = True) -> None:
    """Without `buttons`, for a step that the bot itself is about to follow up."""
    entry, log, campaign = done.entry, visit.store.log, visit.campaign
    earlier = next((each for each in done.rewritten if each.id == entry.refers), None)
    # An answer has no card of its own: the shot's card becomes the result.
    subject = earlier if earlier and entry.kind == "answer" else entry
    public, own = Viewer.public(game), Viewer.private(game)

    def card_for(viewer: Viewer, seen: SeenEntry) -> Card:
        if entry.kind == "ruling" and earlier:
            return ruling_card(game, campaign, viewer, seen, earlier.shots[entry.amended[0].number])
        return entry_card(game, campaign, viewer, seen, home=in_place or subject is entry)

    shown = public.entry(subject)
    cards: list[tuple[Card, Posted | None]] = []
    message = visit.interaction.message
    on_private_card = in_place and message is not None and message.flags.ephemeral
    keeps_secrets = shown is None or game.discreet or (game.gm and len(shown.lines) < len(subject.lines))
    if on_private_card or (keeps_secrets and not (in_place and shown)):
        seen = own.entry(subject)
        card = card_for(own, seen) if seen else Card("Done")
        card.pings = {}
        if shown:
            card = secret_part(card, card_for(public, shown))
        sent = visit.reply.replace(card) if on_private_card else visit.reply.send(card, private=True)
        cards.append((card, await sent))
        in_place = in_place and not on_private_card

    posted = None
    if shown:
        card = card_for(public, shown)
        if not buttons:
            card.rows = []
        posted = await (visit.reply.replace(card) if in_place else visit.reply.send(card, private=False))
        cards.append((card, posted))
        if posted and subject is entry:
            log.card_posted(campaign, entry.id, visit.interaction.channel_id or 0, posted.message)
        # An edit pings nobody, so whoever is wanted next is told apart.
        if in_place and (wanted := _newly_wanted(visit, done, card, subject.id)):
            await visit.reply.send(wanted, private=False)

    for older in done.rewritten[-_OLDER_CARDS:]:
        if not (in_place and shown and older is subject):
            await _revise(visit, game, older)
    for card, posted in cards:
        await visit.finish(card, posted)


def _newly_wanted(visit: Visit, done: Done, card: Card, entry: int) -> Card | None:
    pings = {user: why for user, why in card.pings.items() if user != visit.user.id}
    asked = any(change.table == "question" and change.after for change in done.entry.changes)
    return (
        Card(
            "Waiting",
            [f"The buttons are on card #{entry}, and on /status."],
            Tone.WAITING,
            pings=pings,
        )
        if asked and pings
        else None
    )


async def _revise(visit: Visit, game: Game, entry: Entry) -> None:
    viewer = Viewer.public(game)
    seen = viewer.entry(entry)
    if seen and (where := await visit.store.log.card(visit.campaign, entry.id)):
        card = entry_card(game, visit.campaign, viewer, seen)
        await visit.finish(card, await visit.reply.revise(*where, card))
