"""Suggestions as people type. No check runs for these, so each goes through the same filters as a command."""

from collections.abc import Callable, Coroutine, Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

import discord
from discord.app_commands import Choice

from cogs.cards.guide import topics
from cogs.cards.text import clip, size
from cogs.core.context import actor_of, home_of
from cogs.core.dispatch import dispatcher_of
from data.campaigns import NoCampaign
from rules.actions.undo import FINAL
from rules.combat import field, roster, weapons
from rules.combat.visibility import Viewer
from rules.combat.wording import headline
from rules.engine.errors import Refusal
from rules.model.attack import AttackKind
from rules.model.campaign import Homebrew
from rules.model.catalogue import MISSILES, Kind
from rules.model.combatant import BUTT, DAMAGED, Combatant
from rules.model.encounter import Modifier
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.ruleset import ruleset_of
from rules.model.settings import shown
from rules.parsing.distance import number
from rules.parsing.names import HINT, Names, without_hint

MOST, _LONGEST = 25, 100
"""Discord's limits on how many choices there are, and on the length of each."""


class Typed(NamedTuple):
    """The command's other options, as far as suggestions depend on them."""

    character: str | None
    weapon: str | None
    target: str | None
    name: str | None


Suggestions = Iterable[tuple[str, str]]
"""Names, each with a hint."""
Source = Callable[[Game, Typed, str], Suggestions]


class Completer(NamedTuple):
    suggest: Callable[[discord.Interaction, Any], Coroutine[Any, Any, list[Choice[Any]]]]
    several: bool = False
    """Whether the option is a list, with commas between."""

    def value_of(self, typed: str) -> str:
        return _without_hints(typed, several=self.several)


def _without_hints(typed: str, *, several: bool = False) -> str:
    """After an edit, a paste or a change of channel, Discord's apps send a choice's label as its value."""
    parts = typed.split(",") if several else [typed]
    return ",".join(map(without_hint, parts))


def _choice(name: str, hint: str) -> Choice[str]:
    """`_without_hints` must get the value back from the label, so a hint has no comma."""
    # Names are matched without their spacing, so this one still finds its owner.
    value = name.replace(HINT, HINT.strip())
    if not hint or size(value + HINT) >= _LONGEST - 1:
        return Choice(name=value, value=value)
    return Choice(name=clip(value + HINT + hint.replace(", ", HINT).replace(",", ""), _LONGEST), value=value)


async def _peek(interaction: discord.Interaction) -> tuple[int, Game] | None:
    campaigns = dispatcher_of(interaction).campaigns
    try:
        campaign = await campaigns.find(home_of(interaction))
    except NoCampaign:
        return None
    return campaign, await campaigns.view_in(campaign, actor_of(interaction))


def completer(source: Source, *, several: bool = False, unset: Iterable[str] = ()) -> Completer:
    """With `several`, the last of a comma list is completed. `unset` serves a channel with no campaign."""

    async def suggest(interaction: discord.Interaction, current: str) -> list[Choice[str]]:
        current = _without_hints(current, several=several)
        done, _, text = current.rpartition(",") if several else ("", "", current)
        done = f"{done}, " if done else ""
        others = (getattr(interaction.namespace, option) for option in Typed._fields)
        typed = Typed(*(each and _without_hints(each) for each in others))
        found = await _peek(interaction)
        choices: dict[str, str] = {}
        try:
            for name, hint in source(found[1], typed, text.strip()) if found else _among(unset, text):
                if size(done + name) <= _LONGEST:
                    choices.setdefault(done + name, hint)
                if len(choices) == MOST:
                    break
        except Refusal:
            return []
        return [_choice(name, hint) for name, hint in choices.items()]

    return Completer(suggest, several)


def _among(names: Iterable[str], text: str) -> Suggestions:
    return Names((name, "") for name in names).containing(text)


def _hinted(pairs: Iterable[tuple[str, str]], text: str) -> Suggestions:
    return Names(pairs).containing(text)


def _acting(game: Game, typed: Typed) -> Fighter | None:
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
    return _described(
        game, chain.from_iterable(pool.containing(text) for pool in pools), _acting(game, typed)
    )


def targets_and_groups(game: Game, typed: Typed, text: str) -> Suggestions:
    return chain(_groups(game, text), _among([roster.PARTY], text), targets(game, typed, text))


