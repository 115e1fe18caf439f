"""Who is told what once an action is committed."""

from cogs.cards import notices, questions
from cogs.cards.card import Card, Tone
from cogs.cards.entry import card_of, only_passes_the_turn, secret_part
from cogs.cards.morale import morale_card
from cogs.cards.spent import Buttons
from cogs.core import large_cards
from cogs.core.automatic_turns import AutomaticTurns
from cogs.core.channels import Channels
from cogs.core.messages import Posted
from cogs.core.older_cards import OlderCards, Shown
from cogs.core.open_menus import OpenMenus
from cogs.core.pace import PaceKeeper
from cogs.core.responder import Responder
from cogs.core.scenes import SceneKey
from cogs.core.sender import Sender
from cogs.core.turn_messages import is_turn_message
from cogs.core.upkeep import Upkeep
from data.boards import Message
from data.campaigns import Campaigns, Result
from rules.combat.seen import SeenEntry
from rules.combat.visibility import GM, Viewer
from rules.engine.errors import NoEntry
from rules.model.game import Game
from rules.model.log import Entry
from rules.model.questions import Question
from rules.parsing.text import listed


class Publisher:
    def __init__(self, campaigns: Campaigns, channels: Channels) -> None:
        self.upkeep = Upkeep(campaigns, channels)
        self.menus = OpenMenus()
        self.pace = PaceKeeper(campaigns, channels, self.upkeep, self.publish_in, self.remind)
        self.automatic_turns = AutomaticTurns(campaigns, channels, self.publish_in)
        self._older = OlderCards(campaigns, channels)
        self._campaigns, self._channels = campaigns, channels

    async def publish_in(self, channel: int, result: Result) -> None:
        """For an action that no interaction asked for. Nobody is shown what is secret in it."""
        await self.publish(Sender(self._channels, channel, result.campaign), result)

    async def publish(
        self, sender: Sender, result: Result, *, in_place: bool = False, buttons: bool = True
    ) -> None:
        """Show the result, and then bring the turn's message, the board and older cards up to date."""
        campaign, game, done = result
        earlier = next((each for each in done.rewritten if each.id == done.entry.refers), None)
        # An answer has no card of its own: the attack's card becomes the result.
        subject = earlier if earlier and done.entry.kind == "answer" else done.entry
        about = (subject, *done.rewritten)
        seen, public = await large_cards.make(game, lambda: _public_card(game, subject, earlier), about)
        if public and not buttons:
            public.rows = []

        is_secret = seen is None or (done.has_secrets and not in_place)
        sender.has_secrets |= is_secret
        own = None
        if is_secret or (in_place and sender.on_private_card):
            own = await large_cards.make(game, lambda: _own_card(result, subject, earlier, public), about)
            # A command needs an answer, and so does a card that is to be replaced. A button or form does not.
            if own is None and (sender.pressed is None or (in_place and sender.on_private_card)):
                own = notices.done_unseen([])

        # A menu has told them already.
        morale = None if self.menus.has(sender.pressed) else morale_card(done)

        sent: list[tuple[Card, Posted | None]] = []
        # Only a first response can turn the turn's message into the result.
        if own and not is_turn_message(sender.pressed):
            sent.append((own, await self._show_own(sender, own, in_place=in_place)))
            own = None
        shown = None
        if public:
            posted = await self._show(
                sender, result, public, in_place=in_place and not sender.on_private_card
            )
            if posted:
                sent.append((public, posted))
                shown = Shown(subject, Message(sender.channel, posted.message))
                await self._older.card_shown(sender, result, subject, public, shown.where)
            else:
                await sender.send(notices.not_posted(subject.id), private=True)
        if own:
            sent.append((own, await sender.send(own, private=True)))
        if morale:
            await sender.send(morale, private=True)
        if sender.pressed:
            await sender.acknowledge()

        await self.upkeep.follow(sender, result)
        await sender.acknowledge()
        await self.menus.close(sender)
        await self.pace.follow(result)
        if await self._older.update(sender, result, shown=shown):
            await self.upkeep.after_other_message(sender)
        self.automatic_turns.follow(result)
        for card, posted in sent:
            await sender.pictures.add(card, posted, campaign)

    async def remind(self, sender: Sender, card: Card) -> bool:
        """Post a reminder, which is no action's result. False if it could not be."""
        posted = await sender.announce(card)
        if posted:
            scene = (await self._campaigns.state(sender.campaign)).scene_of(sender.channel)
            where = Message(sender.channel, posted.message)
            self._older.buttons.watch_buttons(sender.campaign, where, Buttons(card.rows, scene, None))
        return posted is not None

    async def post_entry(self, reply: Responder, game: Game, number: int) -> None:
        """Show the channel an entry's card, as it now stands, in answer to a private button."""
        campaign, viewer = reply.campaign, Viewer.public(game)
        entry = (await self._campaigns.log.get(campaign, [number])).get(number)
        seen = viewer.entry(entry) if entry else None
        if entry is None or seen is None:
            raise NoEntry(number)
        earlier = (await self._campaigns.log.get(campaign, [entry.refers])).get(entry.refers)
        card = card_of(game, viewer, seen, entry, earlier)
        await reply.check_not_expired()
        await reply.replace(Card("Posted", [f"The channel can see #{number}."]))
        if posted := await reply.announce(card):
            await self._older.remember(campaign, number, Message(reply.channel, posted.message))
            self._older.buttons.watch(campaign, Message(reply.channel, posted.message), entry, card)
            await self.upkeep.after_other_message(reply)
            await reply.pictures.add(card, posted, campaign)

    async def _show(self, sender: Sender, result: Result, card: Card, *, in_place: bool) -> Posted | None:
        """Never as a reply to a message that is private or about to go: Discord would say it was deleted."""
        campaign, game, done = result
        pressed, turn_messages = sender.pressed, self.upkeep.turn_messages
        if pressed and is_turn_message(pressed):
            # An edit would ping nobody.
            if card.pings or not turn_messages.take(
                SceneKey(campaign, game.typed_in), pressed.id, done.entry.id
            ):
                return await sender.announce(card)
            posted = await sender.replace(card)
            if not posted or posted.message != pressed.id:
                turn_messages.give_back(pressed.id)
            return posted
        if in_place:
            posted = await sender.replace(card)
            await _ping_whoever_is_next(sender, game, done.entry)
            return posted
        if sender.has_secrets or sender.on_private_card:
            return await sender.announce(card)
        return await sender.send(card, private=False)

    async def _show_own(self, sender: Sender, card: Card, *, in_place: bool) -> Posted | None:
        """It takes the place of a menu."""
        if sender.on_private_card and (self.menus.forget(sender.pressed) or in_place):
            return await sender.replace(card)
        return await sender.send(card, private=True)


