"""Which side someone is on."""

from collections.abc import Sequence

from rules.combat import roster
from rules.engine.events import Wording
from rules.model.combatant import FOE, NEUTRAL, PARTY, Deed
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.names import fold, without_hint
from rules.parsing.text import read_name

ALLY = "ally"
_WORDS = {
    **dict.fromkeys((FOE, "foes", "enemy", "enemies"), FOE),
    **dict.fromkeys((PARTY, "theparty", ALLY, "allies", "friend", "friends"), PARTY),
    **dict.fromkeys((NEUTRAL, "neutrals", "none"), NEUTRAL),
}


class TookSide(Deed, frozen=True, tag="took_side"):
    heading = "Sides"

    def predicate(self, words: Wording) -> str:
        return f"is {self._side()}"

    def of_several(self, words: Wording) -> str:
        return f"are {self._side()}"

    def _side(self) -> str:
        side = self.who.side_name
        usual = {PARTY: "on the party's side", FOE: "on the foes' side", NEUTRAL: "neutral"}
        text = usual.get(side, f"on the side “{side}”, against all others")
        return text if self.who.npc or side == PARTY else f"{text}, until the encounter ends"


def factions(game: Game) -> list[str]:
    """The further sides here that this user may know of."""
    sides = (who.side for who in game.battlefield.members if game.gm or not who.hidden)
    return [side for side in dict.fromkeys(sides) if side not in ("", PARTY, FOE, NEUTRAL)]


def usual_spelling(text: str) -> str:
    name = read_name(without_hint(text))
    return _WORDS.get(fold(name), name)


def read_side(game: Game, text: str) -> str:
    """A faction that is here already keeps its spelling."""
    side = usual_spelling(text)
    return next((each for each in factions(game) if fold(each) == fold(side)), side)


def stored_side(side: str, *, npc: bool) -> str:
    """The usual side is left empty."""
    return "" if side == (FOE if npc else PARTY) else side


def change_sides(fighters: Sequence[Fighter], text: str) -> None:
    game = fighters[0].game
    game.need_gm("change someone's side")
    side = read_side(game, text)
    for each in fighters:
        game.put(roster.known(game, each.id).combatant.but(side=stored_side(side, npc=each.who.npc)))
        fighter = roster.known(game, each.id)
        fighter.appear()
        fighter.tell(TookSide(fighter.who))
