"""Spanning, loading, picking up or clearing a weapon."""

from rules import arms
from rules.actions.action import Action
from rules.combat import roster
from rules.engine.errors import Refusal
from rules.model.ammunition import Place
from rules.model.catalogue import Kind
from rules.model.fighter import DROPPED, JAMMED, SLUNG, STRAINED, Fighter
from rules.model.game import Game
from rules.parsing.names import Names
from rules.parsing.text import listed
from rules.rows import Habit

_CLEARS = {DROPPED: "picks up", JAMMED: "clears", STRAINED: "puts right"}


class Ready(Action):
    kind, title = "ready", "Ready"

    weapon: str | None = None
    ammo: str | None = None
    character: str | None = None

    def apply(self, game: Game) -> None:
        roster.each_of(game, roster.actors(game, self.character), self._ready)

    def _ready(self, fighter: Fighter) -> str:
        game = fighter.game
        fighter.need_able()
        shields = Names((item.name, item) for item in fighter.gear(Kind.SHIELD))
        if self.weapon and shields.near(self.weapon):
            return _raise_shield(fighter)
        weapon = arms.choose_weapon(fighter, self.weapon, self.ammo)
        arms.need_whole(fighter, weapon)
        ammo = arms.choose_ammo(fighter, weapon, self.ammo)
        faults = [name for name in _CLEARS if fighter.has(name, weapon.name)]
        room = arms.room_for(fighter, weapon, ammo)
        habit = Habit(who=fighter.id, weapon=weapon.name, ammo=ammo.name)
        if not (faults or room):
            if fighter.has(SLUNG) and not (self.weapon or self.ammo):
                return _raise_shield(fighter)
            arms.need_ammo(fighter, weapon, ammo)
            if game.ruleset.needs_ready(game, weapon) and game.get(Habit, fighter.id) == habit:
                raise Refusal(f"{fighter.name}'s {weapon.name} is ready already. Use /shoot.")
        if room and not fighter.loaded(weapon.name):
            game.ruleset.check_ready(fighter, weapon)

        remark = fighter.spend_turn("ready")
        fighter.stop_evading()
        fighter.lose(*faults, item=weapon.name)
        arms.load(fighter, weapon, ammo)
        game.put(habit)
        text = f"{listed(_CLEARS[name] for name in faults) or 'readies'} the {weapon.name}"
        loaded = game.count(fighter.pile(ammo.name, Place.LOADED, weapon.name))
        if not fighter.who.npc and loaded and weapon.kind is Kind.LAUNCHER:
            text += f": {loaded} × {ammo.name} loaded"
            text += f", {game.count(fighter.pile(ammo.name)):,} more in the quiver" * fighter.counts(
                ammo.name
            )
        return sentence(text, remark)


def _raise_shield(fighter: Fighter) -> str:
    if not fighter.has(SLUNG):
        raise Refusal(f"{fighter.name}'s shield is ready already.")
    remark = fighter.spend_turn("ready")
    fighter.stop_evading()
    fighter.lose(SLUNG)
    return sentence("raises their shield, and can block", remark)


def sentence(text: str, remark: str) -> str:
    return f"{text} ({remark})." if remark else f"{text}."
