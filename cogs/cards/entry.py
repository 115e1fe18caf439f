"""The card for an entry in the log."""

from typing import cast

from discord import ButtonStyle

from cogs.buttons.ids import button_id
from cogs.card import ROWS, Button, Card, Tone
from cogs.cards import questions
from cogs.cards.salvo import salvo_card, volley_map
from cogs.cards.shot import shot_card, supply
from cogs.cards.turn import add_turn
from cogs.text import escape
from rules.draft import Draft
from rules.rows import Ask, Question
from rules.secrets import SeenEntry, SeenShot, Viewer, headline, sentences
from rules.shot import Outcome, Shot


def shots_of(entry: SeenEntry) -> tuple[SeenShot, ...]:
    return cast("tuple[SeenShot, ...]", entry.shots)


def entry_card(
    draft: Draft,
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
    shots, lines = shots_of(entry), list(map(escape, sentences(draft, entry)))
    if not shots:
        card = Card(entry.title, tone=Tone.PLAIN)
    elif len(shots) == 1:
        card = shot_card(draft, shots[0])
    else:
        card = salvo_card(draft, (entry.actor or shots[0].shooter).name, shots)
        card.figure = (
            volley_map(draft, shots, viewer.under_volley(draft, entry.scene, shots)) if shots[0].lob else None
        )
    card.lines += lines
    card.footer = f"#{entry.id}"
    if shots:
        supply(card, draft, shots[-1])

    if not shots or any(shot.waiting for shot in shots):
        asking = draft.every(Question) if entry.kind == "recover" else draft.rows(Question, entry.scene)
        _ask(
            card,
            draft,
            campaign,
            viewer,
            [each for each in asking if each.entry == entry.id],
            home=home,
            survey=survey,
        )
    if shots:
        card.rows.append(_shot_buttons(campaign, entry))
    elif entry.kind == "turn":
        add_turn(card, draft, campaign, viewer)
    return card


def ruling_card(draft: Draft, campaign: int, viewer: Viewer, ruling: SeenEntry, amended: Shot) -> Card:
    """The ruling, and under it the shot as it now stands: its own card may be far up the channel."""
    lines, shot = [f"**{escape(line)}**" for line in sentences(draft, ruling)], viewer.shot(amended)
    if shot is None:
        return Card(ruling.title, lines, footer=f"#{ruling.id}")
    card = shot_card(draft, shot)
    card.title, card.footer = f"Ruling · {card.title}", f"#{ruling.id}"
    card.lines = lines + [line for line in card.lines if "GM's ruling" not in line]
    asking = (draft.get(Question, ruling.scene, f"{shot.cause}.{ask}") for ask in Ask)
    _ask(card, draft, campaign, viewer, list(filter(None, asking)), home=False)
    return card


def _ask(
    card: Card,
    draft: Draft,
    campaign: int,
    viewer: Viewer,
    asking: list[Question],
    *,
    home: bool,
    survey: questions.Survey | None = None,
) -> None:
    if waits := questions.waiting(draft, viewer, asking):
        card.rows = questions.answer_rows(draft, campaign, waits, ROWS - 1, home=home, survey=survey)
        card.pings = questions.pings(draft, waits)
        card.tone = Tone.WAITING


def _shot_buttons(campaign: int, entry: SeenEntry) -> list[Button]:
    landed = all(shot.outcome is not Outcome.PENDING for shot in entry.shots)
    again = Button("Shoot again", button_id(campaign, "again", entry.id), ButtonStyle.primary)
    return [
        *([again] if landed and not entry.repeated else []),
        Button("Details", button_id(campaign, "details", entry.id, 0)),
        Button("Ruling", button_id(campaign, "rule", entry.id)),
    ]
