"""The files frozen in storage format 2, and a campaign's facts in the shape that `expected.json` has them.

When a fact comes to be stored otherwise, change how it is read here, and never the frozen files.
"""

import json
import sqlite3
from contextlib import closing
from functools import partial

from rules.combat.visibility import Viewer
from rules.model.ammunition import Search
from rules.model.campaign import Choice, Homebrew, Person, Scene, SecretName
from rules.model.combatant import Combatant
from rules.model.encounter import Aim, Clock, Cover, Evasion, Modifier, Position, Presence, Timer, Turn
from rules.model.game import Actor
from rules.model.library import SavedEncounter, SavedNpc
from rules.model.questions import Question
from rules.rulesets.mastery.rows import (
    FATIGUE_A_POINT,
    Compounded,
    LostBlood,
    Shock,
    Staunching,
    blood_lost,
    state_from,
)
from tests.support import format1, frozen
from tests.support.table import controls_of

FOLDER = frozen.FIXTURES / "format2"
unpacked, expected = partial(frozen.unpacked, FOLDER), partial(frozen.expected, FOLDER)


def old_database(folder, ruleset, name="bowshot.db"):
    """With its private steps dated today, since they lapse after 30 days."""
    (folder / name).write_bytes(unpacked(ruleset, name))
    with closing(sqlite3.connect(folder / name)) as db, db:
        db.execute("PRAGMA synchronous = OFF")
        db.execute("UPDATE steps SET saved_at = CURRENT_TIMESTAMP")
    return folder / name


def _fields(row, *names):
    return {name: getattr(row, name) for name in names}


def _sheets(state):
    sheets = format1.sheets(state)
    for sheet in sheets.values():
        who, shocks = sheet["id"], state.rows(Shock, sheet["id"])
        del sheet["position"]
        if points := blood_lost(state.rows(LostBlood, who)):
            fatigue = sheet["stats"].get("fatigue", 0) + FATIGUE_A_POINT * points
            sheet["stats"] = sheet["stats"] | {"fatigue": fatigue}
        sheet |= {
            "quiver": [{"item": item, **tally} for item, tally in sorted(sheet["quiver"].items())],
            "fatigue": sheet["stats"].get("fatigue", 0),
            "shock": state_from(shocks).state,
            "blood_lost": sum(each.steps for each in shocks),
            "compounded": sorted(each.wound for each in state.rows(Compounded, who)),
            "staunching": sorted(each.cause for each in state.rows(Staunching, who)),
            "unsearched": sorted(each.encounter for each in state.rows(Search, who)),
        }
    return sheets


def _encounter(state, scene):
    names = {each.id: each.name for each in state.every(Combatant)}
    turn, clock = state.get(Turn, scene.id) or Turn(scene.id), state.get(Clock, scene.id)

    def slot(each):
        return each and (each.group or names.get(each.who))

    def listed(kind, read):
        return sorted([names.get(each.who, ""), *read(each)] for each in state.rows(kind, scene.id))

    return {
        "preparation": scene.gms_only,
        "round": turn.round,
        "up": slot(turn.current),
        "order": [*map(slot, turn.order)],
        "minutes": clock.minutes if clock else 0,
        "present": [name for (name,) in listed(Presence, lambda _: ())],
        "evading": [name for (name,) in listed(Evasion, lambda _: ())],
        "positions": listed(Position, lambda each: (each.at.x, each.at.y)),
        "cover": listed(Cover, lambda each: (each.height,)),
        "aims": listed(Aim, lambda each: (each.at, each.ap)),
        "modifiers": listed(Modifier, lambda each: (each.name, each.value, each.on)),
        "timers": listed(Timer, lambda each: (each.condition, each.round)),
    }


def _by_entry(log):
    found = {}
    for record in log:
        found.setdefault(record["id"], []).append(record)
    return found


async def facts(campaigns, campaign):
    """Each part is a table of things by name or number. None of it is wording."""
    state = await campaigns.state(campaign)
    ann = next(each for each in state.every(Person) if each.name == "Ann")
    channel = min(state.every(Scene), key=lambda each: each.id).channel
    player = Viewer.private(await campaigns.view_in(campaign, Actor(ann.user, ann.name, channel)))
    gm_log, player_log = await format1.logs(campaigns, campaign, without="text", player=player)
    found = {
        "gm_log": _by_entry(gm_log),
        "player_log": _by_entry(player_log),
        "sheets": _sheets(state),
        "encounters": {scene.id: _encounter(state, scene) for scene in state.every(Scene)},
        "questions": {
            each.id: _fields(each, "scene", "who", "secret") | {"options": dict.fromkeys(each.options, True)}
            for each in state.every(Question)
        },
        "settings": {each.name: each.value for each in state.every(Choice)},
        "homebrew": {each.name: each.fields for each in state.every(Homebrew)},
        "secret_names": {each.name: True for each in state.every(SecretName)},
        "saved_npcs": {each.name: True for each in state.every(SavedNpc)},
        "saved_encounters": {each.name: True for each in state.every(SavedEncounter)},
    }
    return json.loads(json.dumps(found))


def changed(before, changes):
    """The facts after a follow-up, whose `changes` have null for what has gone."""
    parts = {part: things | changes.get(part, {}) for part, things in before.items()}
    return {part: {k: v for k, v in things.items() if v is not None} for part, things in parts.items()}


def lost(found, wanted):
    """Where the frozen facts no longer hold. A thing may gain fields, but none may come or go."""
    parts = {
        (part, key): frozen.differences(found[part].get(key), things.get(key), more_fields=True)
        for part, things in wanted.items()
        for key in found[part] | things
    }
    return {where: part for where, part in parts.items() if part}


async def take(table, user, channel, action):
    """With `confirm`, the private step that the reply offers is pressed too, whatever its label."""
    reply = await frozen.take(table, user, channel, action)
    if action.get("confirm"):
        ids = (control.get("custom_id", "") for each in reply.messages for control in controls_of(each))
        offer = next((each for each in ids if ":offer:" in each), None)
        assert offer, reply.text
        reply = await frozen.press(table, user, channel, offer)
    return reply
