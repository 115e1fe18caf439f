"""Measuring and shrinking a map's picture.

This uses libvips, which shrinks as it decodes. Pillow would hold a WebP at full size four times over.
"""

import math

import pyvips

from data.files.battle_map.contents import EXPORT_SMALLER
from rules.engine import limits
from rules.engine.errors import OverLimit, Refusal

_QUALITIES = (80, 60, 40, 20, 5)
"""The first that comes within the size limit is kept."""
_BACKGROUND = [35, 40, 51]
_ON_ITS_SIDE = (5, 6, 7, 8)
"""The EXIF orientations that swap width and height."""


def kind_of(data: bytes) -> str | None:
    """PNG, JPEG or WebP, by its first bytes. Nothing else is handed to a decoder."""
    if data.startswith(b"\x89PNG\r\n\x1a\n"):
        return "PNG"
    if data.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return "WebP"
    return None


class Picture:
    """A picture that is within the limit on pixels. Only its header is read until it is shrunk."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._kind = kind_of(data)
        if self._kind is None:
            raise Refusal("The picture in that file is not a PNG, JPEG or WebP. Export the map again.")
        try:
            header = pyvips.Image.new_from_buffer(data, "", access="sequential")
        except pyvips.Error:
            raise self._damaged() from None
        self.width: int = header.width
        self.height: int = header.height
        if header.get_typeof("orientation") and header.get("orientation") in _ON_ITS_SIDE:
            self.width, self.height = self.height, self.width
        if self.width * self.height > limits.MAP_PIXELS:
            raise OverLimit(
                f"That picture is {self.width:,} × {self.height:,} pixels, and the limit is "
                f"{limits.MAP_PIXELS // 1_000_000} megapixels. {EXPORT_SMALLER}"
            )

    def shrunk(self, columns: float, rows: float) -> bytes:
        """A JPEG within the limits on what is kept, without the camera's or the author's details.

        The picture is that many squares in size. A last column or row that it half fills is made whole.
        """
        wider, taller = math.ceil(columns) / columns, math.ceil(rows) / rows
        side = limits.KEPT_PICTURE_SIDE
        try:
            image = pyvips.Image.thumbnail_buffer(
                self._data,
                int(side / wider),
                height=int(side / taller),
                size="down",
                option_string="fail_on=error",
            ).colourspace("srgb")
            if image.hasalpha():
                image = image.flatten(background=_BACKGROUND)
            width, height = round(image.width * wider), round(image.height * taller)
            image = image.embed(0, 0, width, height, background=_BACKGROUND).copy_memory()
        except pyvips.Error:
            raise self._damaged() from None
        copies = (image.jpegsave_buffer(Q=quality, keep="none") for quality in _QUALITIES)
        return next(bytes(copy) for copy in copies if len(copy) <= limits.KEPT_PICTURE)

    def _damaged(self) -> Refusal:
        return Refusal(f"That {self._kind} picture is cut short or damaged. Export or download it again.")
