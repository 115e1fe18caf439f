"""Asking the GM to allow what the rules refuse."""

from rules.actions.action import Action
from rules.combat import roster
from rules.engine.events import Wording
from rules.engine.steps import Step
from rules.model.combatant import Deed
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.questions import ALLOW, ALLOW_IT, REFUSE, Question
from rules.parsing.text import signed


class AskedToAllow(Deed, frozen=True, tag="asked_to_allow"):
    heading = "A ruling is asked for"

    mark: str
    rule: str
    modifier: int = 0
    unaware: bool = False
    moving: bool = False

    def predicate(self, words: Wording) -> str:
        claims = [f"a modifier of {signed(self.modifier)}"] if self.modifier else []
        if self.unaware:
            claims.append("that the target is unaware")
        declares = f", and declares {' and '.join(claims)}" if claims else ""
        deed = "go to" if self.moving else "attack"
        return f"asks to {deed} {self.mark}, which the rules refuse ({self.rule}){declares}"


class AskToAllow(Action, frozen=True, tag="ask_to_allow"):
    kind = "request"
    safe_options = ("character", "request", "mark", "rule", "modifier", "unaware", "moving")
    final = True
    character: int
    request: dict[str, object]
    """The action that the GM's yes plays."""
    mark: str
    rule: str
    modifier: int = 0
    unaware: bool = False
    moving: bool = False

    def apply(self, game: Game) -> None:
        asker = roster.actor(game, self.character)
        asker.tell(AskedToAllow(asker.who, self.mark, self.rule, self.modifier, self.unaware, self.moving))
        asked = game.rows(Question, game.scene)
        game.drop(*(each for each in asked if (each.ask, each.who) == (ALLOW.name, asker.id)))
        game.put(
            Question(
                scene=game.scene,
                ask=ALLOW.name,
                entry=game.entry,
                who=asker.id,
                options=(ALLOW_IT, REFUSE),
                request=self.request,
            )
        )


def ask_the_gm(asker: Fighter, action: Action, mark: str, rule: str, **claims: int | bool) -> Step:
    return Step("Ask the GM", (AskToAllow(asker.id, action.as_request(), mark, rule).but(**claims),))
