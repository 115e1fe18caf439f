"""All of an entry that the viewer may know, a page at a time."""

from functools import partial

from cogs.cards import presses
from cogs.cards.attack import asides, means, story, sums, who_at_whom
from cogs.cards.card import Card
from cogs.cards.lines import event_lines, page_of
from cogs.cards.salvo import ONE_BY_ONE, by_victim, severity
from cogs.cards.text import escape
from rules.combat.seen import SeenAttack, SeenEntry
from rules.combat.wording import called
from rules.model.campaign import Campaign


def _detail(campaign: Campaign, attack: SeenAttack) -> str:
    unit = campaign.book.unit
    lines = [f"**`{attack.number + 1}` {escape(who_at_whom(attack, unit))}**", *story(campaign, attack)]
    lines += filter(None, [means(attack, unit), *sums(campaign, attack), *asides(campaign, [attack])])
    if attack.crowd and not attack.is_volley:
        lines.append(f"Also exposed: {escape(called([each.who for each in attack.crowd], 6))}.")
    if attack.dice:
        lines.append(f"Dice: {', '.join(f'{purpose} = {face}' for purpose, face in attack.dice.items())}.")
    return "\n".join([*lines, ""])


def details_card(state: Campaign, entry: SeenEntry, number: int) -> Card:
    attacks, lines = entry.attacks, event_lines(state, entry.events, details=True)
    if len(attacks) > ONE_BY_ONE:
        lines += [*by_victim(attacks), ""]
        attacks = tuple(sorted(attacks, key=severity, reverse=True))
    page = page_of([*lines, *(_detail(state, each) for each in attacks)], number)
    title = f"Details of #{entry.id}{' (void)' if entry.void else ''}"
    return page.card(title, partial(presses.DetailsPage, entry.id))
