"""Taking buttons off recent cards once they would no longer do anything."""

from cachetools import LRUCache

from cogs.cards.card import Card
from cogs.cards.entry import card_of
from cogs.cards.spent import Buttons
from cogs.core import large_cards
from cogs.core.channels import Channels
from cogs.core.messages import view_of
from data.boards import Message
from data.campaigns import Campaigns, Result
from rules.combat.visibility import Viewer
from rules.model.log import Entry

_WATCHED = 8
"""Cards in a campaign. Each is judged after every action, and may cost an edit."""
_SMALL_SALVO = 20


class SpentButtons:
    """A button that is left on an older card says, when it is pressed, why it does nothing."""

    def __init__(self, campaigns: Campaigns, channels: Channels) -> None:
        self._campaigns, self._channels = campaigns, channels
        self._watched = LRUCache[int, dict[Message, Buttons]](2000)
        self._recalled = LRUCache[int, None](20_000)

    def watch(self, campaign: int, where: Message, entry: Entry, card: Card) -> None:
        """For a public card that has just been posted or edited."""
        self.watch_buttons(campaign, where, Buttons.of(entry, card.rows))

    def watch_buttons(self, campaign: int, where: Message, buttons: Buttons) -> None:
        cards = self._watched.setdefault(campaign, {})
        cards.pop(where, None)
        if buttons.can_be_spent:
            cards[where] = buttons
        if len(cards) > _WATCHED:
            # Shots are many, and would soon crowd out the card that has Loot.
            shots = (place for place, each in cards.items() if each.again and place != where)
            del cards[next(shots, next(iter(cards)))]

    def forget(self, campaign: int, where: Message) -> None:
        self._watched.get(campaign, {}).pop(where, None)

    async def _recall(self, result: Result) -> None:
        """With a campaign's first action since a restart, work out what its latest cards were showing."""
        campaign, game, done = result
        self._recalled[campaign] = None
        changed = {each.id for each in done.rewritten}
        before, log = self._campaigns.game(game.base, game.actor), self._campaigns.log
        viewer = Viewer.public(before)
        for entry in reversed(await log.before(campaign, done.entry.id, _WATCHED)):
            where = await log.card(campaign, entry.id)
            if where is None or where in self._watched.get(campaign, {}) or entry.id in changed:
                continue
            if len(entry.attacks) <= _SMALL_SALVO and (seen := viewer.entry(entry)):
                card = card_of(before.in_scene(entry.scene), viewer, seen, entry, None)
                self.watch(campaign, Message(*where), entry, card)

    async def remove(self, result: Result) -> None:
        """From the stored game, since other actions may have followed this one."""
        campaign, game, done = result
        if campaign not in self._recalled and game.base.last_entry:
            await self._recall(result)
        cards = self._watched.get(campaign, {})
        if not cards:
            return
        state = await self._campaigns.state(campaign)
        if state is not done.campaign:
            game = self._campaigns.game(state, game.actor)
        before = cards.copy()
        after = await large_cards.make(game, lambda: [each.still_working(game) for each in before.values()])
        # A card that has been edited meanwhile is judged after that action.
        spent = {
            where: now
            for (where, was), now in zip(before.items(), after, strict=True)
            if now is not was and cards.get(where) is was
        }
        for where, now in spent.items():
            if now.can_be_spent:
                cards[where] = now
            else:
                del cards[where]
        for where, now in reversed(spent.items()):
            await self._channels.edit(where, view=view_of(now.rows, campaign))
