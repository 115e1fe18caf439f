"""Comparing the states of a game, and trying something on a copy of it."""

import copy

from rules.engine.rows import Undo
from rules.model.ammunition import Stock
from rules.model.log import full_address


def branch(game):
    """A Playthrough that goes its own way from here."""
    other = copy.copy(game)
    other.log, other.dice = dict(game.log), type(game.dice)(len(game.log))
    return other


def piles(state):
    return {stock.pile: stock.count for stock in state.every(Stock)}


def logged_rows(state):
    """All but the people, channels and GMs, which no entry keeps."""
    return {full_address(row): row for row in state.all_rows() if row.undo is not Undo.NEVER}


def differences(before, after):
    """Each logged row that is not the same in two states, as it is in each."""
    old, new = logged_rows(before), logged_rows(after)
    return [(old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)]
