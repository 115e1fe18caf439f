"""Making and keeping a character."""

from itertools import count

from pydantic import Field

from rules import arms, limits, outfit, roster
from rules.action import Action
from rules.actions.quiver import supply, tally
from rules.book import Kind, Template
from rules.draft import Draft
from rules.fighter import SLUNG, Fighter
from rules.reading.names import Names, find, fold
from rules.reading.stats import read_stats, stats_line
from rules.reading.text import listed, read_name, tidy
from rules.refusal import NoCharacter, Refusal
from rules.rows import Active, Aim, Combatant, Defence, Evasion, Position, Presence, Scene


def taken(draft: Draft, name: str) -> bool:
    """Only by someone that this user can see, or the refusal would give a hidden NPC away."""
    pools = (roster.characters(draft), roster.npcs(draft), roster.groups(draft), roster.BUTTS)
    return any(pool.get(name) for pool in pools)


def free_name(draft: Draft, text: str) -> str:
    name = read_name(text)
    if taken(draft, name):
        raise Refusal(f"There is already someone called {name}. Choose another name.")
    return name


def need_place(draft: Draft) -> None:
    if len(roster.characters(draft).exact) >= limits.CHARACTERS:
        raise Refusal(
            f"A campaign holds {limits.CHARACTERS} characters at most. Make room with /character retire."
        )


def enlist(draft: Draft, name: str, template: Template, stats: dict[str, int]) -> Fighter:
    need_place(draft)
    if len(draft.rows(Combatant)) >= limits.CHARACTERS_EVER:
        raise Refusal(
            f"A campaign holds {limits.CHARACTERS_EVER:,} characters at most, the retired included."
        )
    first = not roster.owned(draft)
    combatant = Combatant(id=draft.new_id(), name=free_name(draft, name), player=draft.person)
    fighter = outfit.muster(draft, combatant, template, stats, [])
    if first:
        draft.put(Active(person=draft.person, who=fighter.id))
    draft.subject = fighter.who
    return fighter


def introduce(fighter: Fighter) -> None:
    draft = fighter.draft
    draft.say(f"{fighter.name} joins the campaign.", fighter.who)
    if fighter.sheet.stats:
        draft.say(f"Stats: {stats_line(fighter.sheet.stats)}.")
    draft.say(f"Gear: {listed(fighter.sheet.gear, most=limits.GEAR) or 'none yet; see /character equip'}.")
    for item, held in draft.quiver(fighter.id).items():
        draft.say(f"{item}: {held}.")
    if roster.active(draft).id != fighter.id:
        draft.say("Play as them with /character use.")


class CreateCharacter(Action):
    kind, title = "character", "A new character"

    name: str | None = None
    """None takes the user's own display name."""
    template: str | None = None
    stats: str | None = None

    def apply(self, draft: Draft) -> None:
        template = outfit.template_named(draft, self.template)
        stats = read_stats(self.stats or "", draft.ruleset.stats)
        name = self.name
        if name is None:
            if roster.owned(draft):
                raise Refusal("You have a character already. Make another with /character create.")
            own = tidy(draft.actor.name)[: limits.NAME - 4].lstrip("#")
            own = own if any(map(str.isalnum, own)) else template.name
            name = next(each for n in count(1) if not taken(draft, each := own if n == 1 else f"{own} {n}"))
        introduce(enlist(draft, name, template, stats))


def edit_stats(fighter: Fighter, text: str, *, replace: bool = False) -> None:
    draft = fighter.draft
    typed, before = (
        read_stats(text, draft.ruleset.stats),
        {name: draft.ruleset.stat(fighter, name) for name in draft.ruleset.stats},
    )
    fighter.forget_lapsed_evasion()
    fighter.change_sheet(stats=typed if replace else fighter.sheet.stats | typed)
    now = {name: draft.ruleset.stat(fighter, name) for name in before}
    changed = [f"{name} {was} → {now[name]}" for name, was in before.items() if now[name] != was]
    draft.say(f"{fighter.name}: {', '.join(changed) or 'no number changes'}.", fighter.who, numbers=True)


class EditCharacter(Action):
    kind, title = "character", "Sheet changed"

    stats: str | None = None
    replace: bool = False
    """The form holds the whole line, so what is left out of it goes back to its default."""
    name: str | None = None
    player: tuple[int, str] | None = Field(None, exclude=True)
    character: str | None = None

    def apply(self, draft: Draft) -> None:
        fighter = roster.actor(draft, self.character)
        if self.stats is not None:
            edit_stats(fighter, self.stats, replace=self.replace)
        combatant = fighter.combatant
        if self.name:
            name = (
                read_name(self.name) if fold(self.name) == fold(fighter.name) else free_name(draft, self.name)
            )
            combatant = combatant.but(name=name)
            draft.say(f"{fighter.name} is now called {name}.", fighter.who)
        if self.player:
            draft.need_gm("give a character to another player")
            if fighter.who.npc:
                raise Refusal(f"{fighter.name} is an NPC, and has no player.")
            combatant = combatant.but(player=draft.enrol(*self.player))
            draft.say_of(combatant.player, f"now plays {combatant.name}.")
        draft.put(combatant)


