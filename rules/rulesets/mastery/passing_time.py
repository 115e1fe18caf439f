"""Letting time pass for one combatant: from each thing that falls due to the next."""

from rules.engine.events import Wording
from rules.engine.stored import Stored
from rules.model.combatant import Deed
from rules.parsing.text import listed, plural, span
from rules.rulesets.mastery import bleeding, healing, resting, retests
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.rows import DEAD, INJURIES, Staunching, Wound
from rules.rulesets.mastery.stretch import Stretch

_PROCESSES = (retests, resting, healing, bleeding)
"""Each has `due`, the minutes until its next tests, and `elapse`. Tests due together come in this order."""
_WOUNDS_TO_A_LINE = 6


class WoundChange(Stored, frozen=True):
    location: str
    was: int
    now: int = 0
    bleeding: bool = False
    staunched: bool = False
    infection: int = 0
    cured: bool = False

    def text(self) -> str:
        news = []
        if self.bleeding or self.staunched:
            news.append("still bleeds" if self.bleeding else "stops bleeding")
        if self.cured:
            news.append("gets over an infection")
        if self.now != self.was:
            news.append(f"heals to {INJURIES[self.now]}" if self.now else "heals")
        if self.infection == 1:
            news.append("is gravely infected (the GM says whether that kills)")
        elif self.infection:
            news.append("is infected")
        return f"{INJURIES[self.was]} {self.location} {listed(news) or 'is no better'}"


class TimeSpent(Deed, frozen=True, tag="mastery_time_spent"):
    """All that a stretch of time did to one combatant."""

    was: str = ""
    now: str = ""
    held: str = ""
    died_of: str = ""
    died_at: int = 0
    blood_lost: int = 0
    blood_back: int = 0
    rested: int = 0
    """Left out for an NPC, whose fatigue is one of their numbers."""
    wounds: tuple[WoundChange, ...] = ()
    more_wounds: int = 0

    def _state(self) -> str:
        if not self.now:
            return f"is no longer {self.was}" if self.was else ""
        held = f" ({self.held})" if self.held else ""
        return f"is {'still ' if self.now == self.was else ''}{self.now}{held}"

    def predicate(self, words: Wording) -> str:
        if self.died_of:
            cause = "in a coma" if self.died_of == retests.COMA else f"of {self.died_of}"
            return f"is dead, {cause}, after {span(self.died_at)}"
        news = [
            f"loses {plural(self.blood_lost, 'point')} of blood" if self.blood_lost else "",
            self._state(),
            f"gets back {plural(self.blood_back, 'point')} of blood" if self.blood_back else "",
            f"rests off {self.rested} fatigue" if self.rested else "",
        ]
        wounds = [each.text() for each in self.wounds]
        if self.more_wounds:
            wounds.append(f"and {plural(self.more_wounds, 'more wound')}")
        still_bleeds = any(each.bleeding for each in self.wounds)
        told = listed(filter(None, news)) or ("loses no blood" if still_bleeds else "rests")
        return f"{told}: {'; '.join(wounds)}" if wounds else told


def _play(stretch: Stretch, minutes: int) -> None:
    while stretch.now < minutes and stretch.fighter.state != DEAD:
        waits = [wait for process in _PROCESSES for wait in process.due(stretch)]
        if not waits:
            return
        step = max(1, min(minutes - stretch.now, *waits))
        stretch.now += step
        for process in _PROCESSES:
            if not stretch.died_of:
                process.elapse(stretch, step)


def _change(stretch: Stretch, was: Wound, now: Wound | None) -> WoundChange:
    infection = stretch.fighter.course_of(was).infection
    bleeds = bool(now and now.bleeding)
    return WoundChange(
        location=was.location,
        was=was.level,
        now=now.level if now else 0,
        bleeding=bleeds,
        staunched=was.bleeding and not bleeds,
        infection=infection,
        cured=was.cause in stretch.infected and not infection,
    )


def pass_time(fighter: MasteryFighter, minutes: int) -> None:
    was, wounds, blood, fatigue = fighter.state, fighter.wounds, fighter.lost_blood, fighter.stat("fatigue")
    stretch = Stretch(fighter)
    _play(stretch, minutes)
    if fighter.state == DEAD:
        # Their physician is free to try on another.
        fighter.game.drop(*fighter.game.rows(Staunching, fighter.id))
    if was == DEAD:
        return

    now = {each.cause: each for each in fighter.wounds}
    changes = [_change(stretch, each, now.get(each.cause)) for each in wounds]
    if minutes < healing.INTERVAL:
        changes = [each for each in changes if each != WoundChange(each.location, each.was, each.was)]
    changes.sort(key=lambda each: not (each.bleeding or each.infection))
    spent = TimeSpent(
        who=fighter.who,
        was=was,
        now=fighter.state,
        held=fighter.course.held,
        died_of=stretch.died_of,
        died_at=stretch.died_at,
        blood_lost=stretch.blood_lost,
        blood_back=blood + stretch.blood_lost - fighter.lost_blood,
        rested=0 if fighter.who.npc else fatigue - fighter.stat("fatigue"),
        wounds=tuple(changes[:_WOUNDS_TO_A_LINE]),
        more_wounds=len(changes[_WOUNDS_TO_A_LINE:]),
    )
    if spent != TimeSpent(fighter.who) or (wounds and not fighter.who.npc):
        fighter.tell(spent)
    stretch.tell_rolls()


def progress(fighter: MasteryFighter) -> list[str]:
    """How each wound is doing, and what else they have to recover from."""
    if fighter.state == DEAD:
        return []
    lines, course = [], fighter.course
    if course.held:
        wait = retests.interval(course, fighter.state) - course.minutes
        test = f"test in {span(wait)}" if wait > 0 else "test in d10 days"
        lines.append(f"{course.held}: Healing Rate {retests.held_rate(fighter)}, {test}")
    is_infected = any(fighter.course_of(each).infection for each in fighter.wounds)
    lines += [_progress_of(fighter, each, is_infected=is_infected) for each in fighter.wounds]
    for name, less in fighter.stats.less_fatigue()[1:]:
        if less:
            lines.append(f"{name}: {-less} fatigue, which does not rest away")
    return lines


def _progress_of(fighter: MasteryFighter, wound: Wound, *, is_infected: bool) -> str:
    course = fighter.course_of(wound)
    test = f"test in {span(max(1, healing.INTERVAL - course.minutes))}"
    if wound.bleeding:
        return f"{wound.name}: bleeding, test in {span(max(1, bleeding.INTERVAL - course.bled_minutes))}"
    if course.infection:
        return f"{wound.name}: infected, at Healing Rate {course.infection}, {test}"
    care = "treated" if wound.clean else "badly treated" if wound.rate else "untreated"
    when = "held up by infection" if is_infected else test
    return f"{wound.name}: {care}, Healing Rate {healing.rate_of(wound)}, {when}"
