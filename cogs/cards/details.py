"""Every die and number of a shot that the viewer may know."""

from cogs.cards.card import Button, Card, in_rows
from cogs.cards.entry import shots_of
from cogs.cards.ids import button_id
from cogs.cards.shot import outcome, story, tested
from cogs.cards.text import capital, escape
from rules.combat.visibility import SeenEntry, SeenShot
from rules.model.game import Game
from rules.parsing.text import listed
from rules.shot import Outcome

_PAGE = 3


def _detail(shot: SeenShot, unit: str) -> list[str]:
    lines = [
        f"**`{shot.number + 1}` {escape(shot.shooter.name)} → {escape(shot.victim.name)} · "
        f"{capital(outcome(shot))}**",
        *story(shot, unit),
    ]
    # The story has the roll and the chance already; only a sum has more to say.
    lines += [
        f"{capital(each.name)} test: {tested(each.test)}."
        for each in shot.events
        if each.test and len(each.test.terms) > 1
    ]
    missile, blow = shot.missile, shot.blow
    if missile.aspect:
        traits = (
            missile.aspect,
            f"pierces {missile.pierces}" * bool(missile.pierces),
            "bleeds" * missile.bleeds,
        )
        lines.append(f"Head: {', '.join(filter(None, traits))}.")
    if blow and blow.impact is not None and blow.protection is not None:
        lines.append(
            f"Effective impact: {blow.impact} − {blow.protection} protection = "
            f"{max(0, blow.impact - blow.protection)}."
        )
    if shot.crowd:
        lines.append(f"Also exposed: {escape(listed((who.name for who in shot.crowd), most=6))}.")
    # A roll made by hand is already among the dice while the defender is still choosing.
    if shot.dice and shot.outcome is not Outcome.PENDING:
        lines.append(f"Dice: {', '.join(f'{purpose} = {face}' for purpose, face in shot.dice.items())}.")
    return [*lines, ""]


def details_card(game: Game, campaign: int, entry: SeenEntry, page: int) -> Card:
    shots = shots_of(entry)
    if len(shots) > _PAGE:
        shots = tuple(sorted(shots, key=lambda shot: shot.outcome is not Outcome.HIT))
    start = min(page * _PAGE, len(shots) - 1)
    lines = [line for shot in shots[start : start + _PAGE] for line in _detail(shot, game.ruleset.unit)]
    turns = (("Previous", page - 1, page > 0), ("Next", page + 1, start + _PAGE < len(shots)))
    return Card(
        f"Details of #{entry.id}" + " (void)" * entry.void,
        lines[:-1],
        footer=f"Shots {start + 1} to {min(start + _PAGE, len(shots))} of {len(shots)}, hits first"
        * (len(shots) > _PAGE),
        rows=in_rows(
            [
                Button(label, button_id(campaign, "detailpage", entry.id, to))
                for label, to, there in turns
                if there
            ]
        ),
    )
