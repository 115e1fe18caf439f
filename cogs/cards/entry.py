"""The card for an entry in the log."""

from collections.abc import Iterable

from discord import ButtonStyle

from cogs.cards import care, notices, presses, questions
from cogs.cards.attack import add_ammunition, ammunition_left, attack_card
from cogs.cards.card import ROW, ROWS, ActionRow, Button, Card, Tone, in_rows
from cogs.cards.lines import event_lines, page_of
from cogs.cards.salvo import attacks_card
from cogs.cards.spent import is_still_armed, way_in_use, would_work
from cogs.cards.text import escape
from cogs.cards.turn import leave_out_rows
from rules.actions.deeds.repeat import again_button
from rules.actions.deeds.shoot import READY_AND_SHOOT
from rules.actions.encounters.end import LootLeft, NeverRevealed, ShaftsToRecover
from rules.actions.turns.order import OrderSet, TurnBegan, TurnPassed
from rules.combat import roster, wording
from rules.combat.citations import Cited
from rules.combat.seen import SeenAttack, SeenEntry, SeenFighter
from rules.combat.visibility import Viewer
from rules.engine.events import Event, Style
from rules.model.attack import Attack, AttackKind, Outcome
from rules.model.combatant import DROPPED, JAMMED, Deed
from rules.model.encounter import Sighting
from rules.model.game import Game
from rules.model.log import Entry
from rules.model.parts import needs_treatment, waits_on_time
from rules.model.questions import Question

_ABOUT_HEALTH = ("wound", "staunch", "treat", "time", "end")


def _without_the_turn(entry: SeenEntry) -> SeenEntry:
    events: list[Event] = []
    for event in entry.events:
        if not isinstance(event, TurnBegan):
            events.append(event)
        elif events and isinstance(events[-1], Cited):
            events.append(TurnPassed(audience=event.audience))
    return entry._replace(events=tuple(events))


def only_passes_the_turn(entry: SeenEntry) -> bool:
    """The next turn's message then says all that there is to say."""
    return bool(entry.events) and not (entry.attacks or _without_the_turn(entry).events)


def card_of(game: Game, viewer: Viewer, seen: SeenEntry, entry: Entry, ruled_on: Entry | None) -> Card:
    """For an entry of any kind."""
    if entry.kind != "ruling" or ruled_on is None or entry.void:
        return entry_card(game, viewer, seen)
    number = entry.amended[0].number
    amended = [each for each in ruled_on.attacks if number in (each.number, each.declared.counters)]
    return ruling_card(game, viewer, seen, sorted(amended, key=lambda each: each.number != number))


def void_card(game: Game, number: int, entry: SeenEntry | None) -> Card:
    """With no entry, for one that the viewer may no longer know of."""
    lines = [f"~~{escape(wording.headline(game, entry))}~~"] if entry else []
    return Card("Void: this was undone", lines, Tone.VOID, footer=f"#{number}")


def entry_card(
    game: Game, viewer: Viewer, entry: SeenEntry, *, survey: questions.Survey | None = None
) -> Card:
    """It never names a turn: that is soon out of date, and has a message of its own."""
    entry = _without_the_turn(entry)
    if entry.void:
        return void_card(game, entry.id, entry)
    page = page_of(event_lines(game, entry.events))
    card = (
        attacks_card(game, entry.attacks, entry.events)
        if entry.attacks
        else Card(escape(wording.title(entry)), page.lines)
    )
    card.footer = f"#{entry.id}"
    if entry.attacks and (count := ammunition_left(_last_made(entry))):
        add_ammunition(card, game, count)
    if not entry.attacks or any(each.waiting for each in entry.attacks):
        asking = [each for each in game.every(Question) if each.entry == entry.id]
        _ask(card, game, viewer, asking, home=True, survey=survey, numbered=len(entry.attacks) > 1)

    buttons = _attack_buttons(game, entry) if entry.attacks else _next_steps(game, entry)
    if page.pages > 1:
        card.lines.append("*There is more: Details has all of it.*")
    if entry.attacks or page.pages > 1 or any(each.style is Style.DETAIL for each in entry.events):
        buttons.append(Button("Details", presses.Details(entry.id, 0)))
    if entry.attacks:
        buttons.append(Button("Ruling", presses.Ruling(entry.id)))
    buttons += _working(game, entry, _care_buttons(game, viewer, entry))
    if any(isinstance(each, OrderSet) and each.begins for each in entry.events):
        card.rows += leave_out_rows(game.in_scene(entry.scene))
    card.rows += in_rows(buttons[: ROW * min(2, ROWS - len(card.rows))])
    return card


