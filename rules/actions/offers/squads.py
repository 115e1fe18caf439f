"""The offers of a squad. In a group each member does what was chosen, or what it takes to be able to."""

from collections.abc import Iterator
from dataclasses import replace

from rules.actions.action import perform
from rules.actions.deeds.advance import StandUp
from rules.actions.offers import arms, single
from rules.actions.offers.attacks import targets_of
from rules.actions.offers.offer import Choice, Offer, Option
from rules.combat import movement, roster
from rules.combat.turns import Squad, whole_order
from rules.engine.errors import NothingToDo, Refusal
from rules.model.combatant import PRONE
from rules.model.fighter import Fighter
from rules.model.game import Game

FOES_TRIED = 12
"""How many of the nearest foes are looked at for one who can be attacked."""
_SENT_IN = (Option.STRIKE, Option.APPROACH, Option.RUN)
_RUNS = (Option.RUN, Option.RUN_AWAY)
_ONE_FOR_ALL = (Option.DELAY, Option.DOOR, Option.END_TURN)
"""What one member does for the whole group."""


def playable_squads(game: Game) -> list[Squad]:
    """Whom this user could act for: a GM's NPCs first."""
    npcs = [each for each in whole_order(game) if each.able and each.able[0].who.npc]
    if game.gm:
        return [*npcs, *map(Squad.alone, roster.party(game))]
    own = [Squad.alone(roster.fighter_of(game, each)) for each in roster.owned(game)]
    return own + [each for each in npcs if each.able[0].mine and not each.hidden]


def leader(squad: Squad) -> Fighter:
    """The member whose distances and chances stand for a group's: the one who looks least hurt."""
    able = squad.able or squad.fighters
    return able[0] if len(able) == 1 else min(able, key=lambda each: len(each.health(numbers=False)))


def is_group(squad: Squad) -> bool:
    return len(squad.able) > 1


def squad_offer(squad: Squad, choice: Choice, *, every_part: bool = False) -> Offer:
    """A group's is open if any member's part in it is. Only `every_part` looks past the first such."""
    first = leader(squad)
    if not is_group(squad):
        return single.offer_of(first, choice)
    try:
        told = orders(squad, choice)
    except Refusal as refusal:
        return Offer(choice, first, obstacle=refusal.without_traceback())
    parts: list[Offer] = []
    for member, own in sorted(told, key=lambda each: each[0] != first):
        parts.append(part_of(_as_they_would_start(member, own), own))
        only_walks = choice.option in _RUNS and parts[-1].choice.option is not choice.option
        if parts[-1].is_open and not (every_part or only_walks):
            break
    open_parts = [each for each in parts if each.is_open]
    as_chosen = [each for each in open_parts if each.declared or each.choice.option is choice.option]
    at_the_target = [each for each in as_chosen if each.choice.targets == choice.targets]
    return replace((at_the_target or as_chosen or open_parts or parts)[0], choice=choice, parts=tuple(parts))


def orders(squad: Squad, choice: Choice) -> list[tuple[Fighter, Choice]]:
    """What each member is told to do. Several targets, or none for an attack, are shared out."""
    members, first = squad.able, leader(squad)
    if choice.option in _ONE_FOR_ALL:
        able_to = (each for each in members if single.offer_of(each, choice).is_open)
        return [(next(able_to, first), choice)]
    if choice.option not in (Option.SHOOT, *_SENT_IN):
        return [(each, choice) for each in members]
    foes = targets_of(first).foes
    targets = [roster.named(first.game, who) for who in choice.targets] or foes[: len(members)]
    if not targets:
        raise NothingToDo("No foe is left standing.", cause="no foe")
    if choice.option is Option.SHOOT:
        shares = {each: targets[n % len(targets)] for n, each in enumerate(members)}
    else:
        shares = movement.share_out(members, targets, foes)
    return [(each, choice._replace(targets=(target.id,))) for each, target in shares.items()]


