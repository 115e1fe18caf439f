"""The messages that are kept up to date: each scene's board and turn message, and copies of cards.

Their writes wait for the next commit. Losing one in a crash costs at most one message that is posted twice.
"""

from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from cachetools import LRUCache

from data import repository as sql
from data.store import Store

RESTORED = "restored"
"""The digest of one that is known to be a turn's message still, though of a turn that a restore took back."""


class Message(NamedTuple):
    channel: int
    message: int


class Board(NamedTuple):
    channel: int
    message: int
    """0 once someone has deleted it."""
    text_digest: str = ""
    map_digest: str = ""
    encounter: int = 0
    """The one that it last showed."""
    closed: bool = False
    """Whether it says that the encounter is over, or has moved."""
    warned: bool = False
    """Whether a GM has been told that it cannot be edited."""


class TurnMessage(NamedTuple):
    channel: int
    message: int
    """0 if none has been posted, because every turn so far has played itself."""
    digest: str
    pinged: str
    """The turn and the questions that it has pinged for, with spaces between."""
    as_of: int
    """The campaign's last entry when it was last known to be true."""


_Kept = TypeVar("_Kept", Board, TurnMessage)


class OneForEachScene(Generic[_Kept]):
    def __init__(self, store: Store, kind: type[_Kept], select: str, put: str, drop: str) -> None:
        self._store, self._select, self._put, self._drop = store, select, put, drop
        self._kind: type[_Kept] = kind
        # That a campaign has none is remembered too, since every action there asks.
        self._known: LRUCache[int, dict[int, _Kept]] = LRUCache(5000)

    async def of(self, campaign: int) -> Mapping[int, _Kept]:
        """By scene. Later changes show in it."""
        return await self._loaded(campaign)

    async def get(self, campaign: int, scene: int) -> _Kept | None:
        return (await self._loaded(campaign)).get(scene)

    async def put(self, campaign: int, scene: int, kept: _Kept) -> None:
        (await self._loaded(campaign))[scene] = kept
        self._store.writer.defer((self._put, (campaign, scene, *kept)))

    async def drop(self, campaign: int, scene: int) -> None:
        (await self._loaded(campaign)).pop(scene, None)
        self._store.writer.defer((self._drop, (campaign, scene)))

    async def _loaded(self, campaign: int) -> dict[int, _Kept]:
        try:
            return self._known[campaign]
        except KeyError:
            rows = await self._store.db.execute_fetchall(self._select, (campaign,))
            return self._known.setdefault(campaign, {row[0]: self._kind(*row[1:]) for row in rows})


class Boards(OneForEachScene[Board]):
    def __init__(self, store: Store) -> None:
        super().__init__(store, Board, sql.BOARDS, sql.PUT_BOARD, sql.DROP_BOARD)


class TurnMessages(OneForEachScene[TurnMessage]):
    def __init__(self, store: Store) -> None:
        super().__init__(store, TurnMessage, sql.TURN_MESSAGES, sql.PUT_TURN_MESSAGE, sql.DROP_TURN_MESSAGE)

    async def behind(self) -> list[tuple[int, int]]:
        """The campaigns and scenes that were played in after their turn's message was last checked."""
        return [(row[0], row[1]) for row in await self._store.db.execute_fetchall(sql.TURN_MESSAGES_BEHIND)]


class CardCopies:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def add(self, campaign: int, entry: int, where: Message) -> None:
        """Committed at once, since `of` reads the disk, and copies are few."""
        await self._store.writer.commit([(sql.ADD_CARD_COPY, (campaign, entry, *where))])

    async def of(self, campaign: int, entry: int) -> list[Message]:
        rows = await self._store.db.execute_fetchall(sql.CARD_COPIES, (campaign, entry))
        return [Message(*row) for row in rows]
