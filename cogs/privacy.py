"""What is stored about one user, across every campaign: showing it, handing it over and erasing it."""

import json

from discord import ButtonStyle

from cogs.cards.card import Button, Card, Tone
from cogs.cards.ids import button_id
from cogs.cards.notices import offer_button
from cogs.cards.sheet import seen_sheet
from cogs.visit import Visit
from data.files.character import character_json
from data.files.history import fitted, records
from rules.combat.visibility import Viewer
from rules.engine.errors import Refusal
from rules.model.fighter import Fighter
from rules.parsing.text import plural
from rules.rows import Combatant


async def explain(visit: Visit) -> None:
    campaigns = await visit.store.with_user(visit.user.id)
    lines = [
        "Bowshot keeps your Discord id and display name, your characters, and a log of the "
        "commands you gave it, "
        "in each campaign where you have played. It cannot read your messages.",
        f"You are in **{plural(len(campaigns), 'campaign')}**.",
    ]
    buttons = [
        Button("Download", button_id(0, "download"), ButtonStyle.primary),
        Button("Erase", button_id(0, "erase"), ButtonStyle.danger),
    ]
    await visit.show(Card("Your data", lines, rows=[buttons] * bool(campaigns)))


async def hand_over(visit: Visit) -> None:
    store, found = visit.store, []
    for campaign in await store.with_user(visit.user.id):
        game = await visit.road.campaigns.as_known(campaign, visit.user.id)
        state = game.base
        viewer, entries = Viewer.private(game), list[object]()
        async for page in store.log.pages(campaign, state.last_entry, by=game.person):
            entries += [
                each for entry in page if (seen := viewer.entry(entry)) for each in records(state, seen)
            ]
        own = (Fighter(game, each) for each in state.rows(Combatant) if each.player == game.person)
        characters = [json.loads(character_json(seen_sheet(each), state.ruleset.name)) for each in own]
        found.append(
            {
                "campaign": state.charter.name,
                "name": game.actor.name,
                "gm": game.gm,
                "characters": characters,
                "entries": entries,
            }
        )
    data = json.dumps(
        {"format": 1, "user": str(visit.user.id), "campaigns": found}, ensure_ascii=False
    ).encode()
    await visit.show(
        Card("Your data", ["This is everything stored about you."], file=await fitted("my-data.json", data))
    )


async def ask_to_erase(visit: Visit) -> None:
    lines = [
        "Your Discord id and name will be erased from **every** campaign, and you will stop "
        "being a GM. This cannot be undone.",
        "Your characters and the log stay with each campaign, tied to nobody; a GM can give a "
        "character to a player. A character keeps its name, even if that is yours. "
        "Backups lapse within 30 days.",
    ]
    button = offer_button("Erase me", 0, visit.road.offer(visit, _erase), ButtonStyle.danger)
    await visit.show(Card("Erase your data?", lines, Tone.WAITING, rows=[[button]]))


async def _erase(visit: Visit) -> None:
    erased = await visit.road.campaigns.erase(visit.user.id)
    if not erased:
        raise Refusal("Nothing is stored about you.")
    await visit.show(
        Card("Erased", [f"Your id and name are gone from {plural(erased, 'campaign')}."]),
        in_place=True,
    )
