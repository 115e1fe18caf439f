"""Making and keeping a character."""

from itertools import count

from pydantic import Field

from rules import arms, outfit
from rules.actions.action import Action
from rules.actions.quiver import supply, tally
from rules.combat import roster
from rules.engine import limits
from rules.engine.errors import NoCharacter, Refusal
from rules.model.catalogue import Kind, Template
from rules.model.fighter import SLUNG, Fighter
from rules.model.game import Game
from rules.parsing.names import Names, find, fold
from rules.parsing.stats import stats_line
from rules.parsing.text import listed, read_name, tidy
from rules.rows import Active, Aim, Combatant, Defence, Evasion, Position, Presence, Scene


def taken(game: Game, name: str) -> bool:
    """Only by someone that this user can see, or the refusal would give a hidden NPC away."""
    pools = (roster.characters(game), roster.npcs(game), roster.groups(game), roster.BUTTS)
    return any(pool.get(name) for pool in pools)


def free_name(game: Game, text: str) -> str:
    name = read_name(text)
    if taken(game, name):
        raise Refusal(f"There is already someone called {name}. Choose another name.")
    return name


def need_place(game: Game) -> None:
    if len(roster.characters(game).exact) >= limits.CHARACTERS:
        raise Refusal(
            f"A campaign holds {limits.CHARACTERS} characters at most. Make room with /character retire."
        )


def enlist(game: Game, name: str, template: Template, stats: dict[str, int]) -> Fighter:
    need_place(game)
    if len(game.rows(Combatant)) >= limits.CHARACTERS_EVER:
        raise Refusal(
            f"A campaign holds {limits.CHARACTERS_EVER:,} characters at most, the retired included."
        )
    first = not roster.owned(game)
    combatant = Combatant(id=game.new_id(), name=free_name(game, name), player=game.person)
    fighter = outfit.muster(game, combatant, template, stats, [])
    if first:
        game.put(Active(person=game.person, who=fighter.id))
    game.subject = fighter.who
    return fighter


def introduce(fighter: Fighter) -> None:
    game = fighter.game
    game.say(f"{fighter.name} joins the campaign.", fighter.who)
    if fighter.sheet.stats:
        game.say(f"Stats: {stats_line(fighter.sheet.stats)}.")
    game.say(f"Gear: {listed(fighter.sheet.gear, most=limits.GEAR) or 'none yet; see /character equip'}.")
    for item, held in game.quiver(fighter.id).items():
        game.say(f"{item}: {held}.")
    if roster.active(game).id != fighter.id:
        game.say("Play as them with /character use.")


class CreateCharacter(Action):
    kind, title = "character", "A new character"

    name: str | None = None
    """None takes the user's own display name."""
    template: str | None = None
    stats: str | None = None

    def apply(self, game: Game) -> None:
        template = outfit.template_named(game, self.template)
        stats = outfit.typed_stats(game, self.stats or "")
        name = self.name
        if name is None:
            if roster.owned(game):
                raise Refusal("You have a character already. Make another with /character create.")
            own = tidy(game.actor.name)[: limits.NAME - 4].lstrip("#")
            own = own if any(map(str.isalnum, own)) else template.name
            name = next(each for n in count(1) if not taken(game, each := own if n == 1 else f"{own} {n}"))
        introduce(enlist(game, name, template, stats))


def edit_stats(fighter: Fighter, text: str, *, replace: bool = False) -> None:
    game = fighter.game
    typed, before = (
        outfit.typed_stats(game, text),
        {name: game.ruleset.stat(fighter, name) for name in game.ruleset.stats},
    )
    fighter.forget_lapsed_evasion()
    fighter.change_sheet(stats=typed if replace else fighter.sheet.stats | typed)
    now = {name: game.ruleset.stat(fighter, name) for name in before}
    changed = [f"{name} {was} → {now[name]}" for name, was in before.items() if now[name] != was]
    game.say(f"{fighter.name}: {', '.join(changed) or 'no number changes'}.", fighter.who, numbers=True)


class EditCharacter(Action):
    kind, title = "character", "Sheet changed"

    stats: str | None = None
    replace: bool = False
    """The form holds the whole line, so what is left out of it goes back to its default."""
    name: str | None = None
    player: tuple[int, str] | None = Field(None, exclude=True)
    character: str | None = None

    def apply(self, game: Game) -> None:
        fighter = roster.actor(game, self.character)
        if self.stats is not None:
            edit_stats(fighter, self.stats, replace=self.replace)
        combatant = fighter.combatant
        if self.name:
            name = (
                read_name(self.name) if fold(self.name) == fold(fighter.name) else free_name(game, self.name)
            )
            combatant = combatant.but(name=name)
            game.say(f"{fighter.name} is now called {name}.", fighter.who)
        if self.player:
            game.need_gm("give a character to another player")
            if fighter.who.npc:
                raise Refusal(f"{fighter.name} is an NPC, and has no player.")
            combatant = combatant.but(player=game.enrol(*self.player))
            game.say_of(combatant.player, f"now plays {combatant.name}.")
        game.put(combatant)


