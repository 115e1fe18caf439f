"""What a button or a menu says about itself. All that it needs is in its id, so it outlives a restart."""

from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

import msgspec


class Press(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """One kind of button or menu. Its id is its tag and then its fields, in order, with colons between.

    A field is a number from 0 up, or text with no colon. Cards stay posted, so a new field goes last and has
    a default. Only the last fields may be None, which is left out.
    """

    needs_campaign: ClassVar[bool] = True
    """Whether it works only while its channel plays in the campaign that its card was made for."""


class Unknown(Press, frozen=True, tag=""):
    """Stands for an id that cannot be read, such as one from a version with other buttons."""


def write_id(campaign: int, press: Press) -> str:
    values = ":".join(str(each) for each in msgspec.to_builtins(press) if each is not None)
    return f"b:{campaign if press.needs_campaign else 0:x}:{values}"


def read_id(custom_id: str, kinds: Mapping[object, type[Press]]) -> tuple[int, Press]:
    """Its campaign, or 0 if it has none, and what was pressed. `kinds` are by tag."""
    with suppress(ValueError, LookupError, msgspec.ValidationError):
        _, campaign, *values = custom_id.split(":")
        press = msgspec.convert(values, kinds[values[0]], strict=False)
        if all(0 <= each < 1 << 63 for each in msgspec.structs.astuple(press) if isinstance(each, int)):
            return int(campaign, 16), press
    return 0, Unknown()
