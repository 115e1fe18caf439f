"""Suggestions of characters, NPCs and groups."""

from collections.abc import Iterable, Iterator
from itertools import chain

from cogs.core.autocomplete import Suggestions, Typed, among, hinted
from rules.actions.people.sides import ALLY, factions
from rules.combat import roster
from rules.engine.errors import Refusal
from rules.model.combatant import BUTT, FOE, NEUTRAL, PARTY, Combatant
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.parts import aims_on, is_bleeding, locations_of, needs_treatment
from rules.parsing.distance import number


def acting(game: Game, typed: Typed) -> Fighter | None:
    try:
        return roster.actors(game, typed.character)[0]
    except Refusal:
        return None


def _described(
    game: Game, found: Iterable[tuple[str, Combatant]], viewpoint: Fighter | None = None
) -> Iterator[tuple[str, str]]:
    here = viewpoint.position if viewpoint else None
    for _, combatant in found:
        if not viewpoint or combatant.id != viewpoint.id:
            fighter = roster.fighter_of(game, combatant)
            gap = (
                f"{number(here.distance_to(there))} {game.book.unit}"
                if here and (there := fighter.position)
                else ""
            )
            yield (
                roster.label(game, combatant),
                ", ".join(filter(None, (gap, fighter.down, "hidden" if combatant.hidden else ""))),
            )


def _groups(game: Game, text: str) -> Suggestions:
    return ((name, f"all {len(members)}") for name, members in roster.groups(game).containing(text))


def targets(game: Game, typed: Typed, text: str) -> Suggestions:
    pools = (roster.npcs(game), roster.BUTTS, roster.characters(game))
    return _described(game, chain.from_iterable(pool.containing(text) for pool in pools), acting(game, typed))


def targets_and_groups(game: Game, typed: Typed, text: str) -> Suggestions:
    return chain(_groups(game, text), among([PARTY], text), targets(game, typed, text))


def attack_targets(game: Game, typed: Typed, text: str) -> Suggestions:
    """Only a group can share out a group."""
    is_group = game.gm and typed.character and not roster.is_name(game, typed.character)
    return (targets_and_groups if is_group else targets)(game, typed, text)


def npcs(game: Game, typed: Typed, text: str) -> Suggestions:
    return chain(_groups(game, text), _described(game, roster.npcs(game).containing(text))) if game.gm else ()


def own_characters(game: Game, typed: Typed, text: str) -> Suggestions:
    own = (each for each in game.rows(Combatant) if each.player == game.person)
    return hinted(((each.name, "retired" if each.retired else "") for each in own), text)


def characters(game: Game, typed: Typed, text: str) -> Suggestions:
    """Anyone whose sheet can be read."""
    return chain(npcs(game, typed, text), _described(game, roster.characters(game).containing(text)))


def actors(game: Game, typed: Typed, text: str) -> Suggestions:
    if game.gm:
        return chain(characters(game, typed, text), among([PARTY], text))
    return among((each.name for each in (*roster.owned(game), *roster.npcs_run(game))), text)


def _in_sight(game: Game) -> list[Fighter]:
    return [each for each in (*roster.party(game), *roster.present(game)) if game.gm or not each.who.hidden]


def wounded(game: Game, typed: Typed, text: str) -> Suggestions:
    return among((each.name for each in _in_sight(game) if needs_treatment(each)), text)


def bleeders(game: Game, typed: Typed, text: str) -> Suggestions:
    return among((each.name for each in _in_sight(game) if is_bleeding(each)), text)


def sides(game: Game, typed: Typed, text: str) -> Suggestions:
    usual = ((FOE, "against the party"), (ALLY, "with the party"), (NEUTRAL, "nobody's foe"))
    return hinted((*usual, *((name, "") for name in factions(game))), text)


def npcs_to_keep(game: Game, typed: Typed, text: str) -> Suggestions:
    return chain(among(["all", "none"], text), npcs(game, typed, text))


def _subject(game: Game, name: str | None) -> Fighter:
    try:
        return roster.several(game, name or BUTT)[0]
    except Refusal:
        return roster.known(game, BUTT)


def parts(game: Game, typed: Typed, text: str) -> Suggestions:
    return among(aims_on(_subject(game, typed.target)), text)


def locations(game: Game, typed: Typed, text: str) -> Suggestions:
    return among(locations_of(_subject(game, typed.target or typed.character)), text)