def part_of(member: Fighter, choice: Choice) -> Offer:
    """What one member of a group makes of their order, as things now stand."""
    if choice.option in _RUNS:
        slower = choice._replace(option=Option.APPROACH if choice.option is Option.RUN else Option.BACK_OFF)
        found = single.best_of(single.offer_of(member, each) for each in (choice, slower))
    elif choice.option in (Option.SHOOT, Option.STRIKE):
        found = single.best_of(_attacks(member, choice))
    else:
        found = single.offer_of(member, choice)
    assert found is not None
    return found.way_out or found if choice.option is not Option.EVADE else found


def _attacks(member: Fighter, choice: Choice) -> Iterator[Offer]:
    """At their own target first. A shot that cannot be made at them goes at a foe whom it can reach."""
    target = roster.known(member.game, choice.targets[0])
    if choice.option is Option.STRIKE:
        has_it = any(arms.melee_code(each) == choice.way for each in arms.blows(member))
        yield single.blow_at(member, target, choice.way if has_it else "", choice.at)
        return
    has_it = any(arms.missile_code(each) == choice.way for each in arms.missiles(member))
    shot = single.shot_at(member, target, choice.way if has_it else "", choice.at)
    yield shot
    if shot.deeds and not shot.way_out:
        yield from (single.shot_at(member, foe, shot.choice.way) for foe in targets_of(member).foes[:5])


def rises_first(member: Fighter, choice: Choice) -> bool:
    """A member who is sent in gets up on the way, if they can."""
    wants_to = choice.option in (*_SENT_IN, Option.BACK_OFF, Option.RUN_AWAY) and member.has(PRONE)
    return wants_to and single.offer_of(member, Choice(Option.STAND)).is_open


def _as_they_would_start(member: Fighter, choice: Choice) -> Fighter:
    """On their feet, in a trial copy of the game, if they would get up first."""
    if not rises_first(member, choice):
        return member
    trial = member.game.trial()
    perform(trial, StandUp(member.id))
    return roster.known(trial, member.id)


def attack_on(squad: Squad, option: Option, target: Fighter, way: str = "", at: str = "") -> Offer:
    """The offer that a target's button makes, in the menu for a shot or a strike."""
    if is_group(squad):
        offer = squad_offer(squad, Choice(option, way, at, (target.id,)), every_part=True)
        is_at_others = (each.declared and each.target != target for each in offer.parts if each.is_open)
        # Nobody can shoot that target, so the leader's own offer says why.
        if not (option is Option.SHOOT and offer.is_open and all(is_at_others)):
            return replace(offer, target=target)
    return (single.shot_at if option is Option.SHOOT else single.blow_at)(leader(squad), target, way, at)


def any_attack(squad: Squad, option: Option, foes: list[Fighter]) -> Offer | None:
    """One that is open, if any is, and otherwise the likeliest. None if there are no foes."""
    first = attack_on(squad, option, foes[0]) if foes else None
    if first is None or first.is_open or not first.deeds:
        return first
    others = (attack_on(squad, option, foe) for foe in foes[1:FOES_TRIED])
    return single.first_open(others) or _with_another_weapon(squad, option, foes[0]) or first


def _with_another_weapon(squad: Squad, option: Option, foe: Fighter) -> Offer | None:
    first = leader(squad)
    if option is Option.SHOOT:
        ways = [arms.missile_code(each) for each in arms.missiles(first)]
    else:
        ways = [arms.melee_code(each) for each in arms.blows(first)]
    return single.first_open(attack_on(squad, option, foe, way) for way in ways)


def remedies(squad: Squad) -> list[Offer]:
    """The open ones. A group has one of each kind, and each member who needs it takes it."""
    if is_group(squad):
        kinds = dict.fromkeys(each.option for member in squad.able for each in single.remedies(member))
        choices = [Choice(option) for option in kinds]
    else:
        choices = single.remedies(leader(squad))
    return open_among(squad, choices)


def doors(squad: Squad) -> list[Offer]:
    return open_among(
        squad, list(dict.fromkeys(each for one in squad.able for each in single.doors(one)))[:2]
    )


def open_among(squad: Squad, choices: list[Choice]) -> list[Offer]:
    return [offer for choice in choices if (offer := squad_offer(squad, choice)).is_open]
