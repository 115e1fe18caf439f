"""Where things stand in an encounter."""

from discord import ButtonStyle

from cogs.cards import questions
from cogs.cards.card import ROW, ROWS, Button, Card, Tone
from cogs.cards.ids import button_id
from cogs.cards.text import escape
from cogs.cards.turn import rally_buttons
from rules.actions.turn import current_turn
from rules.combat import roster
from rules.combat.figures import Map
from rules.combat.visibility import SeenEntry, SeenFighter, Viewer, headline
from rules.model.game import Game
from rules.parsing.distance import spot
from rules.parsing.text import listed, runs, signed
from rules.rows import Question
from rules.waiting import RESOLVABLE


def state_words(fighter: SeenFighter) -> list[str]:
    words = ["hidden"] * fighter.who.hidden + fighter.conditions + fighter.health
    if fighter.evasion is not None:
        words.append(f"evading {signed(fighter.evasion)}")
    if aim := fighter.aim:
        words.append("aiming" + f" at the {aim.at}" * bool(aim.at) + f" ({aim.ap} AP)" * bool(aim.ap))
    return words


def _roll_call(fighters: list[SeenFighter], unit: str) -> list[str]:
    """Members of a group who are in the same state share a line."""
    alike: dict[tuple[object, ...], list[SeenFighter]] = {}
    for each in fighters:
        alike.setdefault((each.group or each.who.id, *state_words(each)), []).append(each)
    lines = []
    for same in alike.values():
        first = same[0]
        numbers = [each.who.name.removeprefix(first.group).strip() for each in same]
        name = first.who.name if len(same) == 1 else f"{first.group} {runs(numbers)}"
        where = (
            [f"{'around' if len(same) > 1 else 'at'} {spot(first.position, unit)}"] if first.position else []
        )
        lines.append(" · ".join([f"**{escape(name)}**", *map(escape, where + state_words(first)[:8])]))
    return lines


def status_card(game: Game, campaign: int, latest: list[SeenEntry]) -> Card:
    viewer, unit = Viewer.private(game), game.ruleset.unit
    own = [each for combatant in roster.owned(game)[:3] if (each := roster.by_id(game, combatant.id))]
    here = viewer.present(game)
    here += [viewer.fighter(each) for each in own if all(each.id != other.who.id for other in here)]
    waits = questions.waiting(game, viewer, game.rows(Question, game.scene))
    # The viewer's own come first, so that they are never among those cut for length.
    waits.sort(key=lambda each: not (game.gm or each.player == game.person))
    modifiers: dict[str, list[str]] = {}
    for modifier, name in viewer.modifiers(game):
        on = {"channel": "", "shooter": " on shots by ", "target": " on shots at "}[modifier.on]
        modifiers.setdefault(f"{modifier.name} {signed(modifier.value)}{on}", []).append(name)
    round_ = current_turn(game).round
    card = Card(
        "The encounter" + f", round {round_}" * bool(round_),
        [] if here else ["Nobody is here yet but the Straw Butt. Try /shoot."],
        Tone.WAITING if waits else Tone.PLAIN,
        author=f"{game.charter.name} · {game.ruleset.name}",
        fields=[
            (
                "Waiting",
                [
                    f"`#{each.question.entry}` "
                    f"**{escape(game.person_name(each.player)) if each.player else 'GM'}**: {each.wanted}"
                    for each in waits
                ],
            ),
            ("Characters", _roll_call([each for each in here if not each.who.npc], unit)),
            ("NPCs", _roll_call([each for each in here if each.who.npc], unit)),
            ("Modifiers", [escape(text + listed(names, most=4)) for text, names in modifiers.items()]),
            ("Latest", [f"`#{each.id}` {escape(headline(each))}" for each in latest]),
        ],
    )
    mine = [each for each in waits if game.gm or each.player == game.person]
    card.rows, unserved = questions.answer_rows(game, campaign, mine, ROWS - 1, home=False)
    if unserved:
        card.footer = f"The buttons are for the oldest. Answer them, and /status has the other {unserved}."
    resolvable = game.gm and any(each.question.ask in RESOLVABLE for each in waits)
    resolve = [Button("Resolve all", button_id(campaign, "resolve"), ButtonStyle.success)] * resolvable
    played = {each.id for each in roster.owned(game)}
    able = [each for each in here if game.gm or each.who.id in played]
    card.rows.append(resolve + rally_buttons(game, campaign, able, ROW - len(resolve)))
    if markers := tuple(each.marker(each.position) for each in here if each.position is not None):
        card.figure = Map(unit, markers)
    return card
