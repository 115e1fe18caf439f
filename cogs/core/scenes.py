"""A scene as everyone in its channel sees it."""

from typing import NamedTuple

from cogs.core.channels import Channels
from data.campaigns import Campaigns
from rules.model.campaign import Scene
from rules.model.game import Actor, Game


class SceneKey(NamedTuple):
    campaign: int
    scene: int


async def public_view(campaigns: Campaigns, channels: Channels, key: SceneKey, channel: int) -> Game | None:
    """The stored game, for nobody in particular. None if the channel no longer plays that scene."""
    if await campaigns.store.campaign_in(channels.home_of(channel)) not in (key.campaign, None):
        return None
    state = await campaigns.state(key.campaign)
    scene = state.get(Scene, 0, key.scene)
    return campaigns.game(state, Actor(0, "", channel)) if scene and scene.channel == channel else None
