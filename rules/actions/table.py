"""Running the table: setting up, GMs, settings and standing modifiers."""

from typing import Literal

from pydantic import Field

from rules.actions.action import Action
from rules.combat import roster
from rules.engine import limits
from rules.engine.errors import Refusal
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.settings import shown
from rules.parsing.names import choose, fold
from rules.parsing.text import read_name, signed
from rules.rows import Charter, Choice, Modifier, Person

User = tuple[int, str]
"""A Discord id and a display name. Fields of this type stay out of the log."""


class Found(Action):
    """Set a campaign up, or bring another channel into it."""

    kind, title = "setup", "The range is open"

    name: str

    def apply(self, game: Game) -> None:
        if game.get(Charter):
            game.need_gm("bring a channel into it")
            game.say(f"This channel now plays in {game.charter.name}, with its characters and quivers.")
            return
        game.put(Charter(name=read_name(self.name), gms=(game.person,)))
        game.say(f"{game.charter.name} plays by the {game.ruleset.name} rules: {game.ruleset.about}.")
        game.say_of(game.person, "is the GM.")
        game.say("Anyone can start with /shoot at the Straw Butt. The GM brings on foes with /npc add.")


class Appoint(Action):
    kind, title, gm_only = "staff", "GMs", "name or remove GMs"

    user: User | None = Field(None, exclude=True)
    role: int | None = Field(None, exclude=True)
    remove: bool = False

    def apply(self, game: Game) -> None:
        charter = game.charter
        if self.user is None and self.role is None:
            raise Refusal("Name a user or a role.")
        if self.user:
            person = game.enrol(*self.user)
            if (person in charter.gms) != self.remove:
                raise Refusal(f"{self.user[1]} is {'not a GM by name' if self.remove else 'a GM already'}.")
            gms = (*(each for each in charter.gms if each != person), *(() if self.remove else (person,)))
            if not gms:
                raise Refusal("A campaign needs a GM. Name another first, or use /gm handover.")
            charter = charter.but(gms=gms)
            game.say_of(person, "is no longer a GM." if self.remove else "is now a GM.")
        if self.role is not None:
            if self.remove and self.role != charter.role:
                raise Refusal("That is not this campaign's GM role.")
            charter = charter.but(role=0 if self.remove else self.role)
            game.say(
                "There is no GM role now." if self.remove else "Everyone with the chosen role is now a GM."
            )
        game.put(charter)


class HandOver(Action):
    kind, title = "staff", "Handed over"

    to: User = Field(exclude=True)

    def apply(self, game: Game) -> None:
        if not (game.gm or game.actor.admin):
            raise Refusal("Only this campaign's GM, or someone with Manage Server, can hand it over.")
        person = game.enrol(*self.to)
        game.put(game.charter.but(gms=(person,), role=0))
        game.say_of(game.person, "hands the campaign over.")
        game.say_of(person, "is now its only GM.")


class Erase(Action):
    """Forget who a user is. Their characters stay with the campaign, for a GM to give to someone."""

    kind, title = "erase", "Erased"

    def apply(self, game: Game) -> None:
        game.put(Person(id=game.person, user=0, name=""))
        game.put(game.charter.but(gms=tuple(each for each in game.charter.gms if each != game.person)))
        game.say("Someone had their Discord id and name erased.")


class ChangeSetting(Action):
    kind, title, gm_only = "setting", "Settings", "change settings"

    name: str | None = None
    value: str | None = None
    """None puts back the default: of every setting, if none is named."""

    def apply(self, game: Game) -> None:
        if self.name is None:
            game.drop(*game.rows(Choice))
            game.say("Every setting is back to its default.")
            return
        name = choose(self.name, "setting", game.book.settings)
        setting, was = game.book.settings[name], game.setting(name)
        reset = self.value is None or fold(self.value) in ("default", "reset")
        value = setting.default if reset else setting.read(self.value or "")
        game.write(Choice, 0, name, None if value == setting.default else Choice(name=name, value=value))
        game.say(f"{name}: {shown(was)} → {shown(value)}{' (the default)' * (value == setting.default)}.")
        game.say(("House rule. " * setting.house) + setting.about)


class SetModifier(Action):
    kind, title, gm_only = "modifier", "Standing modifier", "set standing modifiers"

    name: str
    value: int
    """0 removes it."""
    shooter: str | None = None
    target: str | None = None

    def apply(self, game: Game) -> None:
        if self.shooter and self.target:
            raise Refusal("A standing modifier is on a shooter or on a target. Give one of them, or neither.")
        name, value = read_name(self.name), limits.modifier(self.value)
        on: Literal["channel", "shooter", "target"] = (
            "shooter" if self.shooter else "target" if self.target else "channel"
        )

        def place(fighter: Fighter | None) -> str:
            who = fighter.id if fighter else 0
            mine = [each for each in game.rows(Modifier, game.scene) if (each.who, each.on) == (who, on)]
            same = [each for each in mine if fold(each.name) == fold(name)]
            if not (value or same):
                raise Refusal(f"There is no standing modifier called {name} there. /status lists them.")
            if not same and len(mine) >= limits.MODIFIERS:
                raise Refusal(
                    f"{limits.MODIFIERS} standing modifiers in one place is the most. A value of "
                    "0 removes one."
                )
            game.drop(*same)
            shots = {"channel": "every shot here", "shooter": "their shots", "target": "shots at them"}[on]
            if not value:
                return f"no longer has {name} on {shots}."
            game.put(Modifier(scene=game.scene, id=game.new_id(), name=name, value=value, who=who, on=on))
            return (
                f"has {name} {signed(value)} on {shots} until it ends."
                if not fighter
                else f"has {name} {signed(value)} on {shots}."
            )

        if whom := self.shooter or self.target:
            roster.each_of(game, roster.several(game, whom), place)
        else:
            game.say(f"The encounter {place(None)}")
