"""The demo's browser page: simcord's preview, made to behave as a chat does.

simcord has no options for any of this, so every use of its private parts is here; its version is pinned.
"""

import secrets
from collections.abc import Mapping
from typing import Any

from aiohttp import web
from simcord.preview import Preview
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.demo.pasted import play_pasted
from bot.demo.stage import Stage

_SHOWN_ON_ONE_PAGE = ("click", "select", "modal_submit")
_SCRIPT = """
// simcord asks for suggestions only after a key is typed, and until they come says that none match.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".command-option-input[role=combobox]") && !target.value) {
    target.dispatchEvent(new Event("input"));
  }
});
new MutationObserver(() => {
  const empty = document.querySelector(".command-empty");
  if (empty) empty.hidden = window.simcordPreview.commandPicker.autocomplete.state === "loading";
}).observe(document.body, { childList: true, subtree: true });

// The board's map comes in a later edit, and would push the newest buttons off the screen.
{
  const chat = document.getElementById("channel-timeline");
  let height = 0;
  new ResizeObserver(() => {
    const wasNearTheFoot = height - chat.scrollTop - chat.clientHeight < 60;
    height = chat.scrollHeight;
    if (wasNearTheFoot) chat.scrollTop = height;
  }).observe(document.getElementById("channel-message-list"));
}
"""


class _Server(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if request.path == "/app.js":
            response.text = f"{response.text}{_SCRIPT}"
        return response


class Page(Preview):
    def __init__(self, stage: Stage, port: int = 0, key: str | None = None) -> None:
        """Port 0 is any free one. The key is the secret part of the address, and is new if left out."""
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
            port=port,
        )
        self.capability = key or self.capability
        self._server = _Server(self, port)
        self._stage = stage
        self._newest: dict[str, tuple[int, int | None]] = {}

    def _publish(self, page: _Page, **options: Any) -> None:  # noqa: ANN401
        """A page scrolls to the message it is focused on, so each new one takes the focus."""
        newest = max((each.id for each in self.channel.history(viewer=page.viewer)), default=None)
        if self._newest.get(page.id) != (page.viewer.id, newest):
            self._newest[page.id] = page.viewer.id, newest
            page.target_id, page.window_end_id = newest, None
        super()._publish(page, **options)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:  # noqa: ANN401
        """Chat that begins with a slash is played as a command, and is never posted."""
        as_usual = super()._prepare_action(page, kind, body)
        if kind != "send_message" or not body["content"].lstrip().startswith("/"):
            return as_usual

        async def play(action: _Action, cursor: int) -> dict[str, Any]:
            result = await play_pasted(self._stage, page.viewer.name, body["content"])
            if result and result.modal:
                page.modal, page.modal_handle = result, f"m_{secrets.token_urlsafe(12)}"
            receipt = self._finish_action(page, action, "settled", cursor)
            self._publish_message_pages()
            return receipt

        return play

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Whatever is done on one page shows on them all."""
        page = self._pages.get(context_id or "")
        sequence = page.last_sequence if page else None
        receipt = await super()._action(context_id, body)
        # A request that was turned away, or that is a repeat, does not advance the sequence.
        if page and page.last_sequence != sequence and body["kind"] in _SHOWN_ON_ONE_PAGE:
            await self.refresh()
        return receipt
