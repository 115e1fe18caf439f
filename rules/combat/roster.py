"""Who is here, who a typed name means, and whom a user may act for."""

import re
from collections.abc import Callable, Collection

from rules.engine.errors import NoCharacter, Refusal, Unknown
from rules.model.fighter import STRAW_BUTT, Fighter
from rules.model.game import Game
from rules.parsing.names import Names, find, fold
from rules.parsing.text import listed, quoted, read_list, runs
from rules.rows import Active, Combatant, Position, Presence
from rules.shot import BUTT

BUTTS = Names([(STRAW_BUTT.name, STRAW_BUTT)])
_TAGGED = re.compile(r"(.*)\((npc|character)\)\s*(?:·.*)?", re.IGNORECASE)


def _everyone(rows: Collection[Combatant]) -> Names[Combatant]:
    return Names((each.name, each) for each in rows if not each.retired)


def _in_sight(rows: Collection[Combatant]) -> Names[Combatant]:
    return Names((each.name, each) for each in rows if not each.hidden)


def _groups(rows: Collection[Combatant]) -> Names[list[Combatant]]:
    groups: dict[str, list[Combatant]] = {}
    for each in sorted(rows, key=lambda each: each.id):
        if each.group:
            groups.setdefault(each.group, []).append(each)
    return Names(groups.items())


def _groups_in_sight(rows: Collection[Combatant]) -> Names[list[Combatant]]:
    return _groups([each for each in rows if not each.hidden])


def _by_player(rows: Collection[Combatant]) -> dict[int, list[Combatant]]:
    owned: dict[int, list[Combatant]] = {}
    for each in sorted(rows, key=lambda each: each.id):
        if not each.retired:
            owned.setdefault(each.player, []).append(each)
    return owned


def characters(game: Game) -> Names[Combatant]:
    return game.derive(Combatant, 0, _everyone)


def npcs(game: Game) -> Names[Combatant]:
    """The NPCs here that this user may know of."""
    return game.derive(Combatant, game.scene, _everyone if game.gm else _in_sight)


def groups(game: Game) -> Names[list[Combatant]]:
    return game.derive(Combatant, game.scene, _groups if game.gm else _groups_in_sight)


def owned(game: Game) -> list[Combatant]:
    return game.derive(Combatant, 0, _by_player).get(game.person, [])


def by_id(game: Game, who: int) -> Fighter | None:
    found = STRAW_BUTT if who == BUTT else game.get(Combatant, 0, who) or game.get(Combatant, game.scene, who)
    return Fighter(game, found) if found else None


def known(game: Game, who: int) -> Fighter:
    fighter = by_id(game, who)
    if fighter is None:
        raise Refusal("Someone in that has left the encounter. /undo can bring them back.")
    return fighter


def present(game: Game) -> list[Fighter]:
    """Everyone in the encounter, the hidden too: characters first."""
    placed = {each.who for each in game.rows(Position, game.scene)}
    found = (by_id(game, who) for who in placed | {each.who for each in game.rows(Presence, game.scene)})
    here = (fighter for fighter in found if fighter and not fighter.combatant.retired)
    return sorted(here, key=lambda fighter: (fighter.who.npc, fighter.id))


def is_name(game: Game, text: str) -> bool:
    """Whether the text is someone's whole name, and so is not to be read as a list or a position."""
    return bool(characters(game).get(text) or npcs(game).get(text))


def label(game: Game, combatant: Combatant) -> str:
    """A name that `named` takes for this combatant, even if a character and an NPC share it."""
    twin = (characters(game) if combatant.scene else npcs(game)).get(combatant.name)
    return f"{combatant.name} ({'NPC' if combatant.scene else 'character'})" if twin else combatant.name


