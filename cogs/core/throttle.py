"""Slowing one user who floods the bot, and nobody else."""

from cachetools import LRUCache

from rules.engine.errors import Refusal

BURST = 60
PER_SECOND = 10
_LONGEST_WAIT = 1.5


class Throttle:
    def __init__(self, burst: int = BURST) -> None:
        self.burst = burst
        self._paid_until = LRUCache[int, float](10_000)

    def delay(self, user: int, now: float) -> float:
        """How long this command must wait. Past the longest wait it is refused, and costs nothing."""
        until = max(now, self._paid_until.get(user, now)) + 1 / PER_SECOND
        wait = until - now - self.burst / PER_SECOND
        if wait > _LONGEST_WAIT:
            raise Refusal(
                "You are sending commands too fast, so that one was not carried out. Wait a moment."
            )
        self._paid_until[user] = until
        return wait if wait > 1e-6 else 0
