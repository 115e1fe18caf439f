"""State is small rows. An action writes only those that it changes."""

from collections.abc import Hashable
from enum import Enum, auto
from typing import ClassVar, Self

from rules.engine.stored import Stored


class Undo(Enum):
    """How undo treats a kind of row."""

    EXACT = auto()
    """Restored; a later entry that rewrote it depends on this one."""
    IF_UNTOUCHED = auto()
    """A convenience, such as the last weapon used: restored unless it has changed since."""
    NEVER = auto()
    """Kept out of the log altogether."""


class Row(Stored, frozen=True, tag_field="row"):
    """Rows of a kind are held in groups, and found within a group by a key.

    A row with a `who` field is about that combatant, and goes when they do.
    """

    undo: ClassVar[Undo] = Undo.EXACT
    group_by: ClassVar[str] = ""
    key_by: ClassVar[str] = ""
    passing: ClassVar[bool] = False
    """Whether it ends with the encounter in its `scene`."""
    limit: ClassVar[tuple[int, str] | None] = None
    """The most that one group holds, and what to call them."""

    def address(self) -> tuple[int, Hashable]:
        return (
            getattr(self, self.group_by) if self.group_by else 0,
            getattr(self, self.key_by) if self.key_by else 0,
        )

    @property
    def about(self) -> int:
        """The combatant whom it is about, or 0."""
        return getattr(self, "who", 0)

    def ends_with(self, scene: int) -> bool:
        """Whether it passes when that scene's encounter ends."""
        return self.passing and getattr(self, "scene", 0) == scene

    @property
    def label(self) -> str:
        """What to call it on a card."""
        return self.tag()

    def treated_like(self, original: Self, treated: Self | None) -> Self | None:
        """Apply later healing to this effect again, after a ruling. None if nothing would be left.

        `original` is the effect before the ruling, and `treated` what had been left of it, if anything.
        """
        return self if treated else None

    def origins(self) -> tuple[str, ...]:
        """Names for what other rows can follow from, such as a wound and its bleeding."""
        return ()

    @property
    def origin(self) -> str:
        """What it follows from, if it has a `follows` field. An undo or a ruling takes the two together."""
        return getattr(self, "follows", "")