class UseCharacter(Action):
    kind, title = "character", "Active character"

    character: str

    def apply(self, game: Game) -> None:
        exact = roster.characters(game).get(self.character)
        own = [each for each in game.rows(Combatant) if each.player == game.person]
        if not own:
            raise NoCharacter
        if exact and exact.player != game.person:
            raise Refusal(
                f"{exact.name} is not your character. A GM acts for others with the character option."
            )
        retired_first = sorted(own, key=lambda each: (not each.retired, each.id))
        chosen = find(
            self.character, "character of yours", Names((each.name, each) for each in retired_first)
        )
        fighter = Fighter(game, chosen)
        if chosen.retired:
            need_place(game)
            if taken(game, chosen.name):
                raise Refusal(
                    f"Someone else is called {chosen.name} now. Have them renamed with /character edit."
                )
            game.put(chosen.but(retired=False))
            game.say(f"{chosen.name} comes out of retirement.", fighter.who)
        game.subject = fighter.who
        game.put(Active(person=game.person, who=chosen.id))
        game.say(f"Commands now act for {chosen.name}.", fighter.who)


class Equip(Action):
    kind, title = "character", "Gear"

    item: str
    character: str | None = None

    def apply(self, game: Game) -> None:
        fighter = roster.actor(game, self.character)
        item = outfit.item_named(game, self.item)
        if item.kind is Kind.AMMUNITION and fighter.counts(item.name):
            raise Refusal(f"{item.name} goes in the quiver. Use /quiver add.")
        if item.name in fighter.sheet.gear:
            raise Refusal(f"{fighter.name} has the {item.name} already.")
        replaced = outfit.equip(fighter, item)
        text = f"{fighter.name} equips the {item.name}" + f" in place of the {replaced}" * bool(replaced)
        game.say(f"{text}.", fighter.who, numbers=True)
        if item.kind is Kind.THROWN and fighter.counts(item.name) and not sum(tally(fighter, item.name)):
            supply(fighter, item.name, 1)
            game.say("They have one. /quiver add gives more.", fighter.who, numbers=True)


class Unequip(Action):
    kind, title = "character", "Gear"

    item: str
    character: str | None = None

    def apply(self, game: Game) -> None:
        fighter = roster.actor(game, self.character)
        item = find(
            self.item, f"gear of {fighter.name}'s", Names((name, name) for name in fighter.sheet.gear)
        )
        put_down(fighter, item)
        game.say(f"{fighter.name} puts away the {item}.", fighter.who, numbers=True)


def put_down(fighter: Fighter, item: str) -> None:
    arms.unload(fighter, item)
    fighter.change_sheet(gear=tuple(name for name in fighter.sheet.gear if name != item))
    if not fighter.gear(Kind.SHIELD):
        fighter.lose(SLUNG)


def set_defence(fighter: Fighter, choice: Defence) -> None:
    game = fighter.game
    if choice not in game.ruleset.standing_defences:
        raise Refusal(f"These rules have no {choice}. Choose ask, best (defend) or ignore (passive).")
    fighter.change_sheet(defence=choice)
    words = {
        "ask": "is asked each time",
        "best": "makes their best defence",
        "ignore": "makes no active defence",
    }
    game.say(
        f"When shot at, {fighter.name} {words.get(choice, f'will {choice} if they can')}.",
        fighter.who,
        numbers=True,
    )


class SetDefence(Action):
    kind, title = "character", "Standing defence"

    choice: Defence
    character: str | None = None

    def apply(self, game: Game) -> None:
        set_defence(roster.actor(game, self.character), self.choice)


class Retire(Action):
    kind, title = "character", "Retired"

    character: str | None = None

    def apply(self, game: Game) -> None:
        fighter = roster.actor(game, self.character)
        if fighter.who.npc:
            raise Refusal(f"{fighter.name} is an NPC. Use /npc remove.")
        game.put(fighter.combatant.but(retired=True))
        for scene in game.rows(Scene):
            game.drop(*(game.get(kind, scene.id, fighter.id) for kind in (Presence, Position, Aim, Evasion)))
        game.say(
            f"{fighter.name} retires. Their sheet and quiver are kept, and /character use brings them back.",
            fighter.who,
        )
