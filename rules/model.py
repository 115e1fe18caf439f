"""The base of every stored value."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """An immutable value. Defaults are left out when stored, so changing one needs a migration."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def stored(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    def but(self, **changes: object) -> Self:
        """A copy with some fields replaced. It skips validation: pass only checked values."""
        return self.model_copy(update=changes)
