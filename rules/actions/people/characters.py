"""Making and keeping a character."""

from itertools import count

from rules.actions.action import Action
from rules.actions.people.notes import set_notes
from rules.actions.people.sheets import edit_stats, tell_name_line, tell_own_skills
from rules.actions.people.sides import change_sides
from rules.actions.table.campaign import User
from rules.combat import equipment, roster
from rules.combat.field import tell_tally
from rules.combat.portable import create, sheet_for_character
from rules.engine import limits
from rules.engine.errors import NoCharacter, NotAllowed, OverLimit, Refusal
from rules.engine.events import EVERYONE, Audience, Event, Wording
from rules.model.campaign import Scene
from rules.model.combatant import Active, Combatant, Deed, Ref, Who
from rules.model.encounter import Placed
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.portable import PortableSheet, Template
from rules.parsing.names import Names, find, fold
from rules.parsing.stats import stats_line
from rules.parsing.text import listed, read_name, tidy


class Joined(Deed, frozen=True, tag="joined"):
    heading = "A new character"
    one_does = "joins the campaign"


class StatsGiven(Event, frozen=True, tag="stats_given"):
    stats: dict[str, int] = {}

    def text(self, words: Wording) -> str:
        return f"Stats: {stats_line(self.stats) or 'the defaults'}."


class GearGiven(Event, frozen=True, tag="gear_given"):
    gear: tuple[str, ...] = ()

    def text(self, words: Wording) -> str:
        return f"Gear: {listed(self.gear, most=limits.GEAR) or 'none yet; see /character equip'}."


class NotInCatalogue(Event, frozen=True, tag="not_in_catalogue"):
    items: tuple[str, ...]

    def text(self, words: Wording) -> str:
        return f"Kept, but of no use until a GM adds them with /gm homebrew: {listed(self.items)}."


class NotActive(Event, frozen=True, tag="not_active"):
    sentence = "Play as them with /character use."


class Renamed(Deed, frozen=True, tag="renamed"):
    heading = "Sheet changed"

    name: str

    def predicate(self, words: Wording) -> str:
        return f"is now called {self.name}"


class GivenTo(Event, frozen=True, tag="given_to"):
    heading = "Sheet changed"

    who: Who
    person: int

    def text(self, words: Wording) -> str:
        return f"{words.person_name(self.person)} now plays {self.who.name}."


class MadeActive(Event, frozen=True, tag="made_active"):
    heading = "Active character"

    who: Who
    from_retirement: bool = False

    def text(self, words: Wording) -> str:
        back = f"{self.who.name} comes out of retirement. " if self.from_retirement else ""
        return f"{back}Commands now act for {self.who.name}."


class Retired(Deed, frozen=True, tag="retired"):
    heading = "Retired"
    one_does = "retires. Their sheet and quiver are kept, and /character use brings them back"


def is_taken(game: Game, name: str) -> bool:
    """Only by someone that this user can see, or the refusal would give a hidden NPC away."""
    pools = (roster.characters(game), roster.npcs(game), roster.groups(game), roster.BUTTS)
    return any(pool.get(name) for pool in pools)


def free_name(game: Game, text: str) -> str:
    name = read_name(text)
    if is_taken(game, name):
        raise Refusal(f"There is already someone called {name}. Choose another name.")
    return name


def unused_name(game: Game, name: str) -> str:
    """The name, or else the name with the first free number after it."""
    names = (name if n == 1 else f"{name} {n}" for n in count(1))
    return next(each for each in names if not is_taken(game, each))


def _need_place(game: Game) -> None:
    if len(roster.characters(game).exact) >= limits.CHARACTERS:
        raise OverLimit(
            f"A campaign holds {limits.CHARACTERS} characters at most. Make room with /character retire."
        )


def create_character(game: Game, name: str, sheet: PortableSheet) -> Fighter:
    _need_place(game)
    if len(game.rows(Combatant)) >= limits.CHARACTERS_EVER:
        raise OverLimit(
            f"A campaign holds {limits.CHARACTERS_EVER:,} characters at most, the retired included."
        )
    is_first = not roster.owned(game)
    fighter = create(game, Combatant(game.new_id(), free_name(game, name), game.person), sheet)
    if is_first:
        game.put(Active(game.person, fighter.id))
    game.draft.subject = fighter.who
    return fighter


def tell_sheet(fighter: Fighter) -> None:
    fighter.tell(StatsGiven(fighter.sheet.stats), numbers=True)
    tell_own_skills(fighter, fighter.sheet.stats)
    fighter.tell(GearGiven(fighter.sheet.gear), numbers=True)


def tell_unknown_gear(fighter: Fighter) -> None:
    """Of an NPC's only the GM is told: it may have been a secret entry."""
    game = fighter.game
    held = dict.fromkeys((*fighter.sheet.gear, *game.quiver(fighter.id)))
    if unknown := tuple(name for name in held if name not in game.items):
        game.emit(NotInCatalogue(unknown), to=Audience.GM if fighter.who.npc else EVERYONE)


