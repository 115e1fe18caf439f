"""What every uploaded file goes through."""

from typing import TypeVar

import msgspec

from rules.engine.errors import Refusal
from rules.parsing.text import tidy

M = TypeVar("M")
FORMAT = 3
NEWER_FORMAT = "That file is in a newer format than this bot reads. The bot needs upgrading first."


def check_size(size: int, most: int) -> None:
    if size > most:
        raise Refusal(f"That file is {size:,} bytes, and the limit is {most >> 20} MiB.")


def text_of(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "That file is not UTF-8 text. Save it again as UTF-8 (in a spreadsheet, “CSV UTF-8”)."
        ) from None


def read_json(data: bytes, kind: type[M], what: str) -> M:
    try:
        parsed = msgspec.json.decode(text_of(data))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            f"That file is not JSON ({tidy(str(error))[:100]}). Upload {what} as it was downloaded."
        ) from None
    version = parsed.get("format") if isinstance(parsed, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise Refusal(NEWER_FORMAT)
    try:
        return msgspec.convert(parsed, kind)
    except msgspec.ValidationError as error:
        raise Refusal(f"That is not {what}. {tidy(str(error)[:300])}.") from None
