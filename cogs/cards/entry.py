"""The card for an entry in the log."""

from typing import cast

from discord import ButtonStyle

from cogs.cards import questions
from cogs.cards.card import ROWS, Button, Card, Tone, in_rows
from cogs.cards.ids import button_id
from cogs.cards.salvo import salvo_card, volley_map
from cogs.cards.shot import AMENDED, shot_card, supply
from cogs.cards.text import escape
from cogs.cards.turn import add_turn
from rules.actions.end import End
from rules.combat import roster
from rules.combat.visibility import SeenEntry, SeenShot, Viewer, headline, sentences
from rules.model.fighter import DROPPED, JAMMED
from rules.model.game import Game
from rules.rows import Ask, Question, Sighting
from rules.shot import Outcome, Shot

READY_AND_SHOOT = "Ready and shoot"


def shots_of(entry: SeenEntry) -> tuple[SeenShot, ...]:
    return cast("tuple[SeenShot, ...]", entry.shots)


def entry_card(
    game: Game,
    campaign: int,
    viewer: Viewer,
    entry: SeenEntry,
    *,
    home: bool = True,
    survey: questions.Survey | None = None,
) -> Card:
    """`home` is whether this is the entry's own card, as against a copy further down the channel."""
    if entry.void:
        return Card(
            "Void: this was undone", [f"~~{escape(headline(entry))}~~"], Tone.VOID, footer=f"#{entry.id}"
        )
    shots, lines = shots_of(entry), list(map(escape, sentences(game, entry)))
    if not shots:
        card = Card(entry.title, tone=Tone.PLAIN)
    elif len(shots) == 1:
        card = shot_card(game, shots[0])
    else:
        card = salvo_card(game, (entry.actor or shots[0].shooter).name, shots)
        card.figure = (
            volley_map(game, shots, viewer.under_volley(game, entry.scene, shots)) if shots[0].lob else None
        )
    card.lines += lines
    card.footer = f"#{entry.id}"
    if shots:
        supply(card, game, shots[-1])

    if not shots or any(shot.waiting for shot in shots):
        asking = game.every(Question) if entry.kind == "recover" else game.rows(Question, entry.scene)
        _ask(
            card,
            game,
            campaign,
            viewer,
            [each for each in asking if each.entry == entry.id],
            home=home,
            survey=survey,
        )
    if shots:
        card.rows.append(_shot_buttons(game, campaign, entry))
    elif entry.kind == "turn":
        add_turn(card, game, campaign, viewer)
    elif not card.rows and (step := _next_step(game, campaign, entry)):
        card.rows.append([step])
    return card


def ruling_card(game: Game, campaign: int, viewer: Viewer, ruling: SeenEntry, amended: Shot) -> Card:
    """The ruling, and under it the shot as it now stands: its own card may be far up the channel."""
    lines, shot = [f"**{escape(line)}**" for line in sentences(game, ruling)], viewer.shot(amended)
    if shot is None:
        return Card(ruling.title, lines, footer=f"#{ruling.id}")
    card = shot_card(game, shot)
    card.title, card.footer = f"Ruling · {card.title}", f"#{ruling.id}"
    card.lines = lines + [line for line in card.lines if line != AMENDED]
    asking = (game.get(Question, ruling.scene, f"{shot.cause}.{ask}") for ask in Ask)
    _ask(card, game, campaign, viewer, list(filter(None, asking)), home=False)
    return card


def secret_part(own: Card, public: Card) -> Card:
    """What the user's card adds to the channel's, which they are about to see as well."""
    told, offered = set(public.lines), {control.id for row in public.rows for control in row}
    lines = [line for line in own.lines if line not in told]
    rows = in_rows(
        [each for row in own.rows for each in row if isinstance(each, Button) and each.id not in offered]
    )
    if not lines and (own.title, own.author) == (public.title, public.author):
        return Card("Done", ["The channel sees the result, but not what you typed."], rows=rows)
    return Card(f"Secret · {own.title}", lines, own.tone, own.author, own.footer, rows=rows)


def _ask(
    card: Card,
    game: Game,
    campaign: int,
    viewer: Viewer,
    asking: list[Question],
    *,
    home: bool,
    survey: questions.Survey | None = None,
) -> None:
    if waits := questions.waiting(game, viewer, asking):
        card.rows, unserved = questions.answer_rows(game, campaign, waits, ROWS - 1, home=home, survey=survey)
        card.pings = questions.pings(game, waits)
        card.lines += questions.fields_named(game, waits)
        card.tone = Tone.WAITING
        if unserved:
            card.lines.insert(
                0, f"*{unserved} more to answer than there is room for: /status has your buttons.*"
            )


def _shot_buttons(game: Game, campaign: int, entry: SeenEntry) -> list[Button]:
    buttons, last = [], shots_of(entry)[-1]
    landed = all(shot.outcome is not Outcome.PENDING for shot in entry.shots)
    # Someone unseen has no id here. Their button is on the GM's own card.
    if landed and not entry.repeated and last.shooter.id:
        style = ButtonStyle.primary
        if _left_unready(game, last):
            buttons.append(Button(READY_AND_SHOOT, button_id(campaign, "rearm", entry.id), style))
            style = ButtonStyle.secondary
        buttons.append(Button("Shoot again", button_id(campaign, "again", entry.id), style))
    return [
        *buttons,
        Button("Details", button_id(campaign, "details", entry.id, 0)),
        Button("Ruling", button_id(campaign, "rule", entry.id)),
    ]


def _left_unready(game: Game, shot: SeenShot) -> bool:
    """What an NPC has loaded is part of their quiver, so a card never shows it."""
    weapon = None if shot.shooter.npc or shot.left == 0 else game.items.get(shot.weapon)
    if weapon is None:
        return False
    loads = game.ruleset.needs_ready(game, weapon)
    shooter = roster.by_id(game, shot.shooter.id) if loads or shot.events else None
    if shooter is None:
        return False
    mishap = shooter.has(JAMMED, shot.weapon) or shooter.has(DROPPED, shot.weapon)
    return bool(mishap) or (loads and not shooter.loaded(shot.weapon))


def _next_step(game: Game, campaign: int, entry: SeenEntry) -> Button | None:
    if entry.kind == "ready" and (who := entry.actor) and not who.hidden:
        if any(each.at[0] == entry.scene for each in game.rows(Sighting, who.id)):
            return Button("Shoot again", button_id(campaign, "repeat", who.id, entry.id), ButtonStyle.primary)
    elif entry.kind == "recover" and (who := entry.actor) and not who.npc:
        if not entry.repeated and any(each.damaged for each in game.quiver(who.id).values()):
            return Button("Repair", button_id(campaign, "repair", who.id, entry.id))
    elif entry.kind == "end" and any(line.text.startswith(End.TO_RECOVER) for line in entry.lines):
        return Button("Recover", button_id(campaign, "recover"), ButtonStyle.primary)
    return None
