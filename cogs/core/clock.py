"""Judging how long ago Discord made an interaction, on a host whose own clock may be wrong."""

import time

import discord

LATE = 1.5
"""Seconds. An interaction this old may have expired by the time it is answered."""


class InteractionClock:
    """An interaction's id holds Discord's time, so the promptest one so far tells what time it is there."""

    def __init__(self) -> None:
        self.reconnecting: set[int] = set()
        """Shards that have lost their connection. What they deliver before resuming is a replay."""
        self._offset: float | None = None
        """Discord's time, less this machine's monotonic time."""

    def age(self, interaction: discord.Interaction) -> float:
        """In seconds, up to `LATE`, which is also the answer when there is no telling."""
        if self.reconnecting and interaction.guild and interaction.guild.shard_id in self.reconnecting:
            return LATE
        created = interaction.created_at
        offset = created.timestamp() - time.monotonic()
        if self._offset is None:
            if abs((discord.utils.utcnow() - created).total_seconds()) >= LATE:
                return LATE
            self._offset = offset
        self._offset = max(self._offset, offset)
        return min(self._offset - offset, LATE)

    def set_by(self, interaction: discord.Interaction) -> None:
        """Discord has just accepted an answer to this one, so it is recent, however it looked."""
        self._offset = interaction.created_at.timestamp() - time.monotonic()
