"""A hit, from its location to the shock that follows."""

from rules.model.ammunition import Rest
from rules.model.attack import AttackKind
from rules.model.combatant import BUTT, sees
from rules.model.questions import Ask
from rules.model.terms import Term, modifiers, total
from rules.rulesets.mastery import injury, mishaps
from rules.rulesets.mastery.bodies import Body, Location, Zone
from rules.rulesets.mastery.checks import MS, Check
from rules.rulesets.mastery.events import (
    GLANCING,
    Impact,
    ImpactSum,
    Missed,
    Protected,
    Shocked,
    Struck,
    WoundCompounded,
)
from rules.rulesets.mastery.facts import Hurt, MasteryExchange
from rules.rulesets.mastery.fighter import body_called
from rules.rulesets.mastery.rows import (
    DEAD,
    GRIEVOUS,
    SERIOUS,
    STUNNED,
    WORST,
    Compounded,
    Shock,
    Wound,
    worsened,
)

TAKE, WAIVE = "take shock", "waive"
SHOCK = Ask(
    "shock", "take the shock for {}", theirs=True, together=True, blocks=True, waiver=WAIVE, quiet=(WAIVE,)
)

GLANCE_SHOCK_BONUS = 10


def victims_body(exchange: MasteryExchange) -> Body:
    return body_called(exchange.game, exchange.defender.body)


def aimed_at(exchange: MasteryExchange, body: Body) -> str:
    """A ruling may have sent it to someone with no such part."""
    return exchange.declared.at if exchange.declared.at in body.aims else ""


def is_behind_cover(exchange: MasteryExchange, at: Location) -> bool:
    """Cover does nothing against melee or a volley."""
    is_flat_shot = exchange.declared.kind is AttackKind.SHOT and not exchange.declared.lob
    return is_flat_shot and at.limb in injury.BEHIND_COVER[exchange.defender.cover]


def zone_faces(exchange: MasteryExchange, body: Body) -> tuple[Zone | None, ...]:
    return injury.zone_faces(
        body, exchange.facts, aimed_at(exchange, body), upright=exchange.defender.upright
    )


def _rolled_location(exchange: MasteryExchange, body: Body) -> Location | None:
    faces = zone_faces(exchange, body)
    zone = faces[exchange.dice.roll("zone", len(faces)) - 1]
    return injury.location_in(zone, exchange.dice) if zone else None


def reaches_the_body(exchange: MasteryExchange) -> bool:
    """An aimed attack can drift off it, and a shot can strike cover."""
    if not (exchange.declared.at or exchange.defender.cover):
        return True
    at = _rolled_location(exchange, victims_body(exchange))
    if at is None:
        exchange.emit(Missed("drifted"), to=sees(exchange.victim))
        return False
    if is_behind_cover(exchange, at):
        exchange.emit(Missed("cover"), to=sees(exchange.victim))
        exchange.rest = Rest.TIMBER
        return False
    return True


def _location(exchange: MasteryExchange, body: Body) -> Location:
    if placed := body.locations.get(exchange.ruling.location or exchange.facts.location):
        return placed
    # Only a ruled hit gets here after drifting off the body, and it catches the last of it.
    return _rolled_location(exchange, body) or injury.location_in(body.numbered[-1], exchange.dice)


def _impact(exchange: MasteryExchange) -> int:
    blow, ruled = exchange.facts, exchange.ruling.damage
    if ruled is not None:
        exchange.emit_numbers(Impact(ruled), exchange.victim)
        return ruled
    parts = (
        (Term(str(blow.die), blow.die.roll(exchange.dice, "impact")), *blow.bonus)
        if blow.die.dice
        else blow.bonus
    )
    impact = max(0, total(parts))
    # The GM's own figure for a fall, beside the wound, would give an NPC's armour away.
    whose = exchange.attacker if exchange.attacker.id else exchange.victim
    if exchange.attacker.id:
        exchange.emit(Impact(impact), to=sees(exchange.victim))
    else:
        exchange.emit_numbers(Impact(impact), whose)
    if parts:
        # A figure that the GM gave is no sum.
        summed = parts if blow.die.dice or exchange.attacker.id else ()
        exchange.emit_numbers(
            ImpactSum(summed, blow.aspect, blow.pierces), whose, at_most=sees(exchange.victim)
        )
    return impact