def named(game: Game, text: str, what: str = "combatant") -> Fighter:
    """Anyone whom this user can see. Buttons name them by id, as #id."""
    players, others = characters(game), npcs(game)
    character, npc = players.get(text), others.get(text)
    if character and npc:
        raise Refusal(f"Two are called {quoted(text)}. Add (NPC) or (character) after the name.")
    if exact := character or npc:
        fighter: Fighter | None = Fighter(game, exact)
    elif re.fullmatch(r"#[0-9]{1,18}", text):
        fighter = by_id(game, int(text[1:]))
        if fighter is None or fighter.combatant.retired or (fighter.who.hidden and not game.gm):
            raise Refusal("They are no longer in this encounter. /status shows who is.")
    else:
        pools = [others, players, BUTTS]
        if tagged := _TAGGED.fullmatch(text):
            text, pools = tagged[1], [others if fold(tagged[2]) == "npc" else players]
        fighter = Fighter(game, find(text, what, *pools, advice="/status shows who is here."))
    assert fighter is not None
    game.discreet |= fighter.who.hidden
    return fighter


def named_or_group(game: Game, text: str, what: str = "combatant") -> list[Fighter]:
    members = None if characters(game).get(text) else groups(game).get(text)
    if members is None:
        try:
            return [named(game, text, what)]
        except Unknown:
            raise
        except Refusal as doubt:
            try:
                members = find(text, "group", groups(game))
            except Refusal:
                raise doubt from None
            # "Bandits" means the group, unless it might mean somebody outside it as well.
            others = [*characters(game).near(text), *npcs(game).near(text)]
            if any(each.value not in members for each in others):
                raise
    game.discreet |= any(each.hidden for each in members)
    return [Fighter(game, each) for each in members]


def several(game: Game, text: str) -> list[Fighter]:
    """A comma list of names and groups, each once."""
    parts = [text] if is_name(game, text) else read_list(text)
    if not parts:
        raise Refusal(f"{quoted(text)} names nobody. Give names with commas between.")
    return list({each.id: each for part in parts for each in named_or_group(game, part)}.values())


def active(game: Game) -> Fighter:
    mine = owned(game)
    if not mine:
        raise NoCharacter
    choice = game.get(Active, 0, game.person)
    return Fighter(game, next((each for each in mine if choice and each.id == choice.who), mine[0]))


def actors(game: Game, text: str | None) -> list[Fighter]:
    """Whom a command acts for: the active character, or whoever a GM names."""
    if not text:
        found = [active(game)]
    elif (
        not game.gm
        and (own := Names((each.name, each) for each in owned(game))).near(text)
        and not is_name(game, text)
    ):
        found = [Fighter(game, find(text, "character", own))]
    else:
        found = named_or_group(game, text, "character")
    first = found[0]
    if first.id == BUTT:
        raise Refusal("The Straw Butt only stands there. Name a character or an NPC.")
    if not (game.gm or first.mine):
        raise Refusal(f"{first.name} is not your character. Only their player or a GM can act for them.")
    shown = next((each for each in found if not each.who.hidden), first)
    game.subject = shown.who if len(found) == 1 else shown.who._replace(name=shown.combatant.group)
    return found


def actor(game: Game, text: str | None) -> Fighter:
    found = actors(game, text)
    if len(found) > 1:
        raise Refusal(
            f"{found[0].combatant.group} is a group, and this is for one at a time, such as {found[0].name}."
        )
    return found[0]


def _called(fighters: list[Fighter]) -> str:
    group = fighters[0].combatant.group
    if len(fighters) == 1:
        return fighters[0].name
    if group and all(each.name.startswith(f"{group} ") for each in fighters):
        return f"Each of {group} {runs(each.name.removeprefix(f'{group} ') for each in fighters)}"
    return f"Each of {listed((each.name for each in fighters), most=8)}"


def each_of(game: Game, fighters: list[Fighter], deed: Callable[[Fighter], str]) -> None:
    """Have each do a deed, and say what came of it. A deed refuses before it changes anything.

    In a group, whoever cannot is passed over; if nobody can, the refusal is that of the first
    who is still standing.
    """
    said: dict[tuple[str, bool], list[Fighter]] = {}
    refused: dict[Fighter, Refusal] = {}
    for fighter in fighters:
        try:
            said.setdefault((deed(fighter), fighter.who.hidden), []).append(fighter)
        except Refusal as refusal:
            refused[fighter] = refusal
    if not said:
        raise refused[min(fighters, key=lambda each: bool(each.down))]
    for (text, _), who in said.items():
        if text:
            game.say(f"{_called(who)} {text}", *(each.who for each in who))
    for fighter, why in refused.items():
        game.say(f"Passed over: {why}", fighter.who, numbers=True)