def _last_made(entry: SeenEntry) -> SeenAttack:
    return next((each for each in reversed(entry.attacks) if not each.is_counterstrike), entry.attacks[-1])


def ruling_card(game: Game, viewer: Viewer, ruling: SeenEntry, amended: Iterable[Attack]) -> Card:
    """The ruling, and under it the attack as it now stands: its own card may be far up the channel."""
    lines = [f"**{line}**" for line in event_lines(game, ruling.events)]
    attacks = [seen for each in amended if (seen := viewer.attack(each))]
    if not attacks:
        return Card("Ruling", lines, footer=f"#{ruling.id}")
    card = attack_card(game, attacks[0], attacks[1:])
    card.title, card.lines, card.footer = f"Ruling · {card.title}", lines + card.lines, f"#{ruling.id}"
    ruled_on = {(each.entry, each.number) for each in attacks}
    asking = [each for each in game.every(Question) if (each.entry, each.number) in ruled_on]
    _ask(card, game, viewer, asking, home=False)
    card.rows += in_rows(_staunch_those_hit(game, viewer, attacks))[: ROWS - len(card.rows)]
    return card


def secret_part(own: Card, public: Card) -> Card | None:
    """What the user's card adds to the channel's, which they are about to see as well. None if nothing."""
    told, offered = set(public.lines), {control.press for row in public.rows for control in row}
    lines = [line for line in own.lines if line not in told]
    fields = [each for each in own.fields if each not in public.fields]
    rows: list[ActionRow] = [
        rest for row in own.rows if (rest := [each for each in row if each.press not in offered])
    ]
    if not (lines or fields) and (own.title, own.author) == (public.title, public.author):
        return notices.done_unseen(rows) if rows else None
    figure = None if own.figure == public.figure else own.figure
    return Card(f"Secret · {own.title}", lines, own.tone, own.author, own.footer, fields, rows, figure=figure)


def _ask(
    card: Card,
    game: Game,
    viewer: Viewer,
    asking: list[Question],
    *,
    home: bool,
    survey: questions.Survey | None = None,
    numbered: bool = False,
) -> None:
    if asking:
        card.tone = Tone.WAITING if questions.waiting(game, viewer, asking) else card.tone
    waits = questions.waiting(
        game, viewer, (each for each in asking if not questions.is_on_turn_message(game, each))
    )
    if not waits:
        return
    card.rows, unserved = questions.answer_rows(
        game, waits, ROWS - 1, home=home, survey=survey, numbered=numbered
    )
    card.pings = questions.pings(game, waits)
    card.lines += questions.fields_named(game, waits)
    if unserved:
        card.lines.insert(0, f"*{unserved} more to answer than there is room for: /status has your buttons.*")


