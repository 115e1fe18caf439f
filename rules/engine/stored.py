"""The two bases of every value: one for what is stored, one for what comes from a file."""

from typing import TYPE_CHECKING, Annotated, Self

import msgspec
from pydantic import BaseModel, ConfigDict

encode = msgspec.json.Encoder().encode

Id = Annotated[int, msgspec.Meta(ge=0, le=(1 << 63) - 1)]


class Stored(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """State, events and actions. They are checked when they are read back, not when they are made.

    A field at its default is left out when stored. So that no default can ever need changing, each is
    an empty value: 0, "", False, None or an empty collection.
    """

    if TYPE_CHECKING:

        def but(self, **changes: object) -> Self:
            """A copy with some fields replaced."""

    else:
        but = msgspec.Struct.__replace__

    @classmethod
    def tag(cls) -> str:
        """The name that it is stored under."""
        return str(cls.__struct_config__.tag)


class Frozen(BaseModel):
    """What people supply in a file, such as a catalogue entry. It is checked when it is made."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def but(self, **changes: object) -> Self:
        """A copy with some fields replaced. It skips validation: pass only checked values."""
        return self.model_copy(update=changes)
