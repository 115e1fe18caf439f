"""Who is here, who a typed name means, and whom a user may act for."""

import re
from collections.abc import Callable, Sequence

from rules.combat import indexes
from rules.combat.events import PassedOver
from rules.engine.errors import Ambiguous, Gone, NoCharacter, NotAllowed, OverLimit, Refusal
from rules.model.combatant import BUTT, PARTY, Active, Combatant, Ref
from rules.model.encounter import Presence
from rules.model.fighter import STRAW_BUTT, Fighter
from rules.model.game import Game
from rules.model.ruleset import ruleset_of
from rules.parsing.names import Names, find, fold, without_hint
from rules.parsing.text import quoted, read_list

BUTTS = Names([(STRAW_BUTT.name, STRAW_BUTT)])

_TAGGED = re.compile(r"(.*)\((npc|character)\)\s*", re.IGNORECASE)


def characters(game: Game) -> Names[Combatant]:
    return game.derive(Combatant, 0, indexes.everyone)


def npcs(game: Game) -> Names[Combatant]:
    """The NPCs here that this user may know of."""
    return game.derive(Combatant, game.scene, indexes.everyone if game.gm else indexes.in_sight)


def groups(game: Game) -> Names[list[Combatant]]:
    return game.derive(Combatant, game.scene, indexes.groups if game.gm else indexes.groups_in_sight)


def owned(game: Game) -> list[Combatant]:
    return game.derive(Combatant, 0, indexes.by_player).get(game.person, [])


def npcs_run(game: Game) -> list[Combatant]:
    """The NPCs here that a GM has let this user run."""
    return game.derive(Combatant, game.scene, indexes.by_player).get(game.person, [])


def fighter_of(game: Game, combatant: Combatant) -> Fighter:
    return ruleset_of(game).fighter(game, combatant)


def fighters_of(game: Game, combatants: list[Combatant]) -> list[Fighter]:
    fighter = ruleset_of(game).fighter
    return [fighter(game, each) for each in combatants]


def by_id(game: Game, who: int) -> Fighter | None:
    return ruleset_of(game).fighter.find(game, who)


def known(game: Game, who: int) -> Fighter:
    fighter = by_id(game, who)
    if fighter is None:
        raise Gone("Someone in that has left the encounter. /undo can bring them back.")
    return fighter


def present(game: Game) -> list[Fighter]:
    """Everyone in the encounter, the hidden too: characters first."""
    return fighters_of(game, game.line_up(_members))


def _members(game: Game) -> list[Combatant]:
    return [known(game, who.id).combatant for who in game.battlefield.members]


def _playing(game: Game, person: int, own: list[Combatant]) -> Combatant:
    choice = game.get(Active, 0, person)
    return next((each for each in own if choice and each.id == choice.who), own[0])


def active_characters(game: Game) -> list[Fighter]:
    """One for each player, wherever they are."""
    players = game.derive(Combatant, 0, indexes.by_player)
    return [fighter_of(game, _playing(game, person, own)) for person, own in players.items()]


def _in_play(game: Game) -> set[int]:
    """The ids of those in any encounter, ignoring channels that only GMs use."""
    preparing = game.gms_only_scenes
    return {each.who for each in game.every(Presence) if each.scene not in preparing}


def away(game: Game) -> set[int]:
    """Those who are in another channel's encounter, and take no part in this one."""
    busy = _in_play(game)
    if game.scene in game.gms_only_scenes:
        return busy
    return busy - {each.who for each in game.rows(Presence, game.scene)}


def is_busy(fighter: Fighter) -> bool:
    """Whether they are in an encounter, other than one that a GM is preparing."""
    game = fighter.game
    scenes = game.tables.get(Presence, {})
    return any(fighter.id in here for scene, here in scenes.items() if scene not in game.gms_only_scenes)


def only_marks_a_place(fighter: Fighter) -> bool:
    """A character who is placed where a GM prepares, and is in the middle of a fight at the table."""
    game = fighter.game
    return game.scene in game.gms_only_scenes and is_busy(fighter)


def party(game: Game) -> list[Fighter]:
    """The characters here. Until a fight begins, also each other player's active one who is not busy."""
    here = [each for each in present(game) if not each.who.npc]
    if game.turn.round:
        return here
    busy = _in_play(game)
    seated = {each.combatant.player for each in here}
    for person, own in game.derive(Combatant, 0, indexes.by_player).items():
        if person not in seated and (active := _playing(game, person, own)).id not in busy:
            here.append(fighter_of(game, active))
    return sorted(here, key=lambda fighter: fighter.id)


def is_name(game: Game, text: str) -> bool:
    """Whether the text is someone's whole name, and so is not to be read as a list or a position."""
    return bool(characters(game).get(text) or npcs(game).get(text))


def is_party(game: Game, ref: Ref) -> bool:
    if not isinstance(ref, str) or is_name(game, ref):
        return False
    return fold(without_hint(ref)) in (PARTY, f"the{PARTY}")


def label(game: Game, combatant: Combatant) -> str:
    """A name that `named` takes for this combatant, even if a character and an NPC share it."""
    twin = (characters(game) if combatant.scene else npcs(game)).get(combatant.name)
    return f"{combatant.name} ({'NPC' if combatant.scene else 'character'})" if twin else combatant.name


def named(game: Game, ref: Ref, what: str = "combatant") -> Fighter:
    """Anyone whom this user can see."""
    if isinstance(ref, tuple):
        raise Ambiguous("That is several, and this is for one at a time.")
    if isinstance(ref, int):
        fighter = by_id(game, ref)
        if fighter is None or fighter.combatant.retired or (fighter.who.hidden and not game.gm):
            raise Gone("They are no longer in this encounter. /status shows who is.")
    else:
        fighter = fighter_of(game, _called(game, ref, what))
    game.draft.named.add(fighter.who)
    return fighter