def introduce(fighter: Fighter) -> None:
    game = fighter.game
    fighter.tell(Joined(fighter.who))
    tell_sheet(fighter)
    for item in game.quiver(fighter.id):
        tell_tally(fighter, item)
    if roster.active(game).id != fighter.id:
        fighter.tell(NotActive())


class CreateCharacter(Action, frozen=True, tag="create_character"):
    kind = "character"
    safe_options = ("name", "template", "stats")

    name: str | None = None
    """None takes the user's own display name."""
    template: str | None = None
    stats: str | None = None

    def apply(self, game: Game) -> None:
        template = equipment.template_named(game, self.template)
        stats = equipment.typed_stats(game, self.stats or "")
        sheet = sheet_for_character(game, template)
        name = self.name or _own_name(game, template)
        fighter = create_character(game, name, sheet.but(stats=sheet.stats | stats))
        if not self.name or fold(fighter.name) == fold(game.actor.name):
            game.put(fighter.combatant.but(named_for=game.person))
        introduce(fighter)
        tell_name_line(fighter, self.stats)


def _own_name(game: Game, template: Template) -> str:
    if roster.owned(game):
        raise Refusal("You have a character already. Make another with /character create.")
    name = tidy(game.actor.name)[: limits.NAME - 4].lstrip("#")
    return unused_name(game, name if any(map(str.isalnum, name)) else template.name)


class EditCharacter(Action, frozen=True, tag="edit_character"):
    kind = "character"
    safe_options = ("name", "player", "side", "character")
    number_options = ("stats", "shown", "notes", "notes_shown")

    stats: str | None = None
    shown: str | None = None
    """The stats that a form opened with."""
    name: str | None = None
    player: User | None = None
    character: Ref | None = None
    side: str | None = None
    notes: str | None = None
    notes_shown: str | None = None
    """The notes that a form opened with."""

    def apply(self, game: Game) -> None:
        if self.notes is not None:
            set_notes(roster.actors(game, self.character), self.notes, self.notes_shown)
        if self.stats is not None:
            fighters = roster.actors(game, self.character)
            edit_stats(fighters, self.stats, self.shown)
        if self.side:
            change_sides(roster.actors(game, self.character), self.side)
        if self.player:
            self._give(game, self.player)
        if self.name:
            fighter = roster.actor(game, self.character)
            is_respelt = fold(self.name) == fold(fighter.name)
            name = read_name(self.name) if is_respelt else free_name(game, self.name)
            named_for = fighter.combatant.named_for if is_respelt else 0
            if not fighter.who.npc and fold(name) == fold(game.actor.name):
                named_for = game.person
            game.put(fighter.combatant.but(name=name, named_for=named_for))
            fighter.tell(Renamed(fighter.who, name))

    def _give(self, game: Game, player: User) -> None:
        game.need_gm("give a character to another player")
        if self.name and not self.character:
            raise Refusal("Say whom to rename and give away, with the character option.")
        person = game.enrol(player.id, player.name)
        for fighter in roster.actors(game, self.character):
            if fighter.who.npc:
                raise Refusal(f"{fighter.name} is an NPC. /npc edit can let a player run them.")
            game.put(fighter.combatant.but(player=person))
            fighter.tell(GivenTo(fighter.who, person))


class UseCharacter(Action, frozen=True, tag="use_character"):
    kind = "character"
    safe_options = ("character",)

    character: str

    def apply(self, game: Game) -> None:
        own = [each for each in game.rows(Combatant) if each.player == game.person]
        if not own:
            raise NoCharacter
        exact = roster.characters(game).get(self.character)
        if exact and exact.player != game.person:
            raise NotAllowed(
                f"{exact.name} is not your character. A GM acts for others with the character option."
            )
        retired_first = sorted(own, key=lambda each: (not each.retired, each.id))
        chosen = find(
            self.character, "character of yours", Names((each.name, each) for each in retired_first)
        )
        if chosen.retired:
            _need_place(game)
            if is_taken(game, chosen.name):
                raise Refusal(
                    f"Someone else is called {chosen.name} now. Have them renamed with /character edit."
                )
            game.put(chosen.but(retired=False))
        game.draft.subject = chosen.seen_as()
        game.put(Active(game.person, chosen.id))
        roster.fighter_of(game, chosen).tell(MadeActive(game.draft.subject, chosen.retired))


class Retire(Action, frozen=True, tag="retire"):
    kind = "character"
    safe_options = ("character",)

    character: Ref | None = None

    def apply(self, game: Game) -> None:
        placed = [kind for kind in game.tables if issubclass(kind, Placed)]
        for fighter in roster.actors(game, self.character):
            if fighter.who.npc:
                raise Refusal(f"{fighter.name} is an NPC. Use /npc remove.")
            game.put(fighter.combatant.but(retired=True))
            game.drop(
                *(game.get(kind, scene.id, fighter.id) for scene in game.rows(Scene) for kind in placed)
            )
            fighter.tell(Retired(fighter.who))
