"""An offer in a few words: for its button, and for its line in a menu."""

import math
from collections import Counter

from cogs.cards.card import short_name
from cogs.cards.text import capital, escape
from rules.actions.deeds.advance import gait_of, rounded
from rules.actions.offers.attacks import hit_chance, number_to_roll
from rules.actions.offers.offer import Offer, Option
from rules.combat import movement, sight
from rules.combat.visibility import Viewer
from rules.combat.wording import called
from rules.model.fighter import Fighter
from rules.parsing.distance import number

_REMEDIES = {
    Option.STAND: "Stand up",
    Option.READY: "Ready",
    Option.MEND: "Repair",
    Option.REJOIN: "Rejoin the fight",
}
_ATTACKS = {Option.SHOOT: "", Option.STRIKE: "", Option.VOLLEY: "Volley at ", Option.CHARGE: "Charge "}
_A_MEMBERS_PART = {
    Option.SHOOT: "to shoot",
    Option.VOLLEY: "to lob",
    Option.STRIKE: "to strike",
    Option.CHARGE: "to charge",
    Option.RUN: "to run",
    Option.APPROACH: "to move up",
    Option.READY: "to ready a weapon",
    Option.MEND: "to repair a weapon",
    Option.STAND: "to stand up",
}


def length(fighter: Fighter, how_far: float) -> str:
    return f"{number(rounded(how_far))} {fighter.game.book.unit}"


def _to_a_tenth(fighter: Fighter, distance: float) -> str:
    """For the distance to someone. Rounded as a move is, it could seem to be within a nearer range band."""
    return f"{number(distance)} {fighter.game.book.unit}"


def name_and_distance(fighter: Fighter, other: Fighter) -> str:
    distance, name = fighter.distance_to(other), short_name(other.name)
    return name if distance is None else f"{name} · {_to_a_tenth(fighter, distance)}"


def why_closed(offer: Offer) -> str:
    assert offer.obstacle is not None
    return offer.obstacle.cause or str(offer.obstacle).removesuffix(".")


def remedy_label(offer: Offer) -> str:
    verb = _REMEDIES[offer.choice.option]
    return f"{verb} {short_name(offer.name)}" if offer.name and offer.choice.way else verb


def gait_and_length(offer: Offer) -> str:
    """Run 100 ft"""
    route = offer.route
    assert route is not None
    down = "climb down and " if movement.climbs_down(offer.fighter, route) else ""
    fighter, gait = offer.fighter, gait_of(offer.fighter, route)
    how_far = length(fighter, route.climb or route.length)
    if gait == "run" and rounded(route.length) <= movement.allowance(fighter).walk:
        # Rounded as usual, it would seem short enough to leave time to act.
        how_far = f"{number(math.ceil(route.length * 10) / 10)} {fighter.game.book.unit}"
    return capital(f"{down}{gait} {how_far}")


def odds(offer: Offer) -> str:
    """The chance to hit, or the number to roll at a table that rolls by its own book."""
    if offer.parts and offer.declared and offer.target and offer.declared.target.id != offer.target.id:
        return ""  # Those of the group who can attack keep to another foe.
    chance = hit_chance(offer)
    if chance is not None:
        return f"{chance:.0%}"
    return "" if offer.declared is None else f"target {number_to_roll(offer)}"


def target_label(offer: Offer, target: Fighter, chance: str) -> str:
    name, option = short_name(target.name), offer.choice.option
    only_moves = offer.route and not offer.declared if offer.parts else option not in _ATTACKS
    if only_moves:
        return f"{gait_and_length(offer)} at {name}"
    return " · ".join(filter(None, (name if offer.parts else _ATTACKS[option] + name, chance)))


def target_line(offer: Offer, target: Fighter, chance: str) -> str:
    fighter, declared = offer.fighter, offer.declared
    distance = declared.range.distance if declared and declared.range and not offer.route else None
    distance = distance or fighter.distance_to(target)
    unknown = "distance not known" if offer.blank else ""
    words = [unknown if distance is None else _to_a_tenth(fighter, distance)]
    if not offer.is_open:
        words.append(why_closed(offer))
    elif declared is None and offer.route and offer.route.blocked_by:
        words.append(f"{offer.route.blocked_by.name} blocks the way")
    elif declared is None and offer.route:
        words.append(f"a blow in {movement.turns_to_strike(fighter, offer.route)} turns")
    elif declared:
        cover = (
            sight.shelter(fighter, target)
            if offer.choice.option is Option.SHOOT and not declared.lob
            else None
        )
        words += [declared.band, cover.name if cover else "", chance]
    if offer.is_open and offer.parts:
        words += _parts_of_a_group(offer, target)
    words += Viewer.private(fighter.game).health(target)[:1]
    return " · ".join([f"**{escape(target.name)}**", *map(escape, filter(None, words))])


def _members_part(part: Offer) -> str:
    if not part.is_open:
        return "cannot"
    return "to climb" if part.route and part.route.climb else _A_MEMBERS_PART[part.choice.option]


def _how_many(count: int, part: str) -> str:
    """Each charge is worked out as if it were the first, and there may not be room for them all."""
    if count > 1 and part == _A_MEMBERS_PART[Option.CHARGE]:
        return f"up to {count} can charge"
    return f"{count} {part}"


def _parts_of_a_group(offer: Offer, target: Fighter) -> list[str]:
    """Unless they all simply do as the button says."""
    elsewhere = [
        each for each in offer.parts if each.declared and each.target and each.target.id != target.id
    ]
    rest = [each for each in offer.parts if not any(each is other for other in elsewhere)]
    counts = Counter(map(_members_part, rest))
    plain = len(counts) == 1 and (
        rest[0].choice.option is offer.choice.option or rest[0].choice.option is Option.RUN
    )
    words = [] if plain else [_how_many(count, part) for part, count in counts.items()]
    if elsewhere:
        words.append(f"{called([each.fighter.who for each in elsewhere], 2)} on another foe")
    return words
