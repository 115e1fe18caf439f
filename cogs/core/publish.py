"""Who is told what once an action is committed, and which older cards change."""

from cogs.cards import notices, questions
from cogs.cards.card import Card, Tone
from cogs.cards.entry import entry_card, ruling_card, secret_part, void_card
from cogs.core.messages import Posted
from cogs.core.responder import Responder
from data.campaigns import Result
from data.log import Log
from rules.combat.visibility import GM, Viewer
from rules.engine.errors import NoEntry
from rules.model.encounter import Turn
from rules.model.game import Game
from rules.model.log import Entry
from rules.model.questions import Question
from rules.parsing.text import listed

_OLDER_CARDS = 15
"""Discord allows about five edits in five seconds in a channel."""


async def publish(reply: Responder, log: Log, result: Result, *, in_place: bool, buttons: bool) -> None:
    campaign, game, done = result
    entry = done.entry
    earlier = next((each for each in done.rewritten if each.id == entry.refers), None)
    # An answer has no card of its own: the attack's card becomes the result.
    subject = earlier if earlier and entry.kind == "answer" else entry
    home = in_place or subject is entry
    public = _card(game, Viewer.public(game), subject, earlier, home=home)

    sent: list[tuple[Card, Posted | None]] = []
    on_private_card = in_place and reply.on_private_card
    secret = public is None or (not in_place and done.has_secrets)
    if on_private_card or secret:
        user = GM if done.for_the_user else Viewer.private(game)
        own = _card(game, user, subject, earlier, home=home) or Card("Done")
        own.pings = {}
        own = secret_part(own, public) if public else own
        sent.append((own, await (reply.replace(own) if on_private_card else reply.send(own, private=True))))
    in_place = in_place and not on_private_card and public is not None

    if public:
        if not buttons:
            public.rows = []
        if in_place:
            posted = await reply.replace(public)
            await _ping_whoever_is_next(reply, game, entry)
        elif secret and reply.to_command:
            # Anyone can read a command's options from a public reply to it.
            posted = await reply.post(public)
            if not posted:
                await reply.send(notices.not_posted(entry.id), private=True)
        else:
            posted = await reply.send(public, private=False)
        sent.append((public, posted))
        if posted and subject is entry:
            log.card_posted(campaign, entry.id, reply.channel, posted.message)

    older = [each for each in done.rewritten if not (in_place and each is subject)]
    if settled := _settled_requests(result) - {entry.refers if in_place else 0, *(each.id for each in older)}:
        older += (await log.get(campaign, settled)).values()
    if older:
        await _update_older_cards(reply, log, campaign, game, older)
    await _close_last_turn(reply, log, result, {each.id for each in older})
    for card, posted in sent:
        await reply.pictures.add(card, posted, reply.campaign)


async def post_entry(reply: Responder, log: Log, campaign: int, game: Game, number: int) -> None:
    """Show the channel an entry's card, as it now stands, in answer to a private button."""
    entry = (await log.get(campaign, [number])).get(number)
    if entry is None:
        raise NoEntry(number)
    earlier = (await log.get(campaign, [entry.refers])).get(entry.refers)
    card = _card(game, Viewer.public(game), entry, earlier, home=True)
    if card is None:
        raise NoEntry(number)
    await reply.check_not_expired()
    await reply.replace(Card("Posted", [f"The channel can see #{number}."]))
    if posted := await reply.send(card, private=False):
        log.card_posted(campaign, number, reply.channel, posted.message)
        await reply.pictures.add(card, posted, reply.campaign)


def _card(game: Game, viewer: Viewer, entry: Entry, earlier: Entry | None, *, home: bool) -> Card | None:
    """None if the viewer may not know of the entry."""
    seen = viewer.entry(entry)
    if seen is None:
        return None
    if entry.kind == "ruling" and earlier and not entry.void:
        number = entry.amended[0].number
        amended = [each for each in earlier.attacks if number in (each.number, each.declared.counters)]
        return ruling_card(game, viewer, seen, sorted(amended, key=lambda each: each.number != number))
    return entry_card(game, viewer, seen, home=home)


def _settled_requests(result: Result) -> set[int]:
    """The entries whose cards have buttons for a request that no longer waits."""
    gone = (each.before for each in result.done.written if each.after is None)
    return {row.entry for row in gone if isinstance(row, Question) and not row.about_attack}


async def _ping_whoever_is_next(reply: Responder, game: Game, entry: Entry) -> None:
    """An edit pings nobody, so those who are newly waited for are told apart."""
    asked = [change.after for change in entry.changes if isinstance(change.after, Question)]
    waits = questions.waiting(game, Viewer.public(game), asked)
    pings = questions.pings(game, waits)
    pings.pop(reply.interaction.user.id, None)
    if pings:
        cards = listed(dict.fromkeys(f"#{each.question.entry}" for each in waits))
        lines = [f"The buttons are on card {cards}, and on /status."]
        await reply.send(Card("Waiting", lines, Tone.WAITING, pings=pings), private=False)


async def _close_last_turn(reply: Responder, log: Log, result: Result, updated: set[int]) -> None:
    """Take its buttons off its card. If that fails they only say that the turn has moved on."""
    campaign, game, _ = result
    last = game.base.get(Turn, game.scene)
    if last is None or last.entry == game.turn.entry or last.entry in updated:
        return
    entry = (await log.get(campaign, [last.entry])).get(last.entry)
    viewer, where = Viewer.public(game), await log.card(campaign, last.entry)
    if entry and where and (seen := viewer.entry(entry)):
        await reply.edit(*where, entry_card(game, viewer, seen))


async def _update_older_cards(
    reply: Responder, log: Log, campaign: int, game: Game, entries: list[Entry]
) -> None:
    viewer, stale, edits = Viewer.public(game), list[int](), 0
    for entry in reversed(entries):
        seen, where = viewer.entry(entry), await log.card(campaign, entry.id)
        if where and (seen or entry.void):
            card = entry_card(game, viewer, seen) if seen else void_card(game, entry.id, None)
            edits += 1
            if edits > _OLDER_CARDS or not await reply.edit(*where, card):
                stale.append(entry.id)
    if stale:
        await reply.send(notices.not_edited(game, sorted(stale)), private=game.gm)
