"""The turn order. It limits how far a player moves, and blocks no other command."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rules.combat import roster
from rules.combat.events import Remark, Remarked, SecondAction
from rules.engine import limits
from rules.engine.errors import NothingToDo
from rules.engine.events import Event
from rules.model.battlefield import are_foes
from rules.model.combatant import NEUTRAL, PARTY, Combatant
from rules.model.encounter import Departed, Presence, Slot, Timer, Turn
from rules.model.fighter import Fighter
from rules.model.game import Game

# What a turn can be spent on. STEADY is spending AP on an aim, which leaves time to attack.
SHOOT, STRIKE, READY, AIM, STEADY, EVADE, RUN = "shoot", "strike", "ready", "aim", "steady", "evade", "run"


class Squad(NamedTuple):
    """Those who take one turn together: one combatant, or a group."""

    slot: Slot
    fighters: list[Fighter]

    @staticmethod
    def alone(fighter: Fighter) -> "Squad":
        return Squad(Slot(who=fighter.id), [fighter])

    @property
    def able(self) -> list[Fighter]:
        """Those who are still in the fight."""
        return [each for each in self.fighters if not each.out]

    @property
    def takes_turns(self) -> bool:
        return any(each.takes_turns for each in self.fighters)

    @property
    def hidden(self) -> bool:
        return self.fighters[0].who.hidden

    @property
    def name(self) -> str:
        """The last of a group goes by their own name."""
        standing = self.fighters if len(self.fighters) == 1 else self.able
        return standing[0].name if len(standing) == 1 else group_name(self.slot.group, len(standing))


class OrderLine(NamedTuple):
    """A squad's line in the order. Unlike a `Squad`, it can be kept from one action to the next."""

    slot: Slot
    members: list[Combatant]

    @property
    def hidden(self) -> bool:
        return self.members[0].hidden

    def squad(self, game: Game) -> Squad:
        return Squad(self.slot, roster.fighters_of(game, self.members))


def group_name(group: str, standing: int) -> str:
    return f"{group} (×{standing})" if standing else group


def turn_order(game: Game) -> list[Squad]:
    """As the table sees it, and as the turn passes: a stop at anyone hidden would give them away."""
    return [line.squad(game) for line in seen_lines(game)]


def whole_order(game: Game) -> list[Squad]:
    """By initiative, after any that the GM has put first. Those who have delayed come last."""
    return [line.squad(game) for line in order_lines(game)]


def seen_lines(game: Game) -> list[OrderLine]:
    return [line for line in order_lines(game) if not line.hidden]


def order_lines(game: Game) -> list[OrderLine]:
    turn = game.turn
    lines = game.line_up(_lines_before_delays, turn.order)
    if not turn.delayed:
        return lines
    late = {slot: n for n, slot in enumerate(turn.delayed, 1)}
    return sorted(lines, key=lambda line: late.get(line.slot, 0))


def _lines_before_delays(game: Game, put_first: tuple[Slot, ...]) -> list[OrderLine]:
    rank = {slot: n for n, slot in enumerate(put_first)}
    squads = _squads(roster.present(game), rank)
    squads.sort(key=lambda squad: (_rank_of(squad, rank), -squad.fighters[0].stat("initiative")))
    return [OrderLine(squad.slot, [each.combatant for each in squad.fighters]) for squad in squads]


def _rank_of(squad: Squad, rank: dict[Slot, int]) -> int:
    """Someone who has come to act apart from their group stays beside it."""
    if not rank:
        return 0
    return rank.get(squad.slot, rank.get(Slot(group=squad.fighters[0].who.group), len(rank)))


def _squads(fighters: list[Fighter], ranked: dict[Slot, int]) -> list[Squad]:
    """A member of a group acts apart if the GM has ordered them so, or they have another side or player."""
    squads: list[Squad] = []
    groups: dict[tuple[str, bool], list[Fighter]] = {}
    for fighter in fighters:
        if fighter.who.group and not (ranked and Slot(who=fighter.id) in ranked):
            groups.setdefault((fighter.who.group, fighter.who.hidden), []).append(fighter)
        else:
            squads.append(Squad.alone(fighter))
    for (group, _), members in groups.items():
        loyalties = [(each.who.side, each.combatant.player) for each in members]
        usual = loyalties[0] if len(set(loyalties)) == 1 else Counter(loyalties).most_common(1)[0][0]
        together = [each for each, own in zip(members, loyalties, strict=True) if own == usual]
        squads.append(Squad(Slot(group=group), together))
        squads += [Squad.alone(each) for each, own in zip(members, loyalties, strict=True) if own != usual]
    return sorted(squads, key=lambda squad: (squad.fighters[0].who.npc, squad.fighters[0].id))


