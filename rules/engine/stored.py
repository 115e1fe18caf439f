"""The two bases of every value: one for what comes from outside, one for what is stored."""

from typing import TYPE_CHECKING, Self

import msgspec
from pydantic import BaseModel, ConfigDict

encode = msgspec.json.Encoder().encode


class Frozen(BaseModel):
    """What people type or supply, such as an action or a catalogue entry. It is checked when it is made."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def but(self, **changes: object) -> Self:
        """A copy with some fields replaced. It skips validation: pass only checked values."""
        return self.model_copy(update=changes)


class Stored(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """State and records. A shot makes dozens, so they are checked only when they are read back.

    Defaults are left out when stored, so changing one needs a migration.
    """

    if TYPE_CHECKING:

        def but(self, **changes: object) -> Self: ...
    else:
        but = msgspec.Struct.__replace__

    def stored(self) -> bytes:
        return encode(self)

    @classmethod
    def read(cls, stored: str | bytes) -> Self:
        return msgspec.json.decode(stored, type=cls)
