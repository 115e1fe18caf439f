"""The board: an encounter as the whole channel may see it."""

from cogs.cards import presses, questions
from cogs.cards.card import Button, Card, Tone
from cogs.cards.lines import page_of
from cogs.cards.roll_call import fallen_line, has_fallen, modifier_lines, roll_call, section
from cogs.cards.text import escape
from cogs.cards.turn import next_turn_button
from rules.combat.figures import scene_map
from rules.combat.seen import SeenFighter
from rules.combat.turns import Squad, anyone_can_act, hidden_squads_due, turn_order, whole_order, whose_turn
from rules.combat.visibility import Viewer
from rules.model.game import Game
from rules.model.questions import Question

_WAITS = 8


def has_no_encounter(game: Game) -> bool:
    return not (game.turn.round or any(map(Viewer.public(game).sees, game.battlefield.members)))


def _squad_lines(game: Game, squad: Squad, seen: list[SeenFighter], place: int, *, is_up: bool) -> list[str]:
    lines = roll_call(game, seen)
    if len(lines) > 1:
        lines = [f"**{escape(squad.name)}**", *(f"\N{EM SPACE}{line}" for line in lines)]
    return [f"{'▶' if is_up else f'`{place}`'} {lines[0]}", *lines[1:]]


def board_card(game: Game, number: int = 0, *, private: bool = False) -> Card:
    """A private copy has its own pages, and a GM's also gives the places of the hidden."""
    viewer, order, round_ = Viewer.public(game), turn_order(game), game.turn.round
    at = whose_turn(game, order)
    up = None if at is None else order[at]
    lines, everyone, fallen = [], [], []
    for place, squad in enumerate(order):
        seen = [viewer.fighter(each) for each in squad.fighters]
        if standing := [each for each in seen if squad is up or not has_fallen(each)]:
            lines += _squad_lines(game, squad, standing, place + 1, is_up=squad is up)
        fallen += [] if squad is up else seen
        everyone += seen

    waits = questions.waiting(game, viewer, game.rows(Question, game.scene))
    waiting = [each.line(game) for each in waits[:_WAITS]]
    if len(waits) > _WAITS:
        waiting.append(f"*… and {len(waits) - _WAITS:,} more: /status has them.*")
    page = page_of(
        [*lines, *fallen_line(fallen), *section("Modifiers", modifier_lines(game, viewer))], number
    )
    title = f"Round {round_}" if round_ else "Turn order"
    card = Card(
        f"{title} · {escape(up.name)} to act" if up else title,
        page.lines or ["Nobody is here yet."],
        Tone.WAITING if waits else Tone.PLAIN,
        author=game.charter.name,
        footer=page.footer,
        fields=[("Waiting", waiting)],
        figure=None if page.number else scene_map(game, everyone),
    )
    if private and game.gm:
        card.fields.append(("Hidden", _hidden_places(game)))
    if private:
        buttons = [*page.buttons(presses.OrderPage), Button("Post the board", presses.PostBoard())]
        if not round_ or (up and anyone_can_act(game)):
            buttons.append(next_turn_button(game.last_entry))
    else:
        buttons = [Button("Bring down", presses.PostBoard())]
        if page.pages > 1:
            buttons.append(Button("Next page", presses.OrderPage(1)))
    card.rows.append(buttons)
    return card


def _hidden_places(game: Game) -> list[str]:
    lines, before, due = [], "first", hidden_squads_due(game)
    for squad in whole_order(game):
        if not squad.hidden:
            before = f"after {escape(squad.name)}"
        elif squad.able:
            lines.append(f"**{escape(squad.name)}** · {before}{' · may act now' if squad in due else ''}")
    return lines


def closed_board_card(game: Game) -> Card:
    return Card("The encounter is over", tone=Tone.VOID, author=game.charter.name)


def left_board_card() -> Card:
    """For an encounter that /gm resume has taken elsewhere, or whose channel has left its campaign."""
    return Card("The encounter is no longer in this channel", tone=Tone.VOID)
