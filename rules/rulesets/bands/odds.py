"""An attack's exact chances: each stage of a real one, enumerated and combined."""

import math
from collections import Counter, defaultdict
from functools import lru_cache

from rules.model.prospect import Prospect
from rules.model.terms import Terms, total
from rules.rulesets.bands import hits
from rules.rulesets.bands.contest import DEFEND, PASSIVE, can_defend
from rules.rulesets.bands.facts import BandsExchange, Weapon

_RANGES = 3


def _hit_counts(exchange: BandsExchange, terms: Terms) -> dict[int, float]:
    return _hit_counts_against(total(terms), exchange.settings.bonus_hit_step)


@lru_cache(maxsize=512)
def _hit_counts_against(target: int, step: int) -> dict[int, float]:
    counts = Counter(hits.hits(roll, target, step) for roll in range(1, 101))
    return {scored: count / 100 for scored, count in counts.items()}


def _hits_left(exchange: BandsExchange, defence: str, *, blind: bool) -> dict[int, float]:
    """The chance of each number of Hits that gets past the defence."""
    defender = exchange.defender
    passive = 0 if blind else defender.passive
    defended = _hit_counts(exchange, defender.defense) if defence == DEFEND else {0: 1.0}
    lefts: dict[int, float] = defaultdict(float)
    for scored, attack in _hit_counts(exchange, exchange.attack.terms).items():
        for cancelled, chance in defended.items():
            if left := hits.hits_left(scored, passive, cancelled):
                lefts[left] += attack * chance
    return lefts


def _defence_made(exchange: BandsExchange, chosen: str, *, blind: bool) -> str:
    has_a_say = not blind and can_defend(exchange)
    return (
        DEFEND if has_a_say and (chosen or exchange.defender.standing) not in (PASSIVE, "ignore") else PASSIVE
    )


def hit_chance(exchange: BandsExchange, *, blind: bool) -> float | None:
    if exchange.settings.exchange == "called":
        return None
    return sum(_hits_left(exchange, _defence_made(exchange, "", blind=blind), blind=blind).values())


def damage_chances(exchange: BandsExchange, defence: str, *, blind: bool) -> dict[int, float]:
    lefts, armour = _hits_left(exchange, defence, blind=blind), 0 if blind else exchange.defender.armour
    armour -= hits.pierced(armour, exchange.facts.pierces)
    found: dict[int, float] = defaultdict(float)
    for weapon, rolled in _weapon_damage(exchange.facts).items():
        for left, chance in lefts.items():
            found[hits.damage(weapon, left, exchange.settings.damage_per_hit, armour)] += rolled * chance
    return dict(sorted(found.items()))


@lru_cache(maxsize=64)
def _weapon_damage(weapon: Weapon) -> dict[int, float]:
    """The chance of each amount, before Hits and armour."""
    found = {total(weapon.damage): 1.0}
    for die in weapon.dice.values():
        before, found = found, defaultdict(float)
        for rolled, chance in die.spread().items():
            for amount, so_far in before.items():
                found[amount + rolled] += so_far * chance
    return found


def prospect(exchange: BandsExchange, defence: str, *, blind: bool) -> Prospect:
    has_a_say = can_defend(exchange) and not blind
    made = _defence_made(exchange, defence, blind=blind)
    damages, amounts = damage_chances(exchange, made, blind=blind), _weapon_damage(exchange.facts)
    usual = max(0, (min(amounts) + max(amounts)) // 2)
    return Prospect(
        sum(damages.values()),
        _in_ranges(damages),
        sum(chance for damage, chance in damages.items() if damage > usual),
        f"for over {usual} damage",
        made,
        (DEFEND, PASSIVE) if has_a_say else (),
        _caveats(exchange),
        f"Success Target {total(exchange.attack.terms)}" if exchange.settings.exchange == "called" else "",
    )


def _in_ranges(damages: dict[int, float]) -> dict[str, float]:
    amounts, size = list(damages), max(1, math.ceil(len(damages) / _RANGES))
    found = {}
    for run in (amounts[start : start + size] for start in range(0, len(amounts), size)):
        span = f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0])
        found[f"{span} damage"] = sum(damages[amount] for amount in run)
    return found


def _caveats(exchange: BandsExchange) -> tuple[str, ...]:
    if exchange.settings.exchange == "called":
        return ("This table rolls by its own book, so Bowshot gives no percentages.",)
    if any(not each.who.hidden for each in exchange.crowd):
        return ("The line of fire is crowded. Collateral fire is the GM's choice, and is not counted here.",)
    return ()