def _public_card(game: Game, subject: Entry, earlier: Entry | None) -> tuple[SeenEntry | None, Card | None]:
    """What everyone may know of it, and its card if it needs one."""
    viewer = Viewer.public(game)
    seen = viewer.entry(subject)
    if seen is None or only_passes_the_turn(seen):
        return seen, None
    return seen, card_of(game, viewer, seen, subject, earlier)


def _own_card(result: Result, subject: Entry, earlier: Entry | None, public: Card | None) -> Card | None:
    """What the user alone is shown."""
    viewer = GM if result.done.for_the_user else Viewer.private(result.game)
    seen = viewer.entry(subject)
    if seen is None or only_passes_the_turn(seen):
        return Card("Done")
    own = card_of(result.game, viewer, seen, subject, earlier)
    own.pings = {}
    return secret_part(own, public) if public else own


async def _ping_whoever_is_next(sender: Sender, game: Game, entry: Entry) -> None:
    """An edit pings nobody, so those who are newly waited for are told apart."""
    asked = [change.after for change in entry.changes if isinstance(change.after, Question)]
    asked = [each for each in asked if not questions.is_on_turn_message(game, each)]
    waits = questions.waiting(game, Viewer.public(game), asked)
    pings = questions.pings(game, waits)
    pings.pop(sender.user, None)
    if pings:
        cards = listed(dict.fromkeys(f"#{each.question.entry}" for each in waits))
        lines = [f"The buttons are on card {cards}, and on /status."]
        await sender.send(Card("Waiting", lines, Tone.WAITING, pings=pings), private=False)
