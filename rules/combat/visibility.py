"""The one filter between the game and whoever looks at it. Cards and files are made from its output."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, NewType

from rules.combat import roster
from rules.combat.figures import Marker
from rules.model.ammunition import Tally
from rules.model.campaign import Campaign
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.log import Entry, Secrecy
from rules.parsing.distance import Point
from rules.parsing.text import listed
from rules.rows import Aim, Modifier, Question, Sheet
from rules.shot import BUTT, Blow, Lob, Missile, Outcome, Shot, Test, Who

if TYPE_CHECKING:
    # What NewType says, spelt out: mypy crashes on a NewType of a struct.
    class SeenEntry(Entry, frozen=True):
        def __init__(self, entry: Entry) -> None: ...

    class SeenShot(Shot, frozen=True):
        def __init__(self, shot: Shot) -> None: ...
else:
    SeenEntry, SeenShot = NewType("SeenEntry", Entry), NewType("SeenShot", Shot)

SOMEONE = Who(0, "Someone unseen", npc=True, hidden=True)
SOMETHING = Who(0, "something unseen", npc=True, hidden=True)


class SeenFighter(NamedTuple):
    who: Who
    group: str
    player: str
    down: bool
    health: list[str]
    conditions: list[str]
    position: Point | None
    aim: Aim | None
    evasion: int | None
    can_rally: bool

    def marker(self, at: Point, hits: int = 0) -> Marker:
        return Marker(self.who.name, *at, self.who.npc, self.down, hits, self.who.hidden, self.group)


class SeenSheet(NamedTuple):
    fighter: SeenFighter
    sheet: Sheet
    stats: dict[str, int]
    quiver: dict[str, Tally]


class Viewer(NamedTuple):
    clearance: Secrecy

    @staticmethod
    def public(campaign: Campaign) -> "Viewer":
        """Everyone in the channel."""
        return Viewer(Secrecy.NUMBERS if campaign.setting("open_npcs") else Secrecy.PUBLIC)

    @staticmethod
    def private(game: Game) -> "Viewer":
        """The user alone."""
        return GM if game.gm else Viewer.public(game)

    def sees(self, who: Who) -> bool:
        return not who.hidden or self.clearance is Secrecy.GM

    def knows(self, who: Who) -> bool:
        """Whether the viewer may know their numbers."""
        return self.sees(who) and (not who.npc or self.clearance >= Secrecy.NUMBERS)

    def entry(self, entry: Entry) -> SeenEntry | None:
        """None if the viewer may not know that it happened."""
        if self.clearance is Secrecy.GM:
            return SeenEntry(entry)
        lines = tuple(line for line in entry.lines if line.secrecy <= self.clearance)
        shots = tuple(seen for shot in entry.shots if (seen := self.shot(shot)))
        if not (lines or shots):
            return None
        actor = entry.actor if entry.actor is None or self.sees(entry.actor) else SOMEONE
        return SeenEntry(
            entry.but(
                lines=lines,
                shots=shots,
                actor=actor,
                inputs={},
                dice=entry.dice if actor is None or self.knows(actor) else {},
                changes=(),
                moves=(),
                amended=(),
                involves=(),
            )
        )

    def shot(self, shot: Shot) -> SeenShot | None:
        shooter, victim = shot.shooter, shot.victim
        if not self.sees(shooter) and not self.sees(victim):
            return None
        hide: dict[str, object] = {}
        if not all(map(self.sees, shot.crowd)):
            hide["crowd"] = tuple(filter(self.sees, shot.crowd))
        if shot.events:
            hide["events"] = tuple(
                each if self.knows(each.who) else each.but(test=None)
                for each in shot.events
                if self.sees(each.who)
            )
        blow = shot.blow
        if not self.knows(shooter):
            hide |= {
                "attack": _blank(shot.attack),
                "missile": Missile(),
                "dice": {},
                "left": None,
                "spilled": (),
            }
            blow = blow and blow.but(terms=())
        if not self.knows(victim):
            hide["dice"] = {}
            if shot.answers or shot.ruling:
                hide |= {"answers": {}, "ruling": shot.ruling and shot.ruling.but(damage=None)}
            if shot.defence and shot.defence.test:
                hide["defence"] = shot.defence.but(test=_blank(shot.defence.test))
            # Damage is what is left after armour, so it would give the armour away; impact is not.
            blow = blow and blow.but(
                protection=None, damage=None, terms=blow.terms if blow.impact is not None else ()
            )
        if not self.sees(shooter):
            hide |= {"shooter": SOMEONE, "weapon": "", "distance": -1.0, "measured": "", "band": "", "at": ""}
            hide |= {"marks": (), "note": "", "lob": shot.lob and _from_nowhere(shot.lob)}
        if not self.sees(shot.target):
            # The terms name a target's evasion and standing modifiers.
            hide |= {"target": SOMETHING, "distance": -1.0, "measured": "", "band": "", "at": "", "note": ""}
            hide |= {"attack": _blank(shot.attack), "lob": None, "crowd": (), "dice": {}}
        if not self.sees(victim):
            hide |= {"struck": shot.struck and SOMETHING, "defence": None, "verdict": "", "answers": {}}
            blow = blow and Blow(looks="")
            if shot.outcome != "hit" and shot.struck:
                hide |= {"struck": None, "verdict": "finds nobody" if shot.lob else ""}
            if shot.ruling:
                hide["ruling"] = shot.ruling.but(reason="", location="", damage=None)
        return SeenShot(shot.but(blow=blow, **hide) if hide else shot)

    def fighter(self, fighter: Fighter) -> SeenFighter:
        assert self.sees(fighter.who)
        game, ruleset = fighter.game, fighter.game.ruleset
        known = self.knows(fighter.who)
        health = ruleset.health(fighter, numbers=known)
        passing = (each for each in fighter.conditions if each.scene or each.item)
        # A weapon's name can give a number away, as a bow's does its draw.
        names = dict.fromkeys(
            f"{each.item if known or not each.item else 'weapon'} {each.name}".strip() for each in passing
        )
        return SeenFighter(
            who=fighter.who,
            group=fighter.combatant.group,
            player="" if fighter.who.npc else game.person_name(fighter.combatant.player),
            down=bool(fighter.down),
            health=health,
            conditions=[name for name in names if name not in health],
            position=fighter.position,
            aim=fighter.aim,
            evasion=ruleset.evasion(fighter).value if fighter.evading else None,
            can_rally=ruleset.can_rally(fighter),
        )

    def present(self, game: Game) -> list[SeenFighter]:
        return [self.fighter(each) for each in roster.present(game) if self.sees(each.who)]

    def under_volley(self, game: Game, scene: int, shots: Sequence[Shot]) -> list[Marker]:
        """Those in sight where a volley came down, with the hits on each."""
        hits = Counter(shot.victim.id for shot in shots if shot.outcome == "hit")
        places = game.ruleset.standing(game, shots[0]) if scene == game.scene else {}
        found = (fighter for who in places if (fighter := roster.by_id(game, who)) and self.sees(fighter.who))
        return [self.fighter(each).marker(places[each.id], hits[each.id]) for each in found]

    def sheet(self, fighter: Fighter) -> SeenSheet | None:
        if not self.knows(fighter.who):
            return None
        ruleset = fighter.game.ruleset
        stats = {name: ruleset.stat(fighter, name) for name in ruleset.stats}
        return SeenSheet(self.fighter(fighter), fighter.sheet, stats, fighter.game.quiver(fighter.id))

    def modifiers(self, game: Game) -> list[tuple[Modifier, str]]:
        """The standing modifiers, each with the name of whom it is on."""
        found = ((each, roster.by_id(game, each.who)) for each in game.rows(Modifier, game.scene))
        return [(each, on.name if on else "") for each, on in found if not on or self.sees(on.who)]

    def question(self, game: Game, question: Question) -> str | None:
        """The name of whom a question concerns; None if the viewer may not know that it waits."""
        if question.secret and self.clearance is not Secrecy.GM:
            return None
        fighter = roster.by_id(game, question.who)
        return "" if fighter is None else fighter.name if self.sees(fighter.who) else SOMEONE.name


GM = Viewer(Secrecy.GM)


def _blank(test: Test) -> Test:
    return Test(level=int(test.level > 0))


def _from_nowhere(lob: Lob) -> Lob:
    """Without positions the mark is measured from the shooter, so the grid is moved to start at the mark."""
    x, y = (0, 0) if lob.mapped else lob.mark
    mark = (lob.mark[0] - x, lob.mark[1] - y)
    return lob.but(origin=mark, mark=mark, fell=lob.fell and (lob.fell[0] - x, lob.fell[1] - y))


def headline(entry: SeenEntry) -> str:
    """An entry in one line."""
    if not entry.shots:
        return next((line.text for line in entry.lines if not line.person), entry.title)
    first, counts = entry.shots[0], Counter(shot.outcome for shot in entry.shots)
    shots, waiting = len(entry.shots), counts[Outcome.PENDING]
    if shots == 1:
        result = first.blow.looks if first.blow else first.verdict
        if first.blow and first.victim.id == BUTT:
            result = first.blow.location
        told = "waiting" if waiting else first.outcome + f", {result}" * bool(result)
        return f"{first.shooter.name} at {first.victim.name}: {told}"
    told = f"{counts[Outcome.HIT]} of {shots} hit" + f", {waiting} waiting" * bool(waiting)
    told = f"{shots} shots, waiting" if waiting == shots else told
    targets = listed(dict.fromkeys(shot.target.name for shot in entry.shots), most=4)
    return f"{(entry.actor or first.shooter).name} at {targets}: {told}"


def sentences(campaign: Campaign, entry: SeenEntry) -> list[str]:
    return [
        f"{campaign.person_name(line.person)} {line.text}" if line.person else line.text
        for line in entry.lines
    ]
