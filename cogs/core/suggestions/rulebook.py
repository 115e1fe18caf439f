"""Suggestions from the rules in force: their terms, templates, settings and help."""

from itertools import chain

from cogs.cards.guide import topics
from cogs.core.autocomplete import Suggestions, Typed, among, hinted
from cogs.core.suggestions.people import acting
from rules.actions.effects.conditions import labels_on
from rules.model.encounter import Modifier
from rules.model.game import Game
from rules.model.parts import Aspects, Tests, conditions_in
from rules.model.settings import shown


def aspects(game: Game, typed: Typed, text: str) -> Suggestions:
    part = game.part(Aspects)
    return among(part.names, text) if part else ()


def levels(game: Game, typed: Typed, text: str) -> Suggestions:
    return among(game.book.levels, text)


def grounds(game: Game, typed: Typed, text: str) -> Suggestions:
    return among(game.book.grounds, text)


def defences(game: Game, typed: Typed, text: str) -> Suggestions:
    return among(game.book.defences.values(), text)


def templates(game: Game, typed: Typed, text: str) -> Suggestions:
    """By name, and then by what they are, such as a cat."""
    every, wanted = game.book.templates, text.casefold()
    described = ((name, each) for name, each in every.containing("") if wanted in each.about.casefold())
    return ((name, each.about) for name, each in chain(every.containing(text), described))


def conditions(game: Game, typed: Typed, text: str) -> Suggestions:
    """The labels that they have come first."""
    fighter = acting(game, typed)
    return among((*(labels_on(fighter) if fighter else ()), *conditions_in(game)), text)


def hazards(game: Game, typed: Typed, text: str) -> Suggestions:
    return among(game.book.hazards, text)


def skills(game: Game, typed: Typed, text: str) -> Suggestions:
    fighter, book, tests = acting(game, typed), game.book, game.part(Tests)
    if tests is None:
        return ()
    on_the_sheet = (
        [name for name in fighter.sheet.stats if name in tests.stats or name not in book.stats]
        if fighter
        else []
    )
    return among((*on_the_sheet, *tests.stats), text)


def settings(game: Game, typed: Typed, text: str) -> Suggestions:
    # A hint's commas are shown as dots, which suits a list but not a sentence.
    about = {name: each.about.replace(",", "") for name, each in game.book.settings.items()}
    return hinted(((name, f"{shown(game.setting(name))}: {about[name]}") for name in about), text)


def setting_values(game: Game, typed: Typed, text: str) -> Suggestions:
    setting = game.book.settings.get(typed.name or "")
    if setting is None:
        return ()
    return among(
        ("on", "off") if isinstance(setting.default, bool) else setting.choices or (shown(setting.default),),
        text,
    )


def modifiers(game: Game, typed: Typed, text: str) -> Suggestions:
    return among((each.name for each in game.rows(Modifier, game.scene)), text) if game.gm else ()


def help_topics(game: Game, typed: Typed, text: str) -> Suggestions:
    return among(topics(game), text)
