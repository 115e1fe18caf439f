"""What must hold after any sequence of actions. BOWSHOT_GAMES=200 plays more games of each kind."""

import copy
import os
from collections import Counter

import pytest

from cogs.cards.details import details_card
from cogs.cards.entry import entry_card, ruling_card
from cogs.cards.status import status_card
from data.files.campaign import read_campaign
from data.files.history import records
from rules.actions.action import Action
from rules.actions.answer import REQUESTS
from rules.actions.arrive import ImportCharacter
from rules.actions.characters import CreateCharacter, Equip
from rules.actions.quiver import Give, Restock
from rules.actions.ruling import Rule
from rules.actions.undo import FINAL, UndoEntry
from rules.combat.visibility import Viewer
from rules.engine.errors import Refusal
from rules.model.ammunition import Place
from rules.model.fighter import Fighter
from rules.model.log import Entry
from rules.rows import Combatant, Question, Stock, Undo, Wound
from rules.waiting import ABOUT_SHOTS
from tests.support.discord_limits import check_request
from tests.support.game import ANN, GM
from tests.support.random_play import CHANNELS, MOVES, NOT_PLAYED, SECRET, RandomPlay, exported

GAMES, STEPS = int(os.environ.get("BOWSHOT_GAMES", "2")), 220
TABLES = {
    "mastery": ("mastery", {}),
    "mastery strict": ("mastery", {"readiness": "strict", "steady_aim": "on", "player_rolls": "on"}),
    "bands": ("bands", {}),
    "bands open": ("bands", {"open_npcs": "on", "scarce_stones": "on"}),
    "bands called": ("bands", {"exchange": "called"}),
}
STOCKING = (Restock, CreateCharacter, ImportCharacter, Equip)


@pytest.fixture(params=[(name, seed) for name in TABLES for seed in range(GAMES)], ids=str)
def play(request):
    name, seed = request.param
    ruleset, settings = TABLES[name]
    return RandomPlay(ruleset, f"{name} {seed}", **settings)


def steps(play, refused=lambda refusal, by: None, count=STEPS):
    """Each action that went through, with the state before it. Anything but a refusal fails the test."""
    for _ in range(count):
        action, by = play.next()
        while action:
            before = play.game.state
            try:
                entry = play.game.do(action, by)
            except Refusal as refusal:
                refused(refusal, by)
                action = refusal.remedy.action if refusal.remedy and play.chance(0.8) else None
            else:
                yield before, action, entry
                break


def piles(state):
    return {stock.pile: stock.count for stock in state.every(Stock)}


def rows(state, *, undoable=False):
    return {
        (row.table, row.address()): row
        for row in state.all_rows()
        if not (undoable and row.undo is Undo.NEVER)
    }


def totals(state, *places):
    found = Counter()
    for pile, count in piles(state).items():
        if not places or pile.place in places:
            found[pile.owner, pile.item] += count
    return found


def test_every_kind_of_action_is_played():
    def kinds(base):
        return {each for kind in base.__subclasses__() for each in (kind, *kinds(kind))}

    played = set()
    for seed in range(4):
        played |= {type(action) for _, action, _ in steps(RandomPlay("mastery", seed), count=600)}
    assert played == set(MOVES) == {each for each in kinds(Action) if "rules" in each.__module__} - NOT_PLAYED


def test_ammunition_is_conserved(play):
    game, ledger = play.game, Counter(piles(play.game.state))
    for before, action, entry in steps(play):
        after, draft = game.state, game.view()
        for source, to, number in entry.moves:
            assert number > 0
            assert source.item == to.item
            ledger[source] -= number
            ledger[to] += number
        assert piles(after) == {pile: n for pile, n in ledger.items() if n and pile.place is not Place.SUPPLY}
        assert all(count > 0 for count in piles(after).values())

        was, now = totals(before), totals(after)
        to_hand = [totals(state, Place.SERVICEABLE, Place.LOADED) for state in (before, after)]
        for key in was | now:
            character = after.get(Combatant, 0, key[0])
            if not (character and Fighter(draft, character).counts(key[1])) or entry.kind == "undo":
                continue
            if isinstance(action, Give):
                assert abs(now[key] - was[key]) in (0, action.count)
            elif not isinstance(action, STOCKING):
                assert now[key] == was[key], (action, key)
            if entry.shots:
                loosed = sum((shot.shooter.id, shot.ammo) == key for shot in entry.shots)
                assert to_hand[0][key] - to_hand[1][key] == loosed, action


def test_no_weapon_is_overfilled(play):
    """Homebrew may shrink a magazine under what is in it, so a weapon is held to the most it ever took."""
    largest = Counter()
    for before, action, _ in steps(play):
        largest |= {name: item.magazine for name, item in before.items.items()}
        loaded = [
            ((pile.owner, pile.weapon), count)
            for pile, count in piles(play.game.state).items()
            if pile.place is Place.LOADED
        ]
        assert len(dict(loaded)) == len(loaded), f"two kinds in one weapon after {action!r}"
        assert all(count <= max(1, largest[weapon]) for (_, weapon), count in loaded), action


