"""A copy of the campaign that holds one fight and nothing else, ready to be played again and again."""

from collections.abc import Collection, Mapping
from random import Random
from typing import NamedTuple

from rules.actions.action import perform
from rules.actions.deeds.placing import in_ranks, place
from rules.actions.encounters.end import End
from rules.actions.encounters.start import StartEncounter
from rules.actions.people.npcs import reveal
from rules.actions.turns.order import begin_fight
from rules.combat import roster
from rules.combat.preparation import scene_here
from rules.combat.questions import entries_waiting
from rules.engine import limits
from rules.engine.errors import NothingToDo, OverLimit, Refusal
from rules.engine.rows import Row
from rules.model.battlefield import are_foes
from rules.model.campaign import Campaign, Choice, Scene
from rules.model.combatant import DEAD, PARTY, Combatant, Who
from rules.model.encounter import Point, Sighting
from rules.model.game import Game, the_bot
from rules.model.library import SavedEncounter, SavedNpc, saved_encounter
from rules.model.log import Entry
from rules.model.parts import conditions_in

GM_ONLY = "forecast an encounter"


class Setup(NamedTuple):
    campaign: Campaign
    channel: int
    past: Mapping[int, Entry]
    """The entries whose attacks still wait on an answer."""

    def game(self, rng: Random) -> Game:
        game = Game(self.campaign, the_bot(self.channel), rng)
        game.past = self.past
        return game


class Assumptions(NamedTuple):
    """Who fights, and how the copy differs from what the table would play."""

    name: str
    """Of the saved encounter, if it is one."""
    characters: list[Who]
    fighters: list[Who]
    """Everyone who is on their feet."""
    revealed: list[Who]
    placed: list[Who]
    """Those who had no position."""
    distance: float
    """How far from their foes those were put, if none of their side had one."""
    house_dice: bool
    """Whether the table rolls by its own book, which the bot cannot."""
    can_die: bool
    """Whether the rules have death."""


def set_up(real: Game, name: str | None, past: Mapping[int, Entry]) -> tuple[Setup, Assumptions]:
    """A saved encounter, or else this channel's as it stands. `past` is the entries that are waiting."""
    real.need_gm(GM_ONLY)
    name = saved_encounter(real, name).name if name else ""
    game = _alone(real, _party(real))
    game.past = past
    if name:
        # As a GM would: the allies stay, and the field is cleared for it.
        perform(game, End())
        perform(game, StartEncounter(name))

    hidden = [each for each in roster.present(game) if each.who.hidden and not each.out]
    for each in hidden:
        reveal(each)
    for each in roster.party(game):
        each.join()
    fighters = [each.who for each in roster.present(game) if not each.out]
    _need_a_fight(fighters, len(game.battlefield.members))
    placed, distance = _place_the_unplaced(game, fighters)
    if not game.turn.round:
        begin_fight(game)

    rows = [row for row in game.all_rows() if not isinstance(row, SavedNpc | SavedEncounter)]
    waiting = {number: game.recall(number) for number in entries_waiting(game)}
    characters = [each.who for each in roster.party(game)]
    can_die = DEAD in conditions_in(game)
    house_dice = any(each in real.choices for each in real.settings.BY_THE_TABLE)
    return (
        Setup(Campaign.of(game.book, rows, game.entry), game.actor.channel, waiting),
        Assumptions(
            name, characters, fighters, [each.who for each in hidden], placed, distance, house_dice, can_die
        ),
    )


def _party(game: Game) -> set[int]:
    """Where a GM prepares, those who are busy at the table are counted in as well."""
    here = roster.party(game)
    if not here or (scene_here(game).gms_only and not game.turn.round):
        seated = {each.combatant.player for each in here}
        here += [each for each in roster.active_characters(game) if each.combatant.player not in seated]
    return {each.id for each in here}


def _alone(real: Game, party: Collection[int]) -> Game:
    """This scene and these characters, with dice of their own."""
    absent = {each.id for each in real.every(Combatant) if each.id not in party and each.scene != real.scene}

    def belongs(row: Row) -> bool:
        if isinstance(row, Choice):
            return row.name not in real.settings.BY_THE_TABLE
        if isinstance(row, Combatant):
            return row.id not in absent
        is_here = getattr(row, "scene", 0) in (0, real.scene)
        return is_here and row.about not in absent and not isinstance(row, Scene)

    rows = [*filter(belongs, real.all_rows()), Scene(real.scene, real.actor.channel, private=False)]
    # A scene that is new was given an id from the next entry's, so that entry's number is passed over.
    return Game(Campaign.of(real.book, rows, real.entry), the_bot(real.actor.channel), Random(0))


def _need_a_fight(fighters: list[Who], members: int) -> None:
    party = [each for each in fighters if each.side_name == PARTY]
    if not party:
        raise NothingToDo("Nobody in the party can fight. Players make characters with /character create.")
    if not any(are_foes(party[0], each) for each in fighters):
        raise NothingToDo(
            "The party has no foe standing there. Bring some on with /npc add, or name a saved encounter."
        )
    if members > limits.FORECAST_COMBATANTS:
        raise OverLimit(f"A forecast takes up to {limits.FORECAST_COMBATANTS} combatants, not {members}.")


def _place_the_unplaced(game: Game, fighters: list[Who]) -> tuple[list[Who], float]:
    """Beside their own side, or else facing the others. Tactics do nothing without a distance."""
    unplaced = [each for each in fighters if each.id not in game.battlefield.positions]
    if unplaced and game.battlefield.ground.grid:
        raise Refusal(f"{unplaced[0].name} has no place on the map. Put everyone on it with /move first.")
    shots = [each.distance for each in game.every(Sighting) if each.target in game.battlefield.npcs]
    distance, was_needed = max(shots, default=game.settings.butt_distance), False
    for side in dict.fromkeys(each.side_name for each in unplaced):
        positions = game.battlefield.positions
        friends = [each for each in fighters if each.side_name == side]
        front = next((positions[each.id] for each in friends if each.id in positions), None)
        if front is None and positions:
            others, was_needed = next(iter(positions.values())), True
            front = Point(others.x + (-distance if side == PARTY else distance), others.y)
        taken = set(positions.values())
        free = (at for at in in_ranks(game, front or Point(), len(friends) + len(taken)) if at not in taken)
        for each in friends:
            if each.id not in positions:
                place(roster.known(game, each.id), next(free, front or Point()))
    return unplaced, distance if was_needed else 0
