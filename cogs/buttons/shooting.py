"""Shooting in as few steps as the rules allow."""

from functools import partial

from cogs.announce import announce
from cogs.buttons.forms import distance_form
from cogs.cards import notices
from cogs.cards.entry import READY_AND_SHOOT
from cogs.visit import Visit
from rules.actions.ready import Ready
from rules.actions.shoot import Shoot, ShootAgain
from rules.engine.errors import NoDistance, Refusal

_LOOK_BACK = 40


async def shoot(visit: Visit, order: Shoot | ShootAgain, *, readying: bool = False) -> None:
    """With `readying`, a weapon that needs it is readied first, as an entry of its own."""
    try:
        await visit.act(order)
        return
    except NoDistance as refusal:
        if not isinstance(order, Shoot):
            raise
        token = visit.road.offer(visit, lambda later: later.reply.open_form(distance_form(order)))
        await visit.show(notices.refusal_with(refusal, visit.campaign, {"Give the distance": token}))
        return
    except Refusal as refusal:
        if not (refusal.remedy and isinstance(refusal.remedy.action, Ready)):
            raise
        why, ready = refusal, refusal.remedy.action
    if readying:
        await announce(visit, *await visit.commit(await visit.live(), ready), in_place=False, buttons=False)
        await visit.act(order)
        return
    steps = {
        READY_AND_SHOOT: visit.road.offer(visit, partial(shoot, order=order, readying=True)),
        "Ready": visit.road.offer(visit, lambda later: later.act(ready)),
    }
    await visit.show(notices.refusal_with(why, visit.campaign, steps))


async def again(visit: Visit, entry: str, *, readying: bool = False) -> None:
    await shoot(visit, ShootAgain(entry=int(entry)), readying=readying)


async def repeat_last(visit: Visit, who: str, readied: str) -> None:
    """Repeat the last shot that someone made before they readied. Like any shot, it repeats only once."""
    game = await visit.look()
    latest = await visit.store.log.latest(
        visit.campaign, game.last_entry, game.scene, kind="shot", count=_LOOK_BACK
    )
    for entry in latest:
        if entry.id < int(readied) and entry.actor and entry.actor.id == int(who):
            await shoot(visit, ShootAgain(entry=entry.id, as_readied=True))
            return
    raise Refusal("There is no recent shot of theirs to repeat. Use /shoot.")
