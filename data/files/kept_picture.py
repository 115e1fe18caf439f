"""A map's picture as an export or an adventure carries it."""

import io
from collections.abc import Mapping

from PIL.JpegImagePlugin import JpegImageFile

from data.pictures import key_of
from rules.engine import limits
from rules.engine.errors import Refusal


def check_pictures(pictures: Mapping[str, bytes]) -> None:
    """Each must be as /map load would have kept it, since the board decodes it without a child process."""
    if not all(key == key_of(jpeg) and _is_as_kept(jpeg) for key, jpeg in pictures.items()):
        raise Refusal("A map's picture in that file is damaged or has been changed. Download the file again.")


def _is_as_kept(jpeg: bytes) -> bool:
    if len(jpeg) > limits.KEPT_PICTURE:
        return False
    try:
        with JpegImageFile(io.BytesIO(jpeg)) as picture:
            if max(picture.size) > limits.KEPT_PICTURE_SIDE:
                return False
            # At an eighth of its size, which still reads all of the file.
            picture.draft(None, (1, 1))
            picture.load()
    except (SyntaxError, OSError, ValueError):
        return False
    return True
