"""Whatever happens in a game, each card can be drawn for a player and for the GM, and fits in a message."""

from cogs.cards.board import board_card
from cogs.cards.details import details_card
from cogs.cards.entry import entry_card, ruling_card, secret_part
from cogs.cards.history import PAGE, history_card, log_card
from cogs.cards.sheet import quiver_card, roster_card, sheet_card
from cogs.cards.status import status_card
from cogs.core.messages import send_arguments
from rules.combat import roster
from rules.combat.visibility import Viewer
from tests.support.discord_limits import check_request
from tests.support.game import ANN, GM


def check(card):
    message = send_arguments(card, 123_456)
    rows = message["view"].to_components() if card.rows else []
    check_request({"content": message["content"], "embeds": [message["embed"].to_dict()], "components": rows})
    assert card.title


def entry_cards(view, viewer, entry, log):
    seen = viewer.entry(entry)
    if seen is None:
        return []
    cards = [entry_card(view, viewer, seen), details_card(view, seen, 0)]
    if entry.kind == "ruling" and not entry.void:
        ruled = log[entry.refers].attacks[entry.amended[0].number]
        cards.append(ruling_card(view, viewer, seen, [ruled]))
    return cards


def standing_cards(view, log):
    viewer, latest = Viewer.private(view), list(reversed(log.values()))[:PAGE]
    seen = [each for each in map(viewer.entry, latest) if each]
    yield status_card(view, seen[:3])
    yield board_card(view, private=view.gm)
    yield log_card(view, seen)
    yield roster_card(view)
    for sheet in filter(None, map(viewer.sheet, roster.present(view)[:3])):
        yield sheet_card(sheet)
        yield quiver_card([sheet])
        yield history_card(view, sheet, latest)


async def test_every_card_fits(plays):
    drawn = 0
    for play in plays:
        game = play.game
        for number, step in enumerate(play.steps(100)):
            player, gm = (game.view(each._replace(channel=step.by.channel)) for each in (ANN, GM))
            cards = []
            for entry in (step.entry, *(game.log[each.entry] for each in step.entry.amended)):
                public = entry_cards(player, Viewer.public(player), entry, game.log)
                secret = entry_cards(gm, Viewer.private(gm), entry, game.log)
                cards += public + secret
                if public and (added := secret_part(secret[0], public[0])):
                    cards.append(added)
            if number % 5 == 0:
                cards += [*standing_cards(player, game.log), *standing_cards(gm, game.log)]
            for card in cards:
                check(card)
            drawn += len(cards)
    assert drawn > 500
