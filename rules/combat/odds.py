"""The exact chances of a shot, and of the other shots that might be taken in its place."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rules import loosing
from rules.actions.shoot import Shoot
from rules.combat import roster
from rules.combat.figures import Chart
from rules.combat.visibility import SeenShot, Viewer
from rules.engine.errors import Refusal
from rules.model.fighter import UNFOCUSED
from rules.model.game import Game
from rules.rows import Aim, Ask
from rules.ruleset import Attempt, Prospect
from rules.shot import Shot, Term


class Odds(NamedTuple):
    shot: SeenShot
    prospect: Prospect
    blind: bool
    """The target's numbers are secret, so this is against no defence and no armour."""
    defences: dict[str, Prospect]
    aims: dict[str, Prospect]
    chart: Chart


def odds(game: Game, order: Shoot) -> Odds:
    """The game is scratch paper here: it is written on, and never committed."""
    shooter, ruleset, viewer = roster.actor(game, order.character), game.ruleset, Viewer.private(game)
    shooter.need_able()
    ((attempt, shot),) = order.weigh(shooter, order.marks(game))
    target = attempt.target
    assert target is not None
    blind = not viewer.knows(target.who)

    def chances(shot: Shot) -> Prospect:
        return ruleset.prospect(game, shot.but(unaware=order.unaware), blind=blind)

    def varied(other: Attempt) -> Prospect:
        modifier = Term("modifier", order.modifier or 0)
        return chances(loosing.weigh(other, None, modifier).but(crowd=shot.crowd))

    prospect = chances(shot)
    defences = {kind: chances(shot.but(answers={Ask.DEFENCE: kind})) for kind in prospect.defences}

    held = shooter.aim or Aim(scene=game.scene, who=shooter.id)
    if held.at and held.at not in target.body.aims and shot.lob:
        # The volley gives that aim up, and it must not blank the nearer bands of the chart.
        game.put(held.but(at=""))

    stretches = []
    for stretch in ruleset.stretches(attempt):
        with suppress(Refusal):
            # Past base range there is no aim to keep.
            at = "" if stretch.band == "volley" else attempt.at
            stretch = replace(stretch, chance=varied(replace(attempt, distance=stretch.until, at=at)).hit)
        stretches.append(stretch)

    aims = {}
    if not shot.lob:
        for zone in target.body.zones if game.book.bodies else ():
            aims[f"at the {zone.name}"] = varied(replace(attempt, at=zone.name))
        most = 0 if any(map(shooter.has, UNFOCUSED)) else ruleset.steady_aim(game)[1]
        for ap in range(held.ap + 1, min(most, held.ap + 3) + 1):
            game.put(held.but(ap=ap))
            aims[f"for {ap} AP"] = varied(attempt)
    seen = viewer.shot(shot)
    assert seen is not None
    return Odds(seen, prospect, blind, defences, aims, Chart(ruleset.unit, tuple(stretches), shot.distance))
