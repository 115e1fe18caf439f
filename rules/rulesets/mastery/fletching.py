"""The bench: mending shafts and launchers, and making arrows."""

import math
from collections import Counter
from collections.abc import Sequence

from rules.engine.errors import Refusal, Unable
from rules.engine.events import Event, Style, Wording
from rules.model.ammunition import Place
from rules.model.catalogue import Item, Kind
from rules.model.combatant import Deed
from rules.model.parts import (
    Bench,
)
from rules.parsing.text import duration
from rules.rulesets.mastery import testing
from rules.rulesets.mastery.checks import CF, GRADES, MF, MS, Check
from rules.rulesets.mastery.events import Checked
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.items import figures

MAKES = ("arrow", "bolt")
MINUTES_A_SHAFT, MINUTES_A_LAUNCHER = 10, 60
SOUND_FROM, QUICKER_ABOVE, MOST_TENTHS_SAVED = 3, 4, 3
_ROLLS_KEPT = 6


class BenchTested(Event, frozen=True, tag="bench_tested"):
    style = Style.ASIDE

    first: tuple[Check, ...]
    tests: int

    def text(self, words: Wording) -> str:
        rolls = ", ".join(f"{check.roll}: {GRADES[check.level]}" for check in self.first)
        more = f", and {self.tests - len(self.first):,} more" if self.tests > len(self.first) else ""
        return f"Fletching {self.first[0].chance}, rolled {rolls}{more}"


class Made(Deed, frozen=True, tag="made"):
    heading, shares_a_line = "At the bench", False

    item: str
    value: int
    minutes: int
    pence: int

    def predicate(self, words: Wording) -> str:
        quality = "sound" if self.value >= SOUND_FROM else "flawed, so they count as damaged"
        return (
            f"makes 12 × {self.item} in {duration(self.minutes)}, from {self.pence}d of materials. "
            f"Success Value {self.value}: {quality}"
        )


def _told(checks: Sequence[Check]) -> BenchTested | None:
    return BenchTested(tuple(checks[:_ROLLS_KEPT]), len(checks)) if checks else None


def _mending_test(fighter: MasteryFighter) -> Check:
    return testing.roll(fighter, "fletching", floor=True, purpose="bench")


def mend_shafts(fighter: MasteryFighter, count: int, minutes: int | None) -> Bench:
    settings, checks = fighter.settings, []
    count = count if minutes is None else min(count, minutes // MINUTES_A_SHAFT)
    mended = ruined = 0
    for start in range(0, count, settings.bench_batch):
        batch = min(settings.bench_batch, count - start)
        checks.append(check := _mending_test(fighter))
        if check.passed:
            mended += batch
        elif check.level == MF:
            mended += math.ceil(batch * settings.bench_failure / 100)
        else:
            saved = math.ceil(batch * settings.bench_critical / 100)
            mended, ruined = mended + saved, ruined + batch - saved
    return Bench(mended, ruined, count * MINUTES_A_SHAFT, _told(checks))


def mend_weapon(fighter: MasteryFighter, minutes: int | None) -> Bench:
    if minutes is not None and minutes < MINUTES_A_LAUNCHER:
        return Bench(0)
    check = _mending_test(fighter)
    return Bench(1 if check.passed else 0, 0, MINUTES_A_LAUNCHER, _told([check]))


def make(fighter: MasteryFighter, item: Item, dozens: int) -> Counter[Place]:
    if item.kind is not Kind.AMMUNITION or item.type not in MAKES:
        raise Refusal(f"A fletcher makes arrows and bolts, and {item.name} is neither. Use /quiver add.")
    if not fighter.stat("fletching"):
        raise Unable(f"{fighter.name} has Fletching 0, and cannot try. Set it with /character edit.")
    heavy = figures(item).head == "heavy"
    pence = 2 if item.type == "arrow" and not heavy else 3
    made = Counter[Place]()
    for _ in range(dozens):
        check = testing.roll(fighter, "fletching", purpose="bench")
        value = fighter.stats.index("fletching") + check.level - MS
        minutes = (
            (25 if heavy else 20) * 60 * (10 - min(MOST_TENTHS_SAVED, max(0, value - QUICKER_ABOVE))) // 10
        )
        if check.level == CF:
            minutes += minutes // 2
        fighter.tell(Made(fighter.who, item.name, value, minutes, pence), numbers=True)
        fighter.tell(Checked(check), numbers=True)
        made[Place.SERVICEABLE if value >= SOUND_FROM else Place.DAMAGED] += 1
    return made
