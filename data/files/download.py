"""A file of any length, written a piece at a time with little of it in memory."""

import io
import zipfile

from rules.engine import limits
from rules.engine.errors import OverLimit

_PLAIN = limits.CAMPAIGN_UPLOAD - (1 << 20)


class Download:
    """One that is too long for Discord to carry is zipped."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._plain: io.BytesIO | None = io.BytesIO()
        self._zipped = io.BytesIO()
        self._archive = zipfile.ZipFile(self._zipped, "w", zipfile.ZIP_DEFLATED, compresslevel=3)
        self._member = self._archive.open(name, "w", force_zip64=True)

    def write(self, data: bytes) -> None:
        self._member.write(data)
        if self._plain and self._plain.tell() + len(data) <= _PLAIN:
            self._plain.write(data)
        else:
            self._plain = None
        if self._zipped.tell() > _PLAIN:
            raise OverLimit(
                "That file would be too long for Discord, even zipped. /gm export comes in parts."
            )

    def close(self) -> None:
        self._member.close()
        self._archive.close()

    def file(self) -> tuple[str, bytes]:
        """Its name and contents, once it is closed."""
        if self._plain:
            return self._name, self._plain.getvalue()
        return f"{self._name}.zip", self._zipped.getvalue()