def attack_targets(game: Game, typed: Typed, text: str) -> Suggestions:
    """Only a group can share out a group."""
    is_group = game.gm and typed.character and not roster.is_name(game, typed.character)
    return (targets_and_groups if is_group else targets)(game, typed, text)


def npcs(game: Game, typed: Typed, text: str) -> Suggestions:
    return chain(_groups(game, text), _described(game, roster.npcs(game).containing(text))) if game.gm else ()


def own_characters(game: Game, typed: Typed, text: str) -> Suggestions:
    own = (each for each in game.rows(Combatant) if each.player == game.person)
    return _hinted(((each.name, "retired" if each.retired else "") for each in own), text)


def characters(game: Game, typed: Typed, text: str) -> Suggestions:
    """Anyone whose sheet can be read."""
    return chain(npcs(game, typed, text), _described(game, roster.characters(game).containing(text)))


def actors(game: Game, typed: Typed, text: str) -> Suggestions:
    if game.gm:
        return chain(characters(game, typed, text), _among([roster.PARTY], text))
    return _among((each.name for each in roster.owned(game)), text)


def missile_weapons(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter = _acting(game, typed)
    return _among(weapons.missile_weapons(fighter), text) if fighter else ()


def gear_to_ready(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter = _acting(game, typed)
    return (
        chain(
            missile_weapons(game, typed, text),
            _among((each.name for each in fighter.gear(Kind.SHIELD, Kind.MELEE)), text),
        )
        if fighter
        else ()
    )


def ammunition(game: Game, typed: Typed, text: str) -> Suggestions:
    if not (fighter := _acting(game, typed)):
        return ()
    names = (item.name for item in weapons.on_hand(fighter, weapons.choose_weapon(fighter, typed.weapon)))
    return _hinted(
        (
            (name, f"{game.count(fighter.pile(name)):,} left" if fighter.counts(name) else "")
            for name in names
        ),
        text,
    )


def held_items(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter = _acting(game, typed)
    return (
        _hinted(((item, str(tally)) for item, tally in game.quiver(fighter.id).items()), text)
        if fighter
        else ()
    )


def quiver_items(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter = _acting(game, typed)
    stocked = (
        name
        for name, item in game.known_items.containing(text)
        if item.kind in MISSILES and (item.counted or (fighter and fighter.is_scarce(item)))
    )
    return chain(held_items(game, typed, text), ((name, "") for name in stocked))


def fletched_items(game: Game, typed: Typed, text: str) -> Suggestions:
    return (
        (name, "")
        for name, item in game.known_items.containing(text)
        if item.kind is Kind.AMMUNITION and item.type in game.book.fletched
    )


def damaged_items(game: Game, typed: Typed, text: str) -> Suggestions:
    if not (fighter := _acting(game, typed)):
        return ()
    shafts = (item for item, tally in game.quiver(fighter.id).items() if tally.damaged)
    return _among((*(each.item for each in fighter.conditions if each.name == DAMAGED), *shafts), text)


def items(game: Game, typed: Typed, text: str) -> Suggestions:
    return ((name, item.kind.value) for name, item in game.known_items.containing(text))


def gear(game: Game, typed: Typed, text: str) -> Suggestions:
    return (each for each in items(game, typed, text) if each[1] != Kind.AMMUNITION)


def worn(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter = _acting(game, typed)
    return _among(fighter.sheet.gear, text) if fighter else ()


def homebrew(game: Game, typed: Typed, text: str) -> Suggestions:
    return (
        (name, "") for name, _ in game.known_items.containing(text) if game.gm and game.get(Homebrew, 0, name)
    )


def _subject(game: Game, name: str | None) -> Fighter:
    try:
        return roster.several(game, name or BUTT)[0]
    except Refusal:
        return roster.known(game, BUTT)


def parts(game: Game, typed: Typed, text: str) -> Suggestions:
    return _among(_subject(game, typed.target).aim_names(), text)


def locations(game: Game, typed: Typed, text: str) -> Suggestions:
    return _among(_subject(game, typed.target or typed.character).location_names(), text)


def melee_weapons(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter = _acting(game, typed)
    return _among((each.weapon or each.mode for each in fighter.melee_options()), text) if fighter else ()


def any_weapons(game: Game, typed: Typed, text: str) -> Suggestions:
    return chain(missile_weapons(game, typed, text), melee_weapons(game, typed, text))


def modes(game: Game, typed: Typed, text: str) -> Suggestions:
    if not (fighter := _acting(game, typed)):
        return ()
    weapon = weapons.choose_melee(fighter, typed.weapon, None).weapon
    return _among(
        (each.mode for each in fighter.melee_options() if each.weapon == weapon and each.mode), text
    )


def loot(game: Game, typed: Typed, text: str) -> Suggestions:
    spoils = field.spoils(game).items()
    return _hinted(((item, str(tally)) for item, tally in spoils if game.known_items.get(item)), text)


def bleeders(game: Game, typed: Typed, text: str) -> Suggestions:
    everyone = (*roster.party(game), *roster.present(game))
    return _among(
        (each.name for each in everyone if each.bleeding and (game.gm or not each.who.hidden)), text
    )


def aspects(game: Game, typed: Typed, text: str) -> Suggestions:
    return _among(game.book.aspects, text)


def levels(game: Game, typed: Typed, text: str) -> Suggestions:
    return _among(game.book.levels, text)


def grounds(game: Game, typed: Typed, text: str) -> Suggestions:
    return _among(game.book.grounds, text)


def defences(game: Game, typed: Typed, text: str) -> Suggestions:
    return _among(game.book.defences.values(), text)


def npcs_to_keep(game: Game, typed: Typed, text: str) -> Suggestions:
    return chain(_among(["all"], text), npcs(game, typed, text))


def templates(game: Game, typed: Typed, text: str) -> Suggestions:
    """By name, and then by what they are, such as a cat."""
    every, wanted = game.book.templates, text.casefold()
    described = ((name, each) for name, each in every.containing("") if wanted in each.about.casefold())
    return ((name, each.about) for name, each in chain(every.containing(text), described))


def conditions(game: Game, typed: Typed, text: str) -> Suggestions:
    return _among(ruleset_of(game).conditions(game), text)


def hazards(game: Game, typed: Typed, text: str) -> Suggestions:
    return _among(game.book.hazards, text)


def skills(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter, book = _acting(game, typed), game.book
    on_the_sheet = (
        [name for name in fighter.sheet.stats if name in book.tested or name not in book.stats]
        if fighter
        else []
    )
    return _among((*on_the_sheet, *book.tested), text)


def settings(game: Game, typed: Typed, text: str) -> Suggestions:
    return _hinted(
        ((name, f"{shown(game.setting(name))}: {each.about}") for name, each in game.book.settings.items()),
        text,
    )


def setting_values(game: Game, typed: Typed, text: str) -> Suggestions:
    setting = game.book.settings.get(typed.name or "")
    if setting is None:
        return ()
    return _among(
        ("on", "off") if isinstance(setting.default, bool) else setting.choices or (shown(setting.default),),
        text,
    )


def modifiers(game: Game, typed: Typed, text: str) -> Suggestions:
    return _among((each.name for each in game.rows(Modifier, game.scene)), text) if game.gm else ()


def help_topics(game: Game, typed: Typed, text: str) -> Suggestions:
    return _among(topics(game), text)


def entries(*, shots: bool) -> Completer:
    async def suggest(interaction: discord.Interaction, current: str) -> list[Choice[int]]:
        found = await _peek(interaction)
        if found is None or (shots and not found[1].gm):
            return []
        campaign, game = found
        latest = await dispatcher_of(interaction).campaigns.log.latest(
            campaign,
            game.last_entry,
            game.scene,
            kinds=tuple(AttackKind) if shots else (),
            never=FINAL,
            by=0 if game.gm else game.person,
            count=8,
        )
        seen = (
            each
            for each in map(Viewer.private(game).entry, latest)
            if each and str(each.id).startswith(str(current))
        )
        return [Choice(name=clip(f"#{each.id} {headline(game, each)}", 100), value=each.id) for each in seen]

    return Completer(suggest)


async def _suggest_campaigns(interaction: discord.Interaction, current: str) -> list[Choice[str]]:
    campaigns, names = dispatcher_of(interaction).campaigns, list[str]()
    for campaign in await campaigns.store.with_user(interaction.user.id, interaction.guild_id or 0):
        game = await campaigns.view_in(campaign, actor_of(interaction))
        if game.gm and size(game.charter.name) <= _LONGEST:
            names.append(game.charter.name)
    return [_choice(name, hint) for name, hint in islice(_among(names, current), MOST)]


CAMPAIGNS = Completer(_suggest_campaigns)
"""This server's campaigns that the user runs."""
