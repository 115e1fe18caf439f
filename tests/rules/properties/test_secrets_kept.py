"""Nothing that a player can see names a hidden NPC, secret gear or an NPC's numbers."""

import re
from collections import Counter

from rules.actions.action import Action
from rules.actions.play import play as play_action
from rules.combat import roster, wording
from rules.combat.visibility import SOMETHING, Viewer
from rules.engine.events import Event
from rules.model.ammunition import Stock
from rules.model.campaign import Scene
from rules.model.combatant import SOMEONE, Combatant, Sheet
from rules.model.questions import Question
from tests.support.game import ANN, BOB, GM
from tests.support.random_actions import HIDDEN, NPC_NUMBER, SECRET
from tests.support.random_play import CHANNELS

_ALWAYS_SECRET = {"name": rf"{HIDDEN}\w*( \d+)?", "marked hidden": "hidden=True", "gear": rf"{SECRET} \w+"}
_NUMBERS = {"stat": rf"{NPC_NUMBER}(?<![\d.-]{NPC_NUMBER})(?!\d)"}
"""What the setting open_npcs shows."""


class Secrets:
    """What the players of one game have not yet been told."""

    def __init__(self, game):
        self.game = game
        self.told = set()
        self.gear = game.state.catalogue.secrets

    def note_what_is_out(self):
        state = self.game.state
        for each in state.every(Combatant):
            if not each.hidden and HIDDEN in each.name:
                self.told |= {each.name, each.group}
        # Secret gear is known once its entry is gone, a character holds it, or it is offered as loot.
        self.told |= self.gear - state.catalogue.secrets
        for owner in (*state.rows(Combatant), *state.rows(Scene)):
            sheet = state.get(Sheet, owner.id)
            held = [*(each.pile.item for each in state.rows(Stock, owner.id)), *(sheet.gear if sheet else ())]
            self.told |= {name for name in held if SECRET in name}

    def in_text(self, text):
        """Each kind of secret that it holds, with the words around it."""
        for placeholder in (SOMEONE, SOMETHING):
            text = text.replace(repr(placeholder), "")
        signs = _ALWAYS_SECRET if self.game.state.settings.open_npcs else _ALWAYS_SECRET | _NUMBERS
        return {
            kind: text[max(0, found.start() - 150) : found.end() + 100]
            for kind, sign in signs.items()
            for found in re.finditer(sign, text)
            if found[0] not in self.told
        }


def entry_as_seen(view, viewer, entry):
    seen = viewer.entry(entry)
    if seen is None:
        return ""
    for attack in seen.attacks:
        if attack.victim == SOMETHING:
            # These name nobody, and would still tell how someone unseen fared.
            logged = {name for event in attack.events for name in event.log_fields()}
            assert not logged & {"defence", "location", "impact", "protection"}, attack
    events = [*seen.events, *(event for attack in seen.attacks for event in attack.events)]
    return repr(
        [
            seen,
            wording.title(seen),
            wording.headline(view, seen),
            wording.lines(events, view.wording, details=True),
            [wording.verdict(attack, view.book.unit) for attack in seen.attacks],
            wording.worst(seen.attacks),
            [(event.result(), event.brief(), event.log_fields()) for event in events],
        ]
    )


def encounter_as_seen(view, viewer):
    sheets = [viewer.sheet(each) for each in roster.present(view)]
    questions = [viewer.question(view, each) for each in view.rows(Question, view.scene)]
    return repr([viewer.present(view), sheets, viewer.modifiers(view), questions])


def test_a_player_is_shown_no_secret(plays):
    kept = Counter()
    for play in plays:
        game, secrets = play.game, Secrets(play.game)
        is_open = game.state.settings.open_npcs

        def refused(refusal, action, by, secrets=secrets):
            if by.user in (ANN.user, BOB.user):
                secrets.note_what_is_out()
                assert secrets.in_text(repr([str(refusal), [step.label for step in refusal.steps]])) == {}, (
                    action
                )
                kept["refusals"] += 1

        for step in play.steps(200, refused):
            secrets.note_what_is_out()
            view = game.view(ANN._replace(channel=step.by.channel))
            for entry in (step.entry, *(game.log[each.entry] for each in step.entry.amended)):
                assert secrets.in_text(entry_as_seen(view, Viewer.private(view), entry)) == {}, step.action
                gm = game.view(GM._replace(channel=step.by.channel))
                kept.update(secrets.in_text(entry_as_seen(gm, Viewer.private(gm), entry)).keys())
            for channel in CHANNELS:
                view = game.view(ANN._replace(channel=channel))
                assert secrets.in_text(encounter_as_seen(view, Viewer.private(view))) == {}, step.action
    # The GM's view of the same entries shows that there were secrets to keep.
    assert min(kept["refusals"], kept["name"]) > 10
    assert kept["gear"]
    assert is_open or kept["stat"]


class Whispered(Event, frozen=True):
    def text(self, words):
        return "A secret"


class Whisper(Action, frozen=True):
    kind = "whisper"

    def apply(self, game):
        game.emit(Whispered())


def test_a_new_event_with_no_audience_reaches_no_player(plays):
    game = next(plays).run(80)
    alone = play_action(game.view(), Whisper()).entry
    shown = next(
        each for each in game.log.values() if (seen := Viewer.public(game.state).entry(each)) and seen.attacks
    )
    attacks = [each.but(result=each.result.but(events=(Whispered(),))) for each in shown.attacks]
    mixed = shown.but(events=(*shown.events, Whispered()), attacks=tuple(attacks))

    player, gm = game.view(ANN), game.view()
    assert Viewer.private(player).entry(alone) is None
    assert "A secret" not in entry_as_seen(player, Viewer.private(player), mixed)
    assert all("A secret" in entry_as_seen(gm, Viewer.private(gm), each) for each in (alone, mixed))
