"""The demo's browser page."""

from typing import Any

from simcord.backend.access import can_access_message
from simcord.preview import Preview
from simcord.preview._pages import _Page

from bot.demo.stage import Stage


class Page(Preview):
    """simcord's preview, made to follow the channel as a chat does.

    simcord has no options for this, so two private methods are overridden; its version is pinned.
    """

    def __init__(self, stage: Stage, port: int | None = None) -> None:
        super().__init__(
            stage.env,
            stage.channel,
            tuple(stage.people.values()),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port or 0,
        )
        self._newest: dict[str, tuple[int, int | None]] = {}

    def _publish(self, page: _Page, **options: Any) -> None:  # noqa: ANN401
        """A page scrolls to the message it is focused on, so each new one takes the focus."""
        messages = reversed(self.env.backend.messages.get(page.channel_id, {}).values())
        seen = (each for each in messages if can_access_message(self.env, page.channel_id, each, page.viewer))
        newest = next((each.id for each in seen), None)
        if self._newest.get(page.id) != (page.viewer.id, newest):
            self._newest[page.id] = page.viewer.id, newest
            page.target_id, page.window_end_id = newest, None
        super()._publish(page, **options)

    async def _run_interaction_action(self, *args: Any, **_: object) -> dict[str, Any]:  # noqa: ANN401
        """Otherwise a click is shown only on the page where it was made."""
        return await super()._run_interaction_action(*args, republish_all=True)
