"""Fights that tactics play to their end."""

from rules.actions.play import play
from rules.actions.tactics.turn import PlayUnattended, is_stand_off
from rules.combat import roster
from rules.combat.turns import fight_is_decided


def fight_on(table, play_turn=None):
    """Until it is decided or a stand-off. Returns the sides that are left standing."""
    while not (fight_is_decided(game := table.view()) or is_stand_off(game)):
        if play_turn:
            play_turn(table)
        else:
            table.state = play(game, PlayUnattended()).campaign
    return {each.who.side_name for each in roster.present(table.view()) if not each.out}