def _called(game: Game, text: str, what: str) -> Combatant:
    players, others = characters(game), npcs(game)
    character, npc = players.get(text), others.get(text)
    if character and npc:
        raise Ambiguous(f"Two are called {quoted(text)}. Add (NPC) or (character) after the name.")
    if exact := character or npc:
        return exact
    pools = [others, players, BUTTS]
    if tagged := _TAGGED.fullmatch(without_hint(text)):
        text, pools = tagged[1], [others if fold(tagged[2]) == "npc" else players]
    return find(text, what, *pools, advice="/status shows who is here.")


def named_or_group(game: Game, ref: Ref, what: str = "combatant") -> list[Fighter]:
    if isinstance(ref, tuple):
        return [named(game, each, what) for each in ref]
    if isinstance(ref, int) or is_name(game, ref):
        return [named(game, ref, what)]
    members = groups(game).get(without_hint(ref))
    if members is None and is_party(game, ref):
        if found := party(game) or active_characters(game):
            return found
        raise Refusal("There are no characters here yet. Players make theirs with /character create.")
    if members is None:
        try:
            return [named(game, ref, what)]
        except Ambiguous:
            members = _only_group_meant(game, ref)
            if members is None:
                raise
    game.draft.named.update(each.seen_as() for each in members)
    return [fighter_of(game, each) for each in members]


def _only_group_meant(game: Game, text: str) -> list[Combatant] | None:
    """Bandits means the group, unless it might mean somebody outside it as well."""
    try:
        members = find(text, "group", groups(game))
    except Refusal:
        return None
    alike = [*characters(game).near(text), *npcs(game).near(text)]
    return members if all(each.value in members for each in alike) else None


def list_parts(game: Game, ref: Ref) -> Sequence[Ref]:
    if isinstance(ref, tuple):
        return ref
    if isinstance(ref, int) or is_name(game, ref) or groups(game).get(ref):
        return [ref]
    parts = read_list(ref)
    if not parts:
        raise Refusal(f"{quoted(ref)} names nobody. Give names with commas between.")
    return parts


def several(game: Game, ref: Ref, what: str = "combatant") -> list[Fighter]:
    """A comma list of names, groups and `party`, each combatant once."""
    if isinstance(ref, int):
        return [named(game, ref, what)]
    found = (each for part in list_parts(game, ref) for each in named_or_group(game, part, what))
    return list({each.id: each for each in found}.values())


def active(game: Game) -> Fighter:
    own = owned(game)
    if not own:
        raise NoCharacter
    return fighter_of(game, _playing(game, game.person, own))


def actors(game: Game, ref: Ref | None, *, whole_party: bool = False) -> list[Fighter]:
    """Whom a command acts for: the active character, or whoever is named. Those in sight come first.

    With `whole_party`, the party is every player's active character, in this fight or not.
    """
    if not ref:
        found = [active(game)]
    elif whole_party and is_party(game, ref) and (everyone := active_characters(game)):
        found = everyone
    elif own := _own_character(game, ref):
        found = [fighter_of(game, own)]
    else:
        found = sorted(several(game, ref, "character"), key=lambda each: each.who.hidden)
    for each in found:
        if each.id == BUTT:
            raise Refusal("The Straw Butt only stands there. Name a character or an NPC.")
        if not (game.gm or each.mine):
            raise NotAllowed(
                f"{each.name} is not your character. Only their player or a GM can act for them."
            )
        game.draft.actors.add(each.who)
    first = found[0].who
    is_group = len(found) > 1 and first.group and all(each.who.group == first.group for each in found)
    game.draft.subject = first.but(name=first.group) if is_group else first
    return found


def _own_character(game: Game, ref: Ref) -> Combatant | None:
    """A player's part of a name means their own character before anyone else."""
    if game.gm or not isinstance(ref, str) or is_name(game, ref):
        return None
    own = Names((each.name, each) for each in (*owned(game), *npcs_run(game)))
    return find(ref, "character", own) if own.near(ref) else None


def actor(game: Game, ref: Ref | None) -> Fighter:
    found = actors(game, ref)
    if len(found) > 1:
        raise Ambiguous(f"That is a group, and this is for one at a time, such as {found[0].name}.")
    return found[0]


def each_of(fighters: Sequence[Fighter], deed: Callable[[Fighter], object]) -> list[Fighter]:
    """Have each do a deed, which must refuse before it changes anything. Returns those who did.

    Whoever cannot is passed over. If nobody can, the refusal is that of the first who is still standing.
    """
    refused: dict[Fighter, Refusal] = {}
    for fighter in fighters:
        try:
            deed(fighter)
        except OverLimit:
            raise
        except Refusal as refusal:
            refused[fighter] = refusal.without_traceback()
    if len(refused) == len(fighters):
        raise refused.pop(min(fighters, key=lambda each: bool(each.down)))
    for fighter, why in refused.items():
        fighter.tell(PassedOver(fighter.who, why.reason, why.cause), numbers=True)
    return [each for each in fighters if each not in refused]


def any_of(fighters: Sequence[Fighter], check: Callable[[Fighter], object]) -> None:
    """Refuse as `each_of` would, if none of them passes the check."""
    refusals = []
    for fighter in sorted(fighters, key=lambda each: bool(each.down)):
        try:
            check(fighter)
        except Refusal as refusal:
            refusals.append(refusal.without_traceback())
        else:
            return
    raise refusals.pop(0)


def able(fighters: Sequence[Fighter]) -> list[Fighter]:
    """Those who can act. The rest are passed over."""
    return each_of(fighters, lambda each: each.need_able())
