"""Suggestions as people type. No check runs for these, so each goes through the same filters as a command."""

from collections.abc import Callable, Coroutine, Iterable, Iterator
from itertools import chain
from typing import Any

import discord
from discord.app_commands import Choice

from cogs.cards.guide import topics
from cogs.road import road_of
from cogs.text import clip, size
from cogs.visit import actor_of, home_of
from rules import arms, roster
from rules.actions.undo import FINAL
from rules.book import MISSILES, Kind
from rules.draft import Draft
from rules.fighter import Fighter
from rules.reading.distance import between, number
from rules.reading.names import HINT, Names
from rules.refusal import Refusal
from rules.rows import Combatant, Homebrew, Modifier
from rules.secrets import Viewer, headline
from rules.settings import shown

MOST = 25
Typed = discord.app_commands.Namespace
Suggestions = Iterable[tuple[str, str]]
"""Names, each with a hint."""
Source = Callable[[Draft, Typed, str], Suggestions]
Completer = Callable[[discord.Interaction, Any], Coroutine[Any, Any, list[Choice[Any]]]]


async def _peek(interaction: discord.Interaction) -> tuple[int, Draft] | None:
    road = road_of(interaction)
    live = await road.store.in_channel(home_of(interaction))
    return (live.id, Draft(await road.store.state(live), actor_of(interaction), road.rng)) if live else None


def completer(source: Source, *, several: bool = False, unset: Iterable[str] = ()) -> Completer:
    """With `several`, the last of a comma list is completed. `unset` serves a channel with no campaign."""

    async def complete(interaction: discord.Interaction, current: str) -> list[Choice[str]]:
        done, _, text = current.rpartition(",") if several else ("", "", current)
        done = f"{done}, " if done else ""
        found = await _peek(interaction)
        choices: dict[str, str] = {}
        try:
            for name, hint in (
                source(found[1], interaction.namespace, text.strip()) if found else _among(unset, text)
            ):
                if size(done + name) <= 100:
                    choices.setdefault(done + name, hint)
                if len(choices) == MOST:
                    break
        except Refusal:
            return []
        return [
            Choice(name=clip(value + (HINT + hint if hint else ""), 100), value=value)
            for value, hint in choices.items()
        ]

    return complete


def _among(names: Iterable[str], text: str) -> Suggestions:
    return Names((name, "") for name in names).containing(text)


def _hinted(pairs: Iterable[tuple[str, str]], text: str) -> Suggestions:
    return Names(pairs).containing(text)


def _acting(draft: Draft, typed: Typed) -> Fighter | None:
    try:
        return roster.actors(draft, typed.character)[0]
    except Refusal:
        return None


def _described(
    draft: Draft, found: Iterable[tuple[str, Combatant]], viewpoint: Fighter | None = None
) -> Iterator[tuple[str, str]]:
    here = viewpoint.position if viewpoint else None
    for _, combatant in found:
        if not viewpoint or combatant.id != viewpoint.id:
            fighter = Fighter(draft, combatant)
            gap = (
                f"{number(between(here, there))} {draft.ruleset.unit}"
                if here and (there := fighter.position)
                else ""
            )
            yield (
                roster.label(draft, combatant),
                ", ".join(filter(None, (gap, fighter.down, "hidden" * combatant.hidden))),
            )


def _groups(draft: Draft, text: str) -> Suggestions:
    return ((name, f"all {len(members)}") for name, members in roster.groups(draft).containing(text))


def targets(draft: Draft, typed: Typed, text: str) -> Suggestions:
    pools = (roster.npcs(draft), roster.BUTTS, roster.characters(draft))
    return _described(
        draft, chain.from_iterable(pool.containing(text) for pool in pools), _acting(draft, typed)
    )


