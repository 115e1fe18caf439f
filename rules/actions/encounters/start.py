"""Starting a saved encounter."""

from collections import Counter

from rules.actions.action import Action
from rules.actions.deeds.placing import in_ranks, place, set_cover, tell_place
from rules.actions.effects.conditions import impose_again
from rules.actions.effects.modifiers import SetModifier
from rules.actions.encounters.end import End
from rules.actions.encounters.fled import ALL, NONE
from rules.actions.encounters.save import party_front
from rules.actions.maps.layout import lay_out
from rules.actions.people.characters import NotInCatalogue
from rules.actions.people.npcs import NpcsAdded
from rules.actions.people.sides import change_sides
from rules.actions.table.private_channel import warn_if_players_would_see
from rules.actions.turns.order import begin_fight
from rules.combat import roster
from rules.combat.portable import create
from rules.combat.wording import called
from rules.engine.errors import Refusal
from rules.engine.events import Event, Wording
from rules.engine.steps import Step
from rules.model.combatant import Combatant, Deed
from rules.model.encounter import Point, Presence, Slot, Turn
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.library import EncounterPlan, NpcSpot, PartySpot, PlannedNpcs, Spot, saved_encounter
from rules.parsing.names import Names


class UnderWay(Refusal):
    """The channel's last encounter has not been ended."""


class EncounterBegan(Event, frozen=True, tag="encounter_began"):
    sentence = "An encounter begins."


class EncounterStarted(Event, frozen=True, tag="encounter_started"):
    """Its name is the GM's alone: it may be “The ambush”."""

    name: str

    def text(self, words: Wording) -> str:
        return f"Started {self.name}."


class AlreadyHere(Deed, frozen=True, tag="already_here"):
    one_does = "was here already, and keeps their own sheet and wounds"
    several_do = "were here already, and keep their own sheets and wounds"


class StartEncounter(Action, frozen=True, tag="start_encounter"):
    kind, gm_only = "turn", "start a saved encounter"

    name: str

    def apply(self, game: Game) -> None:
        saved = saved_encounter(game, self.name)
        _need_quiet(game, saved.name)
        warn_if_players_would_see(game, self)
        game.emit(EncounterStarted(saved.name))
        game.put(Turn(game.scene))
        if saved.plan.layout:
            lay_out(game, saved.plan.layout)

        here, spots = roster.npcs(game), dict[Fighter, Spot]()
        for npcs in saved.plan.npcs:
            spots |= _bring(game, npcs, here)
        spots |= _place_party(game, saved.plan)
        game.put(game.turn.but(order=_planned_order(spots)))
        for each in saved.plan.modifiers:
            SetModifier(each.name, each.value, rounds=each.rounds or None).apply(game)
        items = dict.fromkeys(item for npcs in saved.plan.npcs for item in npcs.sheet.items)
        if unknown := tuple(item for item in items if item not in game.items):
            game.emit(NotInCatalogue(unknown))

        game.draft.subject = None
        if any(each.takes_turns for each in roster.present(game) if not each.who.hidden):
            begin_fight(game)
        else:
            game.draft.kind = "npc"


def _need_quiet(game: Game, name: str) -> None:
    """NPCs who were kept from the last encounter, or set up for this one, are no obstacle."""
    has_begun = game.turn.round or any(each.did for each in game.rows(Presence, game.scene))
    if has_begun and roster.npcs(game).exact:
        text = (
            "An encounter is under way here. End it with /gm end first, or by a button here, which ends "
            "it with the field held and clears its NPCs away."
        )
        start = StartEncounter(name)
        if standing := End().in_doubt(game):
            raise UnderWay(
                f"{text} Still standing, with shafts in them: {called(standing)}. Did they flee?",
                Step("Fled: end it and start", (End(fled=ALL), start)),
                Step("Did not flee: end it and start", (End(fled=NONE), start)),
            )
        raise UnderWay(text, Step("End it and start", (End(), start)))


def _bring(game: Game, npcs: PlannedNpcs, here: Names[Combatant]) -> dict[Fighter, NpcSpot]:
    arrived = []
    for member in npcs.members:
        if kept := here.get(member.name):
            game.put(kept := kept.but(hidden=member.hidden, player=0 if member.hidden else kept.player))
            npc = roster.fighter_of(game, kept)
            game.emit(AlreadyHere(npc.who))
        else:
            new = Combatant(
                game.new_id(), member.name, scene=game.scene, group=npcs.group, hidden=member.hidden
            )
            npc = create(game, new.but(side=member.side), npcs.sheet)
        arrived.append((npc, member))
    for hidden in (False, True):
        if alike := [(npc, member) for npc, member in arrived if member.hidden == hidden]:
            first, spot = alike[0]
            square = game.battlefield.ground.by_squares(spot.at) if spot.at else ""
            first.tell(NpcsAdded(tuple(npc.who for npc, _ in alike), spot.at, square))
    for npc, member in arrived:
        _stand(npc, member, member.at)
    return dict(arrived)


def _place_party(game: Game, plan: EncounterPlan) -> dict[Fighter, PartySpot]:
    """Each takes their own spot, or else one that is left over, or else a place in the ranks."""
    party = roster.party(game) or roster.active_characters(game)
    ids = {each.id for each in party}
    own = {spot.character: spot for spot in plan.party if spot.character in ids}
    spare = (spot for spot in plan.party if spot.character not in ids)
    spots = {each: own.get(each.id) or next(spare, PartySpot()) for each in party}

    front = party_front(plan)
    taken = {spot.at for spot in (*spots.values(), *plan.members)}
    ranks = in_ranks(game, front, len(party) + len(taken)) if front else []
    free = (at for at in ranks if at not in taken)
    for fighter, spot in spots.items():
        at = spot.at or next(free, front)
        if at:
            tell_place(fighter, at)
        _stand(fighter, spot, at)
        if spot.side and spot.character == fighter.id:
            change_sides([fighter], spot.side)

    return spots


def _planned_order(spots: dict[Fighter, Spot]) -> tuple[Slot, ...]:
    """Members of a group who share a place take it together."""
    sharing = Counter((fighter.who.group, spot.turn) for fighter, spot in spots.items())
    slots = []
    for fighter, spot in sorted(spots.items(), key=lambda each: each[1].turn):
        group = fighter.who.group
        if spot.turn:
            slots.append(Slot(group=group) if group and sharing[group, spot.turn] > 1 else Slot(fighter.id))
    return tuple(dict.fromkeys(slots))


def _stand(fighter: Fighter, spot: Spot, at: Point | None) -> None:
    game = fighter.game
    fighter.join()
    if at:
        place(fighter, at)
    if spot.cover:
        set_cover(fighter, spot.cover)
    for condition in spot.conditions:
        impose_again(fighter, condition, spot.rounds.get(condition))
    for each in spot.as_shooter:
        SetModifier(each.name, each.value, shooter=fighter.id, rounds=each.rounds or None).apply(game)
    for each in spot.as_target:
        SetModifier(each.name, each.value, target=fighter.id, rounds=each.rounds or None).apply(game)
