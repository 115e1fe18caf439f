"""Telling a GM's preparation from play."""

from rules.engine.rows import Row, Undo
from rules.model.campaign import Campaign, Scene
from rules.model.combatant import Combatant
from rules.model.log import Entry

_ABOUT_THE_CAMPAIGN = ("staff", "import", "erase")


def is_preparation(campaign: Campaign, entry: Entry) -> bool:
    """Whether it was made where no player has played, and touched nothing of theirs beyond that channel."""
    is_founding = entry.id == 1
    scene = campaign.get(Scene, 0, entry.scene)
    if scene is None or not (scene.gms_only or entry.id <= scene.prepared_until):
        return False
    if entry.kind in _ABOUT_THE_CAMPAIGN or is_founding:
        return False
    touched = {pile.owner for move in entry.moves for pile in (move.source, move.to)}
    for attack in (*entry.attacks, *entry.amended):
        touched.update((attack.attacker.id, attack.declared.target.id, attack.victim.id))
    if any(campaign.get(Combatant, 0, who) for who in touched):
        return False
    return all(_stays_in(campaign, entry.scene, change.row) for change in entry.changes)


def table_scene(campaign: Campaign, here: int) -> int:
    """This scene, unless only GMs use it: then the oldest in which players have played, if any."""
    if here not in campaign.gms_only_scenes:
        return here
    return min((each.id for each in campaign.rows(Scene) if each.channel and not each.gms_only), default=here)


def _stays_in(campaign: Campaign, scene: int, row: Row) -> bool:
    if row.undo is not Undo.EXACT or getattr(row, "scene", 0) == scene:
        return True
    return bool(row.about) and not campaign.get(Combatant, 0, row.about)