def _attack_buttons(game: Game, entry: SeenEntry) -> list[Button]:
    if game.in_scene(entry.scene).turn.round or not entry.can_be_repeated:
        return []
    first = entry.attacks[0]
    # Someone unseen has no id here. Their button is on the GM's own card.
    if not first.attacker.id or any(each.outcome is Outcome.PENDING for each in entry.attacks):
        return []
    if game.is_spent(again_button(entry.id, first.attacker.id, first.target.id)):
        return []
    if not is_still_armed(game, first.attacker.id, first.weapon, first.ammo):
        return []
    again = presses.AttackAgain(entry.id)
    if first.kind is AttackKind.STRIKE:
        return [Button("Strike again", again, ButtonStyle.primary)]
    if _left_unready(game, _last_made(entry)):
        rearm = Button(READY_AND_SHOOT, presses.ReadyAndShoot(entry.id), ButtonStyle.primary)
        return [rearm, Button("Shoot again", again)]
    return [Button("Shoot again", again, ButtonStyle.primary)]


def _left_unready(game: Game, shot: SeenAttack) -> bool:
    """What an NPC has loaded is part of their quiver, so a card never shows it."""
    weapon, count = game.items.get(shot.weapon), ammunition_left(shot)
    if shot.attacker.npc or weapon is None or (count and not count.left):
        return False
    shooter = roster.by_id(game, shot.attacker.id)
    if shooter is None:
        return False
    is_empty = shooter.needs_ready(weapon) and not shooter.loaded(weapon.name)
    return is_empty or shooter.has(JAMMED, weapon.name) or shooter.has(DROPPED, weapon.name)


def _next_steps(game: Game, entry: SeenEntry) -> list[Button]:
    who, buttons = entry.actor, []
    if entry.kind == "ready" and who and not who.hidden and not game.in_scene(entry.scene).turn.round:
        fighter = roster.by_id(game, who.id)
        has_shot = any(each.scene == entry.scene for each in game.rows(Sighting, who.id))
        if fighter and has_shot and fighter.habit.in_hand == fighter.habit.weapon:
            again = presses.ShootAsReadied(who.id, entry.id, way_in_use(fighter))
            buttons.append(Button("Shoot again", again, ButtonStyle.primary))
    elif entry.kind in ("recover", "loot", "make") and who and not who.npc:
        buttons.append(Button("Repair", presses.Repair(who.id, entry.id)))
    if any(isinstance(each, ShaftsToRecover) for each in entry.events):
        buttons.append(Button("Recover", presses.Recover(), ButtonStyle.primary))
    if any(isinstance(each, LootLeft) for each in entry.events):
        buttons.append(Button("Loot", presses.Loot(), ButtonStyle.primary))
    if any(isinstance(each, NeverRevealed) for each in entry.events):
        buttons.append(Button("Keep them", presses.Keep(entry.id)))
    return _working(game, entry, buttons)


def _working(game: Game, entry: SeenEntry, buttons: list[Button]) -> list[Button]:
    return [each for each in buttons if would_work(game.in_scene(entry.scene), each.press)]


def _care_buttons(game: Game, viewer: Viewer, entry: SeenEntry) -> list[Button]:
    """For whoever the card shows to be hurt."""
    if entry.kind not in _ABOUT_HEALTH:
        return _staunch_those_hit(game, viewer, entry.attacks)
    named = [each.who.id for each in entry.events if isinstance(each, Deed)]
    hurt = _hurt(game, viewer, [*named, *(each.id for each in roster.party(game) + roster.present(game))])
    untreated = [viewer.fighter(each) for each in roster.party(game) if needs_treatment(each)]
    return (
        care.time_buttons(hurt, entry.id) + care.staunch_buttons(hurt) + care.treat_buttons(game, untreated)
    )


def _staunch_those_hit(game: Game, viewer: Viewer, attacks: Iterable[SeenAttack]) -> list[Button]:
    hit = (each.victim.id for each in attacks if each.outcome is Outcome.HIT)
    return care.staunch_buttons(_hurt(game, viewer, hit))


def _hurt(game: Game, viewer: Viewer, ids: Iterable[int]) -> list[SeenFighter]:
    fighters = filter(None, (roster.by_id(game, who) for who in dict.fromkeys(ids)))
    return [viewer.fighter(each) for each in fighters if waits_on_time(each) and viewer.sees(each.who)]
