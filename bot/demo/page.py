"""The demo's browser page."""

from typing import Any

from simcord.preview import Preview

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

    def _initial_target(self, viewer: object, channel_id: int) -> None:
        """A page that is focused on a message stays with it as newer ones arrive."""

    async def _run_interaction_action(self, *args: Any, **_: object) -> dict[str, Any]:  # noqa: ANN401
        """Otherwise a click is shown only on the page where it was made."""
        return await super()._run_interaction_action(*args, republish_all=True)
