"""Playing a turn by tactics."""

from collections.abc import Iterable

from rules.actions.action import Action
from rules.actions.offers.take import as_one_entry, play_offer, squad_meant
from rules.actions.people.npcs import reveal
from rules.actions.tactics.choice import choose, is_retreating
from rules.actions.tactics.retreat import note_retreat
from rules.actions.turns.order import pass_turn
from rules.actions.turns.take_turn import PartOfATurn
from rules.combat import roster
from rules.combat.events import PassedOver
from rules.combat.questions import answer, entries_waiting
from rules.combat.turns import EVADE, Squad, has_acted, squad_up
from rules.engine import limits
from rules.engine.errors import NoDistance, NothingToDo, Refusal
from rules.model.combatant import NEUTRAL, Deed, Weight
from rules.model.encounter import Presence, Stride
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.morale import catatonic_results
from rules.model.questions import RESOLVE, Question, Reply

_STEPS = 6
"""The most that one turn has, such as standing up, a walk to a door, opening it and a charge."""
_QUIET_ROUNDS = 2


class StayedPut(Deed, frozen=True, tag="stayed_put"):
    heading = "No move"
    weight = Weight.IDLE
    one_does = "stays put"
    several_do = "stay put"


def play_by_tactics(squad: Squad) -> dict[Fighter, Refusal | None]:
    """One member after another, as one entry. Returns those who did nothing, with what was in their way."""
    game = squad.fighters[0].game
    roster.actors(game, tuple(each.id for each in squad.able or squad.fighters))
    subject, idle = game.draft.subject, dict[Fighter, Refusal | None]()
    for member in squad.able:
        if not has_acted(member):
            _play_member(member, idle)
    as_one_entry(game)
    game.draft.subject, game.draft.by_tactics = subject, True
    return idle


def _play_member(member: Fighter, idle: dict[Fighter, Refusal | None]) -> None:
    game = member.game
    for result in catatonic_results(member):
        game.put(result.but(obeyed=True))
    for step in range(_STEPS):
        if not roster.by_id(game, member.id) or member.out or has_acted(member):
            break
        offer = choose(member)
        if offer is None or not offer.is_open:
            if not step:
                idle[member] = offer.obstacle if offer else None
            break
        play_offer(offer)
    if roster.by_id(game, member.id) and is_retreating(member):
        note_retreat(member)


def obstacle_to_tactics(squad: Squad, *, on_turn: bool) -> Refusal | None:
    """Why they cannot be left to their tactics now, if they cannot."""
    game, able = squad.fighters[0].game, squad.able
    if not game.turn.round:
        return NothingToDo("Tactics play a turn, and no fight has begun. Begin one with /turn next.")
    if not on_turn and all(map(has_acted, able)):
        return NothingToDo(f"{squad.name} cannot act again in this round.")
    everyone_is_placed = all(who.id in game.battlefield.positions for who in game.battlefield.members)
    if able and not everyone_is_placed and all(map(_needs_a_distance, able)):
        return NoDistance(
            f"Nothing says how far {squad.name} is from their foes. Place both sides with /move, or "
            "choose for them with the other buttons.",
            cause="both sides need a position, from /move",
        )
    return None


def _needs_a_distance(member: Fighter) -> bool:
    offer = None if has_acted(member) else choose(member)
    return offer is not None and isinstance(offer.obstacle, NoDistance)


class LetThemAct(PartOfATurn, frozen=True, kw_only=True, tag="let_them_act"):
    """Those who are hidden come into sight by it."""

    safe_options = ("turn", "who", "group")

    who: int = 0
    """Whom it is for, if it is not for whoever's turn it is."""
    group: bool = False

    def reads(self, game: Game) -> Iterable[int]:
        return entries_waiting(game)

    def play(self, game: Game) -> bool:
        squad = squad_meant(game, self.turn, self.who, group=self.group)
        if obstacle := obstacle_to_tactics(squad, on_turn=bool(self.turn)):
            raise obstacle
        squad = squad._replace(fighters=[each if each.out else reveal(each) for each in squad.fighters])
        idle = play_by_tactics(squad)
        for member in idle:
            # Unless someone asks, it is no news each round that a bystander keeps out of it.
            if game.person or member.who.side_name != NEUTRAL:
                member.tell(StayedPut(member.who))
        for member, why in idle.items():
            if isinstance(why, NoDistance):
                member.tell(PassedOver(member.who, why.reason, why.cause), numbers=True)
        return True


class PlayUnattended(Action, frozen=True, tag="play_unattended"):
    """Whoever is up acts by their tactics, each question gets its default answer, and the turn passes.

    It is for a fight that nobody is watching, and refuses only if nobody is left who can take a turn.
    """

    kind, gm_only = "turn", "play a fight out"

    def reads(self, game: Game) -> Iterable[int]:
        return entries_waiting(game)

    def apply(self, game: Game) -> None:
        answer_everything(game)
        if squad := squad_up(game):
            play_by_tactics(squad)
            answer_everything(game)
        pass_turn(game)


def answer_everything(game: Game) -> None:
    while question := next((each for each in game.rows(Question, game.scene) if each.about_attack), None):
        answer(game, question, Reply(question.ask, question.who, RESOLVE))


def is_stand_off(game: Game) -> bool:
    """Whether nobody has attacked, reloaded or moved for two whole rounds, or it has gone on too long."""
    now = game.turn.round
    deeds = (each.round for each in game.rows(Presence, game.scene) if each.did != EVADE)
    moves = (each.round for each in game.rows(Stride, game.scene))
    return now > limits.FIGHT_ROUNDS or now - max((*deeds, *moves), default=0) > _QUIET_ROUNDS
