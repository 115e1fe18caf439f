"""Next steps: actions stored whole behind a private button, which works once and outlives a restart."""

from collections.abc import Iterator
from typing import Any

import msgspec
from discord import ButtonStyle

from cogs.cards import notices
from cogs.cards.card import Button
from cogs.cards.entry import READY_AND_SHOOT
from cogs.cards.ids import button_id
from cogs.core.context import Context
from cogs.core.forms import Form, distance_form
from data.steps import StepGone
from rules.actions.action import Action
from rules.actions.ready import Ready
from rules.actions.shoot import Shoot
from rules.engine.errors import NoDistance, Refusal


class NextStep(msgspec.Struct, frozen=True, omit_defaults=True):
    label: str
    actions: tuple[Action, ...]
    """Played in turn."""
    form: Form | None = None
    """Opened first, to fill in the last action."""
    in_place: bool = False
    """Whether the result replaces the card that the form was opened from."""


async def offer(ctx: Context, step: NextStep) -> Button:
    token = await ctx.campaigns.steps.save_step(ctx.actor.user, ctx.campaign, _encode(step))
    return Button(step.label, button_id(ctx.campaign, "offer", token), ButtonStyle.primary)


async def load(ctx: Context, token: str) -> NextStep:
    stored = await ctx.campaigns.steps.load_step(token)
    if stored is None:
        raise StepGone
    if stored.user != ctx.actor.user:
        raise Refusal("That button is someone else's. Run the command yourself.")
    try:
        return _decode(stored.body)
    except msgspec.ValidationError:
        # It was stored by a version whose actions differ.
        raise StepGone from None


async def refuse(ctx: Context, refusal: Refusal, *also: NextStep) -> None:
    """Show a refusal, with a button for each way forward."""
    steps = (*steps_after(refusal, ctx.action), *also)
    await ctx.show(notices.refusal(refusal, [await offer(ctx, step) for step in steps]))


def steps_after(refusal: Refusal, refused: Action | None) -> list[NextStep]:
    if isinstance(refusal, NoDistance) and isinstance(refused, Shoot):
        return [NextStep("Give the distance", (refused,), distance_form())]
    if refusal.remedy is None:
        return []
    label, action = refusal.remedy
    if not (isinstance(action, Ready) and refused):
        return [NextStep(label, (action,))]
    if isinstance(refused, Shoot):
        refused = refused.but(character=action.character)
    return [NextStep(READY_AND_SHOOT, (action, refused)), NextStep(label, (action,))]


def _encode(step: NextStep) -> bytes:
    return msgspec.json.encode(step, enc_hook=_action_to_json)


def _decode(body: bytes) -> NextStep:
    return msgspec.json.decode(body, type=NextStep, dec_hook=_action_from_json)


def _action_to_json(action: Action) -> dict[str, object]:
    # Iterating gives the fields that are kept out of the log, which a dump leaves out.
    return {"type": type(action).__name__, "fields": dict(action) | action.model_dump(mode="json")}


def _action_from_json(_: type, stored: dict[str, Any]) -> Action:
    for kind in _kinds_of(Action):
        if kind.__name__ == stored["type"]:
            return kind.model_validate(stored["fields"])
    raise ValueError(stored["type"])


def _kinds_of(base: type[Action]) -> Iterator[type[Action]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _kinds_of(kind)
