"""The files frozen in storage format 1, and the campaign in the shape that `expected.json` gives it."""

from functools import partial

import msgspec

from data.files.history import records
from rules.combat.visibility import GM, Viewer
from rules.model.campaign import Scene
from rules.model.combatant import Combatant, Condition, Sheet
from rules.model.encounter import Position
from rules.model.questions import Question
from rules.rulesets.bands.fighter import Damage
from rules.rulesets.mastery.rows import STATES, Shock, Wound, as_they_stand
from tests.support import frozen

FOLDER = frozen.FIXTURES / "format1"
unpacked, expected = partial(frozen.unpacked, FOLDER), partial(frozen.expected, FOLDER)


def old_database(folder, ruleset, name="bowshot.db"):
    (folder / name).write_bytes(unpacked(ruleset, name))
    return folder / name


def comparable(sheet):
    """Without what is now stored or worded otherwise: the words of State, channels and `imposed`."""
    conditions = {(each["name"], each["item"], each["cause"]) for each in sheet["conditions"]}
    kept = {name: value for name, value in sheet.items() if name not in ("state", "channel")}
    return kept | {"conditions": sorted(conditions)}


def sheets(state):
    return {each.name: comparable(_sheet(state, each)) for each in state.every(Combatant)}


def _sheet(state, who):
    sheet, fields = state.get(Sheet, who.id), msgspec.structs.asdict
    table = min(scene.id for scene in state.every(Scene))
    position = state.get(Position, who.scene or table, who.id)
    wounds = [
        {name: getattr(each, name) for name in ("cause", "location", "level", "bleeding")}
        for each in as_they_stand(state.rows(Wound, who.id), ())
    ]
    wounds += [{"cause": each.cause, "damage": each.amount} for each in state.rows(Damage, who.id)]
    shocks = [
        {"name": each.state, "item": "", "cause": each.cause if "." in each.cause else ""}
        for each in state.rows(Shock, who.id)
        if each.state in STATES and not each.waiting
    ]
    return {
        "id": who.id,
        "npc": bool(who.scene),
        "player": state.person_name(who.player) if who.player else None,
        "group": who.group,
        "hidden": who.hidden,
        "retired": who.retired,
        "body": sheet.body,
        "stats": sheet.stats,
        "gear": list(sheet.gear),
        "defence": sheet.defence,
        "counted": sheet.counted,
        "quiver": {item: fields(tally) for item, tally in state.quiver(who.id).items()},
        "wounds": sorted(wounds, key=lambda each: each["cause"]),
        "conditions": [*map(fields, state.rows(Condition, who.id)), *shocks],
        "position": [position.at.x, position.at.y] if position else None,
    }


def questions(state):
    return [each.id for each in sorted(state.every(Question), key=lambda each: (each.entry, each.number))]


async def logs(campaigns, campaign, without="time", player=None):
    """The GM's and a player's (or the public's), without one field. Format 1 lacked `time`."""
    state = await campaigns.state(campaign)
    entries = [entry async for page in campaigns.log.pages(campaign, state.last_entry) for entry in page]
    return [
        [
            {name: value for name, value in record.items() if name != without}
            for seen in filter(None, map(viewer.entry, entries))
            for record in records(state, seen)
        ]
        for viewer in (GM, player or Viewer.public(state))
    ]