def targets_and_groups(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return chain(_groups(draft, text), targets(draft, typed, text))


def npcs(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return (
        chain(_groups(draft, text), _described(draft, roster.npcs(draft).containing(text)))
        if draft.gm
        else ()
    )


def own_characters(draft: Draft, typed: Typed, text: str) -> Suggestions:
    own = (each for each in draft.rows(Combatant) if each.player == draft.person)
    return _hinted(((each.name, "retired" * each.retired) for each in own), text)


def characters(draft: Draft, typed: Typed, text: str) -> Suggestions:
    """Anyone whose sheet can be read."""
    return chain(npcs(draft, typed, text), _described(draft, roster.characters(draft).containing(text)))


def actors(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return (
        characters(draft, typed, text)
        if draft.gm
        else _among((each.name for each in roster.owned(draft)), text)
    )


def weapons(draft: Draft, typed: Typed, text: str) -> Suggestions:
    fighter = _acting(draft, typed)
    return _among(arms.weapons(fighter), text) if fighter else ()


def weapons_and_shields(draft: Draft, typed: Typed, text: str) -> Suggestions:
    fighter = _acting(draft, typed)
    return (
        chain(weapons(draft, typed, text), _among((each.name for each in fighter.gear(Kind.SHIELD)), text))
        if fighter
        else ()
    )


def ammunition(draft: Draft, typed: Typed, text: str) -> Suggestions:
    if not (fighter := _acting(draft, typed)):
        return ()
    names = (item.name for item in arms.on_hand(fighter, arms.choose_weapon(fighter, typed.weapon)))
    return _hinted(
        ((name, f"{draft.count(fighter.pile(name)):,} left" * fighter.counts(name)) for name in names), text
    )


def held_items(draft: Draft, typed: Typed, text: str) -> Suggestions:
    fighter = _acting(draft, typed)
    return (
        _hinted(((item, str(tally)) for item, tally in draft.quiver(fighter.id).items()), text)
        if fighter
        else ()
    )


def quiver_items(draft: Draft, typed: Typed, text: str) -> Suggestions:
    stocked = (
        name
        for name, item in draft.catalogue.names.containing(text)
        if item.kind in MISSILES and draft.ruleset.counts(draft, item)
    )
    return chain(held_items(draft, typed, text), ((name, "") for name in stocked))


def damaged_items(draft: Draft, typed: Typed, text: str) -> Suggestions:
    if not (fighter := _acting(draft, typed)):
        return ()
    shafts = (item for item, tally in draft.quiver(fighter.id).items() if tally.damaged)
    return _among((*(each.item for each in fighter.conditions if each.name == "damaged"), *shafts), text)


def items(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return ((name, item.kind.value) for name, item in draft.catalogue.names.containing(text))


def gear(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return (each for each in items(draft, typed, text) if each[1] != Kind.AMMUNITION)


def worn(draft: Draft, typed: Typed, text: str) -> Suggestions:
    fighter = _acting(draft, typed)
    return _among(fighter.sheet.gear, text) if fighter else ()


def homebrew(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return (
        (name, "")
        for name, _ in draft.catalogue.names.containing(text)
        if draft.gm and draft.get(Homebrew, 0, name)
    )


def _subject(draft: Draft, name: str | None) -> Fighter:
    try:
        return roster.named(draft, name or "#1")
    except Refusal:
        return roster.known(draft, 1)


def parts(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return (
        ((name, "") for name, _ in _subject(draft, typed.target).body.aim_names.containing(text))
        if draft.book.bodies
        else ()
    )


def locations(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return (
        _among(_subject(draft, typed.target or typed.character).body.locations, text)
        if draft.book.bodies
        else ()
    )


def templates(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return ((name, each.about) for name, each in draft.book.templates.containing(text))


def conditions(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return _among(draft.ruleset.conditions, text)


def hazards(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return _among(draft.ruleset.hazards, text)


def skills(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return _among(draft.ruleset.tested, text)


def settings(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return _hinted(
        ((name, f"{shown(draft.setting(name))}: {each.about}") for name, each in draft.book.settings.items()),
        text,
    )


def setting_values(draft: Draft, typed: Typed, text: str) -> Suggestions:
    setting = draft.book.settings.get(typed.name or "")
    if setting is None:
        return ()
    return _among(
        ("on", "off") if isinstance(setting.default, bool) else setting.choices or (shown(setting.default),),
        text,
    )


def modifiers(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return _among((each.name for each in draft.rows(Modifier, draft.scene)), text) if draft.gm else ()


def help_topics(draft: Draft, typed: Typed, text: str) -> Suggestions:
    return _among(topics(draft), text)


def entries(*, shots: bool) -> Completer:
    async def complete(interaction: discord.Interaction, current: str) -> list[Choice[int]]:
        found = await _peek(interaction)
        if found is None or (shots and not found[1].gm):
            return []
        campaign, draft = found
        latest = await road_of(interaction).store.log.latest(
            campaign,
            draft.last_entry,
            draft.scene,
            kind="shot" * shots,
            never=(*FINAL, "answer"),
            by=0 if draft.gm else draft.person,
            count=8,
        )
        seen = (
            each
            for each in map(Viewer.private(draft).entry, latest)
            if each and str(each.id).startswith(str(current))
        )
        return [Choice(name=clip(f"#{each.id} {headline(each)}", 100), value=each.id) for each in seen]

    return complete


async def campaigns(interaction: discord.Interaction, current: str) -> list[Choice[str]]:
    """This server's campaigns that the user runs."""
    road, names = road_of(interaction), list[str]()
    for campaign in await road.store.with_user(interaction.user.id, interaction.guild_id or 0):
        draft = Draft(await road.store.state(road.store.live(campaign)), actor_of(interaction), road.rng)
        names += [draft.charter.name] * draft.gm
    return [Choice(name=name, value=name) for name, _ in _among(names, current) if size(name) <= 100]
