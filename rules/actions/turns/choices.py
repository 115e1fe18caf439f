"""What a side could do on its turn: which deeds, with what, at whom, and with what chance."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.actions.deeds.odds import Forecast
from rules.actions.deeds.shoot import Shoot
from rules.actions.deeds.strike import Strike
from rules.combat import roster, weapons
from rules.combat.turns import AIM, EVADE, READY, SHOOT, STRIKE, Squad
from rules.engine.errors import Forbidden, NoDistance, Refusal, Unready
from rules.model.combatant import BUTT, DROPPED, SLUNG, Ref
from rules.model.encounter import Slot
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.distance import read_distance

MOVE = "move"


def alone(fighter: Fighter) -> Squad:
    return Squad(Slot(who=fighter.id), [fighter])


def with_their_group(fighter: Fighter) -> Squad:
    """Those of a group who are hidden act apart from those in sight."""
    who = fighter.who
    members = [
        each
        for each in roster.present(fighter.game)
        if who.group and (each.who.group, each.who.hidden) == (who.group, who.hidden)
    ]
    return Squad(Slot(group=who.group), members) if members else alone(fighter)


def playable_sides(game: Game) -> list[Squad]:
    """Whom this user could act for: a GM's NPCs first."""
    if not game.gm:
        return [alone(roster.fighter_of(game, each)) for each in roster.owned(game)]
    npcs = [each for each in roster.present(game) if each.who.npc and not each.down]
    leaders = {(each.who.group or each.id, each.who.hidden): each for each in npcs}
    return [*map(with_their_group, leaders.values()), *map(alone, roster.party(game))]


def ref_to(fighters: Sequence[Fighter]) -> Ref:
    """How an action names exactly these."""
    game, group = fighters[0].game, fighters[0].who.group
    if len(fighters) == 1:
        return fighters[0].id
    members = {each.id for each in roster.groups(game).get(group) or ()} if group else set()
    if members == {each.id for each in fighters} and not roster.is_name(game, group):
        return group
    return tuple(each.id for each in fighters)


def acting(side: Squad) -> Ref:
    """Those who still stand. If none does, the action is left to say why they cannot act."""
    return ref_to([each for each in side.fighters if not each.down] or side.fighters)


def leader(side: Squad) -> Fighter:
    """The member whose distances and chances stand for a group's: the one who looks least hurt."""
    return min(side.fighters, key=lambda each: (bool(each.down), len(each.health(numbers=False))))


def stride(game: Game) -> int:
    """How far one tap advances or draws back."""
    return round(read_distance("30 ft", game.book.unit))


def open_deeds(side: Squad) -> list[str]:
    """What an NPC carries or has loaded is secret, so theirs do not depend on it."""
    fighter = leader(side)
    if fighter.down:
        return []
    npc = fighter.who.npc
    shots = [] if npc else [hindrance(fighter, each) for each in ways_to_shoot(fighter)]
    is_open = {
        SHOOT: npc or any(each is None for each in shots),
        STRIKE: npc or bool(fighter.melee_options()),
        AIM: bool(fighter.zone_names() or fighter.steady_aim()[1]),
        EVADE: any(not each.why_not_evade() for each in side.fighters),
        MOVE: True,
        READY: npc or _can_ready(fighter, shots),
    }
    return [deed for deed, applies in is_open.items() if applies]


def _can_ready(fighter: Fighter, shots: Sequence[Refusal | None]) -> bool:
    if shots and isinstance(shots[0], Unready):
        return True
    if any(each.name in (DROPPED, SLUNG) for each in fighter.conditions):
        return True
    if not shots or shots[0] is not None:
        return False
    return bool(weapons.room_for(fighter, weapons.choose_missile(fighter, None, None)))


def hindrance(fighter: Fighter, way: Shoot | Strike) -> Refusal | None:
    """What keeps them from attacking that way, whoever the target is."""
    try:
        if isinstance(way, Strike):
            weapons.choose_melee(fighter, way.weapon, way.mode)
        else:
            weapons.need_ready(fighter, weapons.choose_missile(fighter, way.weapon, way.ammo))
    except Refusal as refusal:
        return refusal
    return None


def ways_to_shoot(fighter: Fighter) -> list[Shoot]:
    """Each weapon with each kind of ammunition, the usual first. They have no target yet."""
    try:
        usual = weapons.choose_missile(fighter, None, None)
    except Refusal:
        return []
    pairs = [(usual.weapon.name, usual.ammo.name)]
    for name, weapon in weapons.missile_weapons(fighter).items():
        pairs += [(name, stock.pile.item) for stock in fighter.loaded(name)]
        pairs += [(name, ammo.name) for ammo in weapons.on_hand(fighter, weapon)]
    return [Shoot(target=0, weapon=weapon, ammo=ammo) for weapon, ammo in dict.fromkeys(pairs)]


def ways_to_strike(fighter: Fighter) -> list[Strike]:
    options = fighter.melee_options()
    if options and not hindrance(fighter, Strike(target=0)):
        options = [weapons.choose_melee(fighter, None, None), *options]
    return [
        Strike(target=0, weapon=each.weapon or each.mode, mode=each.mode if each.weapon else None)
        for each in dict.fromkeys(options)
    ]


class Targets(NamedTuple):
    """Nearest first, and never anyone hidden."""

    foes: list[Fighter]
    """Those on the other side who still stand."""
    others: list[Fighter]


def targets_of(side: Squad) -> Targets:
    fighter = leader(side)
    game, own = fighter.game, {each.id for each in side.fighters}
    npcs = [each for each in roster.present(game) if each.who.npc and not each.who.hidden]
    found = Targets([], [])
    for each in sorted((*roster.party(game), *npcs), key=lambda each: _nearness(fighter, each)):
        if each.id not in own:
            is_foe = each.who.npc != fighter.who.npc and not each.down
            (found.foes if is_foe else found.others).append(each)
    if not (npcs or fighter.who.npc):
        found.foes.append(roster.known(game, BUTT))
    return found


def _nearness(fighter: Fighter, other: Fighter) -> tuple[bool, float]:
    distance = fighter.distance_to(other)
    return distance is None, distance or 0


class Chance(NamedTuple):
    """Of one attack, as the user may know it."""

    target: Fighter
    distance: float | None
    band: str = ""
    hit: float | None = None
    obstacle: str = ""
    """The rule that would refuse it."""
    must_close: bool = False


def chance_of(attacker: Fighter, target: Fighter, way: Shoot | Strike) -> Chance:
    distance = attacker.distance_to(target)
    try:
        forecast = Forecast(attacker, target, way)
        declared = forecast.declare(way.at)
        hit = forecast.prospect(declared).hit
    except NoDistance:
        return Chance(target, None)
    except Forbidden as refusal:
        return Chance(target, distance, obstacle=refusal.rule)
    except Refusal:
        return Chance(target, distance)
    if isinstance(way, Strike):
        return Chance(target, distance, hit=hit, must_close=_out_of_reach(attacker, [target], way))
    return Chance(target, declared.range.distance if declared.range else None, declared.band, hit)


def must_close(side: Squad, targets: Sequence[Fighter], way: Strike) -> bool:
    """Whether any of them who could strike has no target in reach."""
    able = [each for each in side.fighters if not (each.down or hindrance(each, way))]
    return any(_out_of_reach(each, targets, way) for each in able)


def _out_of_reach(attacker: Fighter, targets: Sequence[Fighter], way: Strike) -> bool:
    reach = weapons.choose_melee(attacker, way.weapon, way.mode).reach
    return all((attacker.distance_to(each) or 0) > reach for each in targets)
