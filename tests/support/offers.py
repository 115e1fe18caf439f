"""Every offer at once. The bot itself asks only for those that a card shows."""

from rules.actions.offers import arms, attacks
from rules.actions.offers.offer import Choice, Option
from rules.actions.offers.single import aims, blow_at, covers, doors, moves_about, offer_of, remedies, shot_at


def offers(fighter):
    """Everything that they could do about their foes, with each weapon, open or closed."""
    choices = [*remedies(fighter), *doors(fighter), *aims(fighter), *covers(fighter)]
    for foe in attacks.targets_of(fighter).foes:
        yield from (shot_at(fighter, foe, arms.missile_code(each)) for each in arms.missiles(fighter))
        yield from (blow_at(fighter, foe, arms.melee_code(each)) for each in arms.blows(fighter))
        choices += moves_about(fighter, foe)
    others = (Option.GO_TO, Option.EVADE, Option.DELAY, Option.FLEE, Option.SURRENDER, Option.END_TURN)
    yield from (offer_of(fighter, each) for each in (*choices, *map(Choice, others)))
