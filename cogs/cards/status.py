"""Where things stand: in the encounter if there is one, and otherwise with the party."""

from discord import ButtonStyle

from cogs.cards import care, presses, questions, waiting
from cogs.cards.card import ROW, ROWS, Button, Card, Tone, in_rows
from cogs.cards.lines import page_of
from cogs.cards.party import gear_buttons, party_lines, party_of, saved_fights_menu
from cogs.cards.roll_call import by_side, modifier_lines, roll_call, section
from cogs.cards.spent import would_work
from cogs.cards.text import escape
from rules.actions.effects.care import Staunch, TreatWounds
from rules.actions.gear.loot import possible_looters
from rules.combat import roster
from rules.combat.figures import scene_map
from rules.combat.seen import SeenEntry, SeenFighter, SeenSheet
from rules.combat.visibility import Viewer
from rules.combat.wording import headline
from rules.engine.errors import Refusal
from rules.model.combatant import NEUTRAL, PARTY
from rules.model.encounter import Clock
from rules.model.game import Game
from rules.model.questions import Question


def _may_answer(game: Game, wait: questions.Waiting) -> bool:
    return game.gm or wait.player == game.person


def _is_a_fight(game: Game, here: list[SeenFighter]) -> bool:
    """Allies, bystanders, a prisoner and the hidden do not make it so, unless characters are there too.

    Where a GM prepares, the hidden do.
    """
    others = [each.who for each in here if each.who.npc and each.who.side_name != PARTY]
    if game.turn.round or (others and any(not each.who.npc for each in here)):
        return True
    if game.scene not in game.gms_only_scenes:
        others = [who for who in others if not who.hidden]
    return any(who.side_name != NEUTRAL and not roster.known(game, who.id).out for who in others)


def _title(game: Game, *, in_a_fight: bool) -> str:
    if in_a_fight:
        return f"The encounter, round {game.turn.round}" if game.turn.round else "The encounter"
    clock = game.get(Clock)
    return f"The party, day {clock.day:,}" if clock and clock.day > 1 else "The party"


def status_card(game: Game, latest: list[SeenEntry], number: int = 0) -> Card:
    viewer = Viewer.private(game)
    here = viewer.present(game)
    in_a_fight = _is_a_fight(game, here)
    party = [] if in_a_fight else party_of(game)
    if in_a_fight:
        people = by_side(game, here)
    else:
        npcs = [each for each in here if each.who.npc]
        here = [each.fighter for each in party] + npcs
        people = [
            *section("Characters", party_lines(game, party)),
            *section("With them", roll_call(game, [each for each in npcs if not each.who.hidden])),
            *section("Out of sight", roll_call(game, [each for each in npcs if each.who.hidden])),
        ]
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
            *([] if here else ["Nobody is here yet. Make a character with /character create."]),
            *section("Waiting", waiting.lines(game, [*waits, *afar], turns)),
            *people,
            *section("Modifiers", modifier_lines(game, viewer)),
            *section("Latest", [f"`#{each.id}` {escape(headline(game, each))}" for each in latest]),
        ],
        number,
    )
    card = Card(
        _title(game, in_a_fight=in_a_fight),
        page.lines,
        Tone.WAITING if waits or afar else Tone.PLAIN,
        author=f"{game.charter.name} · {game.book.name}",
        footer=page.footer,
    )

    mine = [each for each in waits if _may_answer(game, each)] + afar
    card.rows, unserved = questions.answer_rows(
        game, questions.for_the_user(game, mine), ROWS - 2, home=False
    )
    if unserved:
        card.footer += f" The buttons are for the oldest. Answer them, and /status has the other {unserved}."
    buttons = [Button("Act", presses.Act(), ButtonStyle.primary), *page.buttons(presses.StatusPage)]
    if game.gm:
        if any(each.question.about_attack and each.ask.has_default for each in waits):
            buttons.append(Button("Resolve all", presses.ResolveAll(), ButtonStyle.success))
        buttons += care.time_buttons(here, game.last_entry) or ([] if in_a_fight else [care.rest_button()])
    buttons += _for_whoever_needs(game, here, party)
    if game.gm:
        buttons += waiting.remind_buttons(game, [*waits, *afar], turns)
    menus = saved_fights_menu(game) if game.gm and not in_a_fight else []
    card.rows += in_rows(buttons)[: ROWS - len(card.rows) - len(menus)] + menus
    card.figure = scene_map(game, here)
    return card


def _for_whoever_needs(game: Game, here: list[SeenFighter], party: list[SeenSheet]) -> list[Button]:
    """The most urgent first. `party` is empty in a fight, which leaves no time to treat or to mend."""
    as_of, played = game.last_entry, {each.id for each in (*roster.owned(game), *roster.npcs_run(game))}
    can_act = game.gm or not played or any(not roster.known(game, who).down for who in played)
    buttons = [Button("Loot", presses.Loot())] if can_act and possible_looters(game) else []
    buttons += [each for each in care.staunch_buttons(here)[:ROW] if _could_try(game, each)]
    buttons += care.rally_buttons([each for each in here if game.gm or each.who.id in played], as_of)[:ROW]
    gear = gear_buttons([each for each in party if game.gm or each.fighter.who.id in played], as_of)[:ROW]
    treat = [
        each for each in care.treat_buttons(game, here if party else [])[: 2 * ROW] if _could_try(game, each)
    ]
    # Here Recover also asks the GM to end a fight, so it is offered for a field that is still open.
    return buttons + [
        each for each in (*gear, *treat) if each.press == presses.Recover() or would_work(game, each.press)
    ]


def _could_try(game: Game, button: Button) -> bool:
    """Whether a player's character could staunch or treat, if need be after coming over."""
    press = button.press
    if game.gm or not roster.owned(game) or not isinstance(press, presses.Staunch | care.Treat):
        return True
    tending = Staunch if isinstance(press, presses.Staunch) else TreatWounds
    try:
        tending(press.patient).open_tries(game)
    except Refusal as refusal:
        return bool(refusal.steps)
    return True