class UseCharacter(Action):
    kind, title = "character", "Active character"

    character: str

    def apply(self, draft: Draft) -> None:
        exact = roster.characters(draft).get(self.character)
        own = [each for each in draft.rows(Combatant) if each.player == draft.person]
        if not own:
            raise NoCharacter
        if exact and exact.player != draft.person:
            raise Refusal(
                f"{exact.name} is not your character. A GM acts for others with the character option."
            )
        retired_first = sorted(own, key=lambda each: (not each.retired, each.id))
        chosen = find(
            self.character, "character of yours", Names((each.name, each) for each in retired_first)
        )
        fighter = Fighter(draft, chosen)
        if chosen.retired:
            need_place(draft)
            if taken(draft, chosen.name):
                raise Refusal(
                    f"Someone else is called {chosen.name} now. Have them renamed with /character edit."
                )
            draft.put(chosen.but(retired=False))
            draft.say(f"{chosen.name} comes out of retirement.", fighter.who)
        draft.subject = fighter.who
        draft.put(Active(person=draft.person, who=chosen.id))
        draft.say(f"Commands now act for {chosen.name}.", fighter.who)


class Equip(Action):
    kind, title = "character", "Gear"

    item: str
    character: str | None = None

    def apply(self, draft: Draft) -> None:
        fighter = roster.actor(draft, self.character)
        item = outfit.item_named(draft, self.item)
        if item.kind is Kind.AMMUNITION and fighter.counts(item.name):
            raise Refusal(f"{item.name} goes in the quiver. Use /quiver add.")
        if item.name in fighter.sheet.gear:
            raise Refusal(f"{fighter.name} has the {item.name} already.")
        replaced = outfit.equip(fighter, item)
        text = f"{fighter.name} equips the {item.name}" + f" in place of the {replaced}" * bool(replaced)
        draft.say(f"{text}.", fighter.who, numbers=True)
        if item.kind is Kind.THROWN and fighter.counts(item.name) and not sum(tally(fighter, item.name)):
            supply(fighter, item.name, 1)
            draft.say("They have one. /quiver add gives more.", fighter.who, numbers=True)


class Unequip(Action):
    kind, title = "character", "Gear"

    item: str
    character: str | None = None

    def apply(self, draft: Draft) -> None:
        fighter = roster.actor(draft, self.character)
        item = find(
            self.item, f"gear of {fighter.name}'s", Names((name, name) for name in fighter.sheet.gear)
        )
        put_down(fighter, item)
        draft.say(f"{fighter.name} puts away the {item}.", fighter.who, numbers=True)


def put_down(fighter: Fighter, item: str) -> None:
    arms.unload(fighter, item)
    fighter.change_sheet(gear=tuple(name for name in fighter.sheet.gear if name != item))
    if not fighter.gear(Kind.SHIELD):
        fighter.lose(SLUNG)


def set_defence(fighter: Fighter, choice: Defence) -> None:
    draft = fighter.draft
    if choice not in draft.ruleset.standing_defences:
        raise Refusal(f"These rules have no {choice}. Choose ask, best (defend) or ignore (passive).")
    fighter.change_sheet(defence=choice)
    words = {
        "ask": "is asked each time",
        "best": "makes their best defence",
        "ignore": "makes no active defence",
    }
    draft.say(
        f"When shot at, {fighter.name} {words.get(choice, f'will {choice} if they can')}.",
        fighter.who,
        numbers=True,
    )


class SetDefence(Action):
    kind, title = "character", "Standing defence"

    choice: Defence
    character: str | None = None

    def apply(self, draft: Draft) -> None:
        set_defence(roster.actor(draft, self.character), self.choice)


class Retire(Action):
    kind, title = "character", "Retired"

    character: str | None = None

    def apply(self, draft: Draft) -> None:
        fighter = roster.actor(draft, self.character)
        if fighter.who.npc:
            raise Refusal(f"{fighter.name} is an NPC. Use /npc remove.")
        draft.put(fighter.combatant.but(retired=True))
        for scene in draft.rows(Scene):
            draft.drop(
                *(draft.get(kind, scene.id, fighter.id) for kind in (Presence, Position, Aim, Evasion))
            )
        draft.say(
            f"{fighter.name} retires. Their sheet and quiver are kept, and /character use brings them back.",
            fighter.who,
        )
