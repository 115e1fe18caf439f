"""Where things stand in an encounter."""

from collections.abc import Sequence

from discord import ButtonStyle

from cogs.cards import care, presses, questions, waiting
from cogs.cards.card import ROW, ROWS, Button, Card, Tone
from cogs.cards.lines import page_of
from cogs.cards.text import escape
from rules.combat import field, roster
from rules.combat.figures import scene_map
from rules.combat.visibility import SeenEntry, SeenFighter, Viewer
from rules.combat.wording import called, headline
from rules.model.encounter import Point
from rules.model.game import Game
from rules.model.ground import Ground
from rules.model.questions import Question
from rules.parsing.text import listed, signed

_WORDS_A_LINE = 8
_ON = {"channel": "", "shooter": " on attacks by ", "target": " on attacks at "}


def state_words(fighter: SeenFighter) -> list[str]:
    words = ["hidden"] if fighter.who.hidden else []
    words += fighter.conditions
    if fighter.cover:
        words.append(f"in {fighter.cover} cover")
    if fighter.evasion is not None:
        words.append(f"evading {signed(fighter.evasion)}")
    if aim := fighter.aim:
        words.append(
            "aiming" + (f" at the {aim.at}" if aim.at else "") + (f" ({aim.ap} AP)" if aim.ap else "")
        )
    return words + fighter.health


def _stand_together(one: SeenFighter, others: Sequence[SeenFighter], gap: float) -> bool:
    here = one.position
    if here is None:
        return others[0].position is None
    return any(other.position and other.position.distance_to(here) <= gap for other in reversed(others))


def roll_call(game: Game, fighters: Sequence[SeenFighter]) -> list[str]:
    """Members of a group share a line if they stand together and are in the same state."""
    alike: dict[tuple[object, ...], list[list[SeenFighter]]] = {}
    for each in fighters:
        bunches = alike.setdefault((each.who.group or each.who.id, *state_words(each)), [])
        bunch = next((b for b in bunches if _stand_together(each, b, 2 * game.settings.rank_spacing)), None)
        if bunch:
            bunch.append(each)
        else:
            bunches.append([each])
    return [_line(bunch, game.battlefield.ground) for bunches in alike.values() for bunch in bunches]


def _line(bunch: Sequence[SeenFighter], ground: Ground) -> str:
    words, places = state_words(bunch[0]), [each.position for each in bunch if each.position]
    if len(words) > _WORDS_A_LINE:
        words[_WORDS_A_LINE - 1 :] = [f"{len(words) - _WORDS_A_LINE + 1} more"]
    if len(places) == 1:
        words.insert(0, f"at {ground.name(places[0])}")
    elif places:
        middle = Point(
            round(sum(at.x for at in places) / len(places)),
            round(sum(at.y for at in places) / len(places)),
            places[0].z,
        )
        words.insert(0, f"around {ground.name(middle)}")
    return " · ".join([f"**{escape(called([each.who for each in bunch]))}**", *map(escape, words)])


def modifier_lines(game: Game, viewer: Viewer) -> list[str]:
    names: dict[str, list[str]] = {}
    for modifier, name in viewer.modifiers(game):
        names.setdefault(f"{modifier.name} {signed(modifier.value)}{_ON[modifier.on]}", []).append(name)
    return [escape(text + listed(whom, most=4)) for text, whom in names.items()]


def section(heading: str, lines: list[str]) -> list[str]:
    return [f"\n**{heading}**\n{lines[0]}", *lines[1:]] if lines else []


def _may_answer(game: Game, wait: questions.Waiting) -> bool:
    return game.gm or wait.player == game.person


def status_card(game: Game, latest: list[SeenEntry], number: int = 0) -> Card:
    viewer = Viewer.private(game)
    here = viewer.present(game)
    own = [roster.fighter_of(game, each) for each in roster.owned(game)[:3]]
    in_need = [each for each in roster.party(game) if each.waits_on_time]
    absent = {each.id: each for each in own + in_need if all(each.id != other.who.id for other in here)}
    here += map(viewer.fighter, absent.values())
    waits = questions.waiting(game, viewer, game.rows(Question, game.scene))
    waits.sort(key=lambda each: not _may_answer(game, each))
    afar = [each for each in waiting.elsewhere(game, viewer) if _may_answer(game, each)]
    turns = [
        each
        for each in waiting.turns(game)
        if game.gm or each.scene == game.scene or game.person in each.players
    ]

    page = page_of(
        [
            *([] if here else ["Nobody is here yet but the Straw Butt. Try /shoot."]),
            *section("Waiting", waiting.lines(game, [*waits, *afar], turns)),
            *section("Characters", roll_call(game, [each for each in here if not each.who.npc])),
            *section("NPCs", roll_call(game, [each for each in here if each.who.npc])),
            *section("Modifiers", modifier_lines(game, viewer)),
            *section("Latest", [f"`#{each.id}` {escape(headline(game, each))}" for each in latest]),
        ],
        number,
    )
    round_ = game.turn.round
    card = Card(
        f"The encounter, round {round_}" if round_ else "The encounter",
        page.lines,
        Tone.WAITING if waits or afar else Tone.PLAIN,
        author=f"{game.charter.name} · {game.book.name}",
        footer=page.footer,
    )

    mine = [each for each in waits if _may_answer(game, each)] + afar
    card.rows, unserved = questions.answer_rows(game, mine, ROWS - 2, home=False)
    if unserved:
        card.footer += f" The buttons are for the oldest. Answer them, and /status has the other {unserved}."
    buttons = [Button("Act", presses.Act(), ButtonStyle.primary)]
    buttons += page.buttons(presses.StatusPage) + _buttons(game, here, waits)
    if game.gm:
        buttons += waiting.remind_buttons(game, [*waits, *afar], turns)
    card.rows += [buttons[:ROW], buttons[ROW : 2 * ROW]]
    card.figure = scene_map(game, here)
    return card


def _buttons(game: Game, here: list[SeenFighter], waits: list[questions.Waiting]) -> list[Button]:
    buttons, as_of = [], game.last_entry
    if game.gm:
        if any(each.question.about_attack and each.ask.has_default for each in waits):
            buttons.append(Button("Resolve all", presses.ResolveAll(), ButtonStyle.success))
        buttons += care.time_buttons(here, as_of)
    if field.spoils(game):
        buttons.append(Button("Loot", presses.Loot()))
    played = {each.id for each in roster.owned(game)}
    theirs = [each for each in here if game.gm or each.who.id in played]
    return buttons + care.rally_buttons(theirs, as_of) + care.staunch_buttons(here)