def injure(exchange: MasteryExchange) -> None:
    victim, defender, settings = exchange.victim, exchange.defender, exchange.settings
    at, impact = _location(exchange, victims_body(exchange)), _impact(exchange)
    against = injury.protection_at(defender.hide, defender.layers, at)
    if recorded := defender.recorded_protection.get(at.name):
        against = injury.Protection(*recorded)
    done = injury.harm(impact, exchange.facts, against, defender.scale, at.bleeding, settings.bleeds_impact)
    raised = _compounded_by(exchange, at, done.level)
    level = max(done.level, raised.worst_level + 1) if raised else done.level
    bleeding = done.bleeding or injury.bleeds(level, exchange.facts.aspect, at.bleeding)
    exchange.emit_numbers(Protected(done.protection, max(0, impact - done.protection)), victim)
    exchange.emit(Struck(at.name, done.level, done.glancing, bleeding, victim.id == BUTT), to=sees(victim))
    if victim.id == BUTT:
        exchange.rest = Rest.BUTT
        return

    if against.worn >= settings.armoured_from:
        exchange.rest = Rest.ARMOUR
    else:
        exchange.rest = Rest.GAP if defender.armoured else Rest.FLESH
    if done.level:
        wound = Wound(victim.id, exchange.attack.id, at.name, done.level, bleeding)
        exchange.effects.append(wound.but(aspect=exchange.facts.aspect))
    if raised:
        exchange.effects.append(Compounded(victim.id, exchange.attack.id, raised.worst))
        exchange.emit(WoundCompounded(victim, at.name, raised.worst_level + 1), to=sees(victim))
    _limb_gives(exchange, at, level)
    _shock(exchange, injury.shock_index(at, done._replace(level=level)), glancing=done.glancing)


def _compounded_by(exchange: MasteryExchange, at: Location, level: int) -> Hurt | None:
    """A wound as bad as all those at its location together raises the worst of them by a level.

    The blow then bleeds, shocks and weakens a limb as a wound of that level would, if it is the higher.
    """
    for hurt in exchange.defender.hurts:
        if hurt.location == at.name and level >= hurt.levels and hurt.worst_level < WORST:
            return hurt
    return None


def _limb_gives(exchange: MasteryExchange, at: Location, level: int) -> None:
    victim, defender, settings = exchange.victim, exchange.defender, exchange.settings
    if level < SERIOUS or defender.state not in ("", STUNNED):
        return
    if at.limb == "arm" and settings.arm_wound_mishap:
        mishaps.fumble(exchange, victim, defender.poise, "wound", outright=level >= GRIEVOUS)
    elif at.limb == "leg" and settings.leg_wound_mishap:
        mishaps.stumble(exchange, victim, defender.poise, "wound", outright=level >= GRIEVOUS)


def _shock(exchange: MasteryExchange, index: int, *, glancing: bool) -> None:
    victim, defender, attack = exchange.victim, exchange.defender, exchange.attack
    check = None
    if injury.needs_shock_test(index):
        glance = modifiers((GLANCING, GLANCE_SHOCK_BONUS if glancing else 0))
        check = Check(defender.shock + glance, exchange.dice.roll("shock", 100))
    state = injury.shock_state(index, check.level if check else MS)
    if state is None:
        if check and defender.state != DEAD:
            mishaps.tell(
                exchange, victim, Shocked(victim, "withstood" if check.passed else "too_slight"), check
            )
        return

    shock = Shock(victim.id, attack.id, attack.entry, attack.number, state)
    in_all = worsened(defender.state_with_waiting, state)
    # An NPC takes it at once. A player is asked, unless it makes no difference.
    is_asked = not victim.npc and in_all != defender.state
    reply = exchange.reply(SHOCK, victim)
    if reply and reply.option == WAIVE:
        mishaps.tell(exchange, victim, Shocked(victim, "waived", in_all), check)
    elif is_asked and reply is None:
        exchange.effects.append(shock.but(waiting=True))
        mishaps.tell(exchange, victim, Shocked(victim, "waiting", in_all), check)
        exchange.wait_for(SHOCK, victim, (TAKE, WAIVE))
    else:
        exchange.effects.append(shock)
        if defender.state != DEAD:
            mishaps.tell(exchange, victim, Shocked(victim, "taken", in_all, in_all == defender.state), check)