def test_nothing_is_left_pointing_at_what_is_gone(play):
    game = play.game
    for _, action, _ in steps(play):
        everyone = {0, 1, *(each.id for each in game.state.every(Combatant))}
        for row in game.state.all_rows():
            who = row.pile.owner if isinstance(row, Stock) else getattr(row, "who", 0)
            assert who in everyone, (action, row)
        live = {shot.cause: shot for entry in game.log.values() if not entry.void for shot in entry.shots}
        asked = {
            (f"{each.entry}.{each.shot}", each.ask) for each in game.questions if each.ask in ABOUT_SHOTS
        }
        assert asked == {(cause, shot.waiting) for cause, shot in live.items() if shot.waiting}, action
        for wound in game.state.every(Wound):
            if "." in wound.cause:
                assert (live[wound.cause].outcome, live[wound.cause].victim.id) == ("hit", wound.who), action


def _branch(game):
    """A copy to try something on."""
    branch = copy.copy(game)
    branch.log = dict(game.log)
    return branch


def test_an_action_and_its_undo_leave_no_trace(play):
    undone = 0
    for before, action, entry in steps(play):
        if entry.kind not in FINAL:
            trial = _branch(play.game)
            trial.do(UndoEntry(entry=entry.id))
            assert rows(trial.state, undoable=True) == rows(before, undoable=True), action
            assert trial.log[entry.id].void
            assert all(trial.log[shot.entry].shots[shot.number] == shot for shot in entry.amended)
            undone += 1
    assert undone > 30


def test_a_ruling_made_twice_rolls_nothing_and_changes_nothing_the_second_time(play):
    for _, action, entry in steps(play):
        if isinstance(action, Rule):
            was, again = entry.amended[0], _branch(play.game)
            channel = play.draft.actor.channel
            again.do(action.but(shot=was.number + 1), GM._replace(channel=channel))
            ruled = play.game.now(was)
            assert was.dice.items() <= ruled.dice.items()
            assert again.now(was).dice == ruled.dice, action
            assert (again.now(was).outcome, again.now(was).blow) == (ruled.outcome, ruled.blow), action
            assert piles(again.state) == piles(play.game.state), action


def test_undoing_a_whole_game_leaves_it_as_it_began(play):
    """Oldest first, so that each undo must find everything that leans on it. Requests are never undone."""

    def exact(state):
        return {key: row for key, row in rows(state).items() if row.undo is Undo.EXACT and not _request(row)}

    game, start = play.game, play.game.state
    play.spare = start.last_entry
    played = [entry.id for _, _, entry in steps(play, count=STEPS // 2) if entry.kind not in FINAL]
    for number in played:
        if not game.log[number].void:
            game.do(UndoEntry(entry=number, along=tuple(played)))
    assert exact(game.state) == exact(start)


def _request(row):
    return isinstance(row, Question) and row.ask in REQUESTS


def test_everything_stored_comes_back_the_same(play):
    log = {}
    for before, _, _ in steps(play):
        for key, row in rows(play.game.state).items():
            if row is not before.get(type(row), *key[1]):
                assert type(row).read(row.stored()) == row
        for entry in play.game.log.values():
            if log.get(entry.id) is not entry:
                assert Entry.read(entry.stored()) == entry
        log = dict(play.game.log)


def _drawn(game, entry, by):
    draft = game.view(by)
    viewer = Viewer.private(draft)
    amended = [game.log[shot.entry] for shot in entry.amended]
    seen = [found for each in (entry, *amended) if (found := viewer.entry(each))]
    cards = [status_card(draft, 1, seen), *(entry_card(draft, 1, viewer, each) for each in seen)]
    cards += [details_card(draft, 1, each, 0) for each in seen if each.shots]
    if entry.kind == "ruling" and viewer.entry(entry):
        cards.append(ruling_card(draft, 1, viewer, seen[0], game.now(entry.amended[0])))
    for card in cards:
        check_request({"embeds": [card.embed().to_dict()], "content": card.content()})
    return repr([cards, [list(records(draft, each)) for each in seen]])


def test_every_card_can_be_drawn_and_names_nobody_hidden(play):
    game, revealed = play.game, set()

    def check(text):
        for name in sorted(revealed, key=len, reverse=True):
            text = text.replace(name, "")
        assert SECRET not in text

    def refused(refusal, by):
        if by.user != GM.user:
            check(str(refusal))

    for _, _, entry in steps(play, refused, count=STEPS // 2):
        in_sight = (each for each in game.state.every(Combatant) if not each.hidden)
        revealed |= {name for each in in_sight for name in (each.name, each.group) if SECRET in name}
        channel = next(each for each in CHANNELS if game.view(GM._replace(channel=each)).scene == entry.scene)
        assert "The encounter" in _drawn(game, entry, GM._replace(channel=channel))
        check(_drawn(game, entry, ANN._replace(channel=channel)))


def test_export_then_import_gives_an_equal_campaign(play):
    game = play.game
    for number, _ in enumerate(steps(play)):
        if number % 40 == 39:
            arrival = read_campaign(exported(game), GM.channel)
            assert len(game.log) == arrival.campaign.last_entry
            assert rows(arrival.campaign) == rows(game.state)
            assert {entry.id: entry for entry in arrival.log} == game.log
            assert arrival.balance == ()
            game.state = arrival.campaign
    assert number >= 39
