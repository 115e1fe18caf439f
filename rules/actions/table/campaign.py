"""Running a campaign: setting it up, its GMs and its settings."""

from rules.actions.action import Action
from rules.engine.errors import NotAllowed, NothingToDo, Refusal
from rules.engine.events import EVERYONE, Event, Wording
from rules.engine.stored import Stored
from rules.model.campaign import Charter, Choice
from rules.model.game import Game
from rules.model.settings import Value, shown
from rules.parsing.names import choose, fold
from rules.parsing.text import read_name


class User(Stored, frozen=True):
    """A Discord id and a display name. Only a Person row keeps them."""

    id: int
    name: str


class Founded(Event, frozen=True, tag="founded"):
    heading = "The range is open"

    name: str
    ruleset: str
    gm: int

    def text(self, words: Wording) -> str:
        return (
            f"{self.name} plays by the {self.ruleset} rules. {words.person_name(self.gm)} is the GM. "
            "Anyone can start with /shoot at the Straw Butt, and /help has the first steps."
        )


class ChannelJoined(Event, frozen=True, tag="channel_joined"):
    heading = "The range is open"

    name: str

    def text(self, words: Wording) -> str:
        return f"This channel now plays in {self.name}, with its characters and quivers."


class GmNamed(Event, frozen=True, tag="gm_named"):
    heading = "GMs"

    person: int
    removed: bool = False

    def text(self, words: Wording) -> str:
        return f"{words.person_name(self.person)} is {'no longer' if self.removed else 'now'} a GM."


class GmRoleSet(Event, frozen=True, tag="gm_role_set"):
    heading = "GMs"

    removed: bool = False

    def text(self, words: Wording) -> str:
        return "There is no GM role now." if self.removed else "Everyone with the chosen role is now a GM."


class HandedOver(Event, frozen=True, tag="handed_over"):
    heading = "Handed over"

    by: int
    to: int

    def text(self, words: Wording) -> str:
        return (
            f"{words.person_name(self.by)} hands the campaign over. {words.person_name(self.to)} is now "
            "its only GM."
        )


class SettingChanged(Event, frozen=True, tag="setting_changed"):
    heading = "Settings"

    name: str
    before: Value
    after: Value
    is_default: bool = False

    def text(self, words: Wording) -> str:
        return (
            f"{self.name}: {shown(self.before)} → "
            f"{shown(self.after)}{' (the default)' if self.is_default else ''}."
        )


class SettingsReset(Event, frozen=True, tag="settings_reset"):
    heading = "Settings"
    sentence = "Every setting is back to its default."


class SetUp(Action, frozen=True, tag="set_up"):
    """Set a campaign up, or bring another channel into it."""

    kind = "setup"
    safe_options = ("name",)
    final = True

    name: str

    def apply(self, game: Game) -> None:
        if game.get(Charter):
            game.need_gm("bring a channel into it")
            game.emit(ChannelJoined(game.charter.name), to=EVERYONE)
        else:
            game.put(Charter(read_name(self.name), gms=(game.person,)))
            game.emit(Founded(game.charter.name, game.book.name, game.person), to=EVERYONE)


class Appoint(Action, frozen=True, tag="appoint"):
    kind, gm_only = "staff", "name or remove GMs"
    safe_options = ("user", "role", "remove")
    final = True

    user: User | None = None
    role: int | None = None
    remove: bool = False

    def apply(self, game: Game) -> None:
        if self.user is None and self.role is None:
            raise NothingToDo("Name a user or a role.")
        if self.user:
            self._user(game, self.user)
        if self.role is not None:
            if self.remove and self.role != game.charter.role:
                raise NothingToDo("That is not this campaign's GM role.")
            game.put(game.charter.but(role=0 if self.remove else self.role))
            game.emit(GmRoleSet(self.remove), to=EVERYONE)

    def _user(self, game: Game, user: User) -> None:
        charter, person = game.charter, game.enrol(user.id, user.name)
        if (person in charter.gms) != self.remove:
            raise NothingToDo(f"{user.name} is {'not a GM by name' if self.remove else 'a GM already'}.")
        gms = tuple(each for each in charter.gms if each != person) if self.remove else (*charter.gms, person)
        if not gms:
            raise Refusal("A campaign needs a GM. Name another first, or use /gm handover.")
        game.put(charter.but(gms=gms))
        game.emit(GmNamed(person, self.remove), to=EVERYONE)


class HandOver(Action, frozen=True, tag="hand_over"):
    kind = "staff"
    safe_options = ("to",)
    final = True

    to: User

    def apply(self, game: Game) -> None:
        if not (game.gm or game.actor.admin):
            raise NotAllowed("Only this campaign's GM, or someone with Manage Server, can hand it over.")
        person = game.enrol(self.to.id, self.to.name)
        game.put(game.charter.but(gms=(person,), role=0))
        game.emit(HandedOver(game.person, person), to=EVERYONE)


class ChangeSetting(Action, frozen=True, tag="change_setting"):
    kind, gm_only = "setting", "change settings"
    safe_options = ("name", "value")

    name: str | None = None
    value: str | None = None
    """None puts back the default: of every setting, if none is named."""

    def apply(self, game: Game) -> None:
        if self.name is None:
            game.drop(*game.rows(Choice))
            game.emit(SettingsReset(), to=EVERYONE)
            return
        name = choose(self.name, "setting", game.book.settings)
        setting = game.book.settings[name]
        reset = self.value is None or fold(self.value) in ("default", "reset")
        value = setting.default if reset else setting.read(self.value or "")
        game.write(Choice, 0, name, None if value == setting.default else Choice(name, value))
        game.emit(SettingChanged(name, game.setting(name), value, value == setting.default), to=EVERYONE)