def squad_of(fighter: Fighter) -> Squad:
    theirs = (line for line in order_lines(fighter.game) if any(one.id == fighter.id for one in line.members))
    return next((line.squad(fighter.game) for line in theirs), Squad.alone(fighter))


def place_of(slot: Slot | None, order: Sequence[Squad | OrderLine]) -> int | None:
    return next((n for n, each in enumerate(order) if each.slot == slot), None)


def whose_turn(game: Game, order: Sequence[Squad | OrderLine]) -> int | None:
    return place_of(game.turn.current, order)


def next_to_act(game: Game, order: list[OrderLine], start: int) -> int | None:
    """The first place, from that one on, whose squad can take a turn."""
    return next((n for n in range(start, len(order)) if order[n].squad(game).takes_turns), None)


def anyone_can_act(game: Game) -> bool:
    return next_to_act(game, seen_lines(game), 0) is not None


def need_someone_to_act(game: Game) -> None:
    if not anyone_can_act(game):
        raise NothingToDo("Nobody here can take a turn. Make a character, or bring on an NPC with /npc add.")


def squad_up(game: Game) -> Squad | None:
    """None before the first round, or if nobody is left who could take a turn."""
    turn = game.turn
    if not turn.round:
        return None
    up = (line for line in order_lines(game) if line.slot == turn.current and not line.hidden)
    return next((line.squad(game) for line in up), None)


def squads_up(game: Game) -> dict[int, Squad]:
    """By scene, in every channel of the campaign but those others where a GM prepares."""
    found = {}
    for turn in game.every(Turn):
        if turn.scene != game.scene and turn.scene in game.gms_only_scenes:
            continue
        if squad := squad_up(game.in_scene(turn.scene)):
            found[turn.scene] = squad
    return found


def hidden_squads_due(game: Game) -> list[Squad]:
    """Those whose place in this round has come, and who have not used it. Only a GM is told."""
    order, up = whole_order(game), squad_up(game)
    passed = order[: order.index(up)] if up else []
    return [squad for squad in passed if squad.hidden and any(not has_acted(each) for each in squad.able)]


def fight_is_decided(game: Game) -> bool:
    """Whether one side is down or gone, as far as the table can see."""
    if not game.turn.round:
        return False
    seen = [each for each in roster.present(game) if not each.who.hidden]
    sides = {each.who.side_name: each.who for each in seen if not each.out}.values()
    if any(are_foes(one, other) for one in sides for other in sides):
        return False
    someone_left = any(not each.hidden for each in game.rows(Departed, game.scene))
    party_is_gone = all(each.who.side_name != PARTY for each in seen)
    return someone_left or party_is_gone or any(each.out for each in seen)


def party_is_beaten(game: Game) -> bool:
    """Whether a foe of theirs is still fighting, and nobody on their side is."""
    sides = {each.who.side_name for each in roster.present(game) if not (each.out or each.who.hidden)}
    return PARTY not in sides and bool(sides - {NEUTRAL})


def has_acted(fighter: Fighter) -> str:
    """What this round's turn has gone on, if anything."""
    game = fighter.game
    last, now = game.get(Presence, game.scene, fighter.id), game.turn.round
    # Spending AP on aim and attacking in the same turn is allowed in so many words.
    return last.did if last and now and last.round == now and last.did != STEADY else ""


def spend_turn(fighter: Fighter, deed: str) -> Event | None:
    """Note a turn's work. Returns what the table may want to question about it."""
    is_second, last, now = has_acted(fighter), fighter.join(), fighter.game.turn.round
    fighter.game.put(last.but(did=deed, round=now))
    if is_second:
        return SecondAction(now)
    if (last.did, deed, now) == (SHOOT, EVADE, 0):
        return Remarked(Remark.AFTER_OWN_SHOT)
    return None


def take_action(fighter: Fighter, deed: str) -> None:
    if remark := spend_turn(fighter, deed):
        fighter.tell(remark)


def set_timer(
    game: Game, rounds: int | None, *, who: int = 0, condition: str = "", modifier: int = 0
) -> None:
    """It ends when the order is back at this turn that many rounds on. With no rounds it has no end."""
    turn = game.turn
    ends = max(1, turn.round) + (rounds or 0)
    timer = Timer(game.scene, ends, len(turn.ahead), who, condition, modifier, game.entry, turn.current)
    if rounds is None:
        game.drop(timer)
    else:
        limits.within("Rounds", rounds, 1, limits.ROUNDS)
        game.put(timer)
