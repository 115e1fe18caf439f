"""The one filter between the game and whoever looks at it."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.combat import roster
from rules.combat.preparation import Outsider
from rules.combat.seen import SeenAttack, SeenEntry, SeenFighter, SeenSheet
from rules.combat.tactics import tactic_of
from rules.engine.events import EVERYONE, Audience, Event
from rules.model.attack import Attack, Outcome, Ruling
from rules.model.campaign import Campaign
from rules.model.catalogue import Kind
from rules.model.combatant import DAMAGED, NOBODY, SOMEONE, Who, knows_numbers_of, sees
from rules.model.encounter import Modifier
from rules.model.exchange import DRAW
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.model.log import Entry
from rules.model.morale import Morale, morale_of
from rules.model.parts import (
    Bodies,
    Healing,
    can_rally,
    is_bleeding,
    needs_treatment,
    waits_on_time,
)
from rules.model.questions import Question

SOMETHING = Who(0, "something unseen", npc=True, hidden=True)


def _kind_of(fighter: Fighter, name: str) -> str:
    item = fighter.game.items.get(name)
    return "shield" if item and item.kind is Kind.SHIELD else "weapon"


class Viewer(NamedTuple):
    narrowest: Audience
    """The narrowest audience that they belong to."""
    secrets: frozenset[str] = frozenset()
    """Secret gear, which an NPC keeps to themselves even when their numbers are open."""
    outsider: Outsider | None = None
    """For those who are not shown what a GM prepared in another channel."""
    runs: frozenset[int] = frozenset()
    """For one player alone: the NPCs here that they run."""

    @staticmethod
    def public(campaign: Campaign) -> "Viewer":
        """Everyone in the channel."""
        narrowest = Audience.NUMBERS if campaign.settings.open_npcs else EVERYONE
        outsider = Outsider(campaign, campaign.typed_in, False) if isinstance(campaign, Game) else None
        return Viewer(narrowest, campaign.catalogue.secrets, outsider)

    @staticmethod
    def private(game: Game) -> "Viewer":
        """The user alone."""
        if game.gm:
            return GM
        runs = frozenset([each.id for each in roster.npcs_run(game)])
        return Viewer.public(game)._replace(outsider=Outsider(game, game.typed_in, True), runs=runs)

    @property
    def is_gm(self) -> bool:
        return self.narrowest is Audience.GM

    def sees(self, *people: Who) -> bool:
        return sees(*people) >= self.narrowest

    def knows(self, *people: Who) -> bool:
        """Whether the viewer may know their numbers."""
        if self.runs:
            people = tuple([who for who in people if who.hidden or who.id not in self.runs])
        return knows_numbers_of(*people) >= self.narrowest

    def secret_gear(self, owner: Who) -> frozenset[str]:
        return self.secrets if owner.npc else frozenset()

    def events(self, events: Iterable[Event]) -> tuple[Event, ...]:
        return tuple([each for each in events if each.audience >= self.narrowest or self._is_theirs(each)])

    def _is_theirs(self, event: Event) -> bool:
        """Whether it gives only the numbers of NPCs that they run."""
        return (
            bool(event.numbers_of)
            and event.audience is Audience.NUMBERS
            and self.runs.issuperset(event.numbers_of)
        )

    def entry(self, entry: Entry) -> SeenEntry | None:
        """None if the viewer may not know that it happened."""
        if self.outsider:
            if (told := self.outsider.entry(entry)) is None:
                return None
            entry = told
        events = self.events(entry.events)
        if entry.void and not self.is_gm and any(each.secret_once_undone for each in events):
            return None
        attacks = tuple([seen for attack in entry.attacks if (seen := self.attack(attack))])
        if not (events or attacks or self.is_gm):
            return None
        actor = entry.actor if entry.actor is None or self.sees(entry.actor) else SOMEONE
        return SeenEntry(
            entry.id,
            entry.kind,
            entry.time,
            entry.by,
            entry.scene,
            actor,
            events,
            attacks,
            entry.refers,
            entry.void,
            bool(entry.request),
        )

    def attack(self, attack: Attack) -> SeenAttack | None:
        if self.outsider:
            attack = self.outsider.attack(attack)
        declared, result, lob = attack.declared, attack.result, attack.declared.lob
        sees_attacker, sees_target = self.sees(declared.attacker), self.sees(declared.target)
        sees_victim, sees_both = self.sees(result.victim), sees_attacker and sees_target
        if attack.withdrawn or not (sees_victim or (sees_attacker and declared.attacker != NOBODY)):
            return None

        target = declared.target if sees_target else SOMETHING
        if sees_victim:
            victim = result.victim
        else:
            # A shaft that came down on someone unseen and did nothing looks like any other.
            victim = SOMETHING if result.outcome is Outcome.HIT else target
        names_gear = sees_attacker and (self.is_gm or not declared.secret_gear)
        return SeenAttack(
            entry=attack.entry,
            number=attack.number,
            scene=attack.scene,
            encounter=attack.encounter,
            kind=declared.kind,
            attacker=declared.attacker if sees_attacker else SOMEONE,
            target=target,
            victim=victim,
            outcome=result.outcome,
            waiting=result.waiting if sees_victim or result.outcome is Outcome.PENDING else "",
            events=self._events_of(attack),
            ruling=attack.ruling and self.ruling(attack.ruling, declared.attacker, result.victim),
            weapon=declared.weapon if names_gear else "",
            ammo=declared.ammo if self.is_gm or not declared.secret_gear else "",
            mode=declared.mode if names_gear else "",
            range=declared.range if sees_both else None,
            band=declared.band if sees_both else "",
            at=declared.at if sees_both else "",
            is_volley=lob is not None and sees_target,
            counters=declared.counters,
            shelter=declared.shelter_of(attack.victim.id) if sees_attacker and sees_victim else None,
            mark=lob.mark if lob and sees_target else None,
            mark_square=lob.square if lob and sees_target else "",
            origin=lob.origin if lob and sees_both else None,
            mapped=bool(lob and lob.mapped and sees_target),
            crowd=tuple([each for each in declared.crowd if self.sees(each.who)]) if sees_target else (),
            dice=self._dice(attack),
        )

    def _events_of(self, attack: Attack) -> tuple[Event, ...]:
        declared = attack.declared
        events = self.events(declared.remarks + attack.result.events)
        if self.narrowest is not Audience.NUMBERS and not self.runs:
            return events
        # A sum names the gear that adds to it.
        secrets = self.secrets if declared.secret_gear else self.secrets - {declared.weapon, declared.ammo}
        return tuple([each for each in events if each.audience is EVERYONE or not each.names_any(secrets)])

    def _dice(self, attack: Attack) -> dict[str, int]:
        """Which dice a volley rolled, and the sides of a draw among a crowd, would tell of the hidden."""
        if self.is_gm:
            return attack.dice
        declared = attack.declared
        if declared.lob or attack.outcome is Outcome.PENDING:
            return {}
        if not self.knows(declared.attacker, declared.target, attack.victim):
            return {}
        return {key: face for key, face in attack.dice.items() if not key.startswith(DRAW)}

    def ruling(self, ruling: Ruling, attacker: Who, victim: Who) -> Ruling:
        target = ruling.target
        return Ruling(
            outcome=ruling.outcome,
            level=ruling.level if self.knows(attacker) else None,
            modifier=ruling.modifier if self.knows(attacker) else None,
            target=target if target is None or self.sees(target) else SOMETHING,
            location=ruling.location if self.sees(victim) else "",
            damage=ruling.damage if self.knows(victim) else None,
            reason=ruling.reason,
        )

    def health(self, fighter: Fighter, *, every_wound: bool = False) -> list[str]:
        assert self.sees(fighter.who)
        known = self.knows(fighter.who)
        return fighter.health(numbers=known) if every_wound else fighter.health_in_brief(numbers=known)

    def fighter(self, fighter: Fighter, *, every_wound: bool = False) -> SeenFighter:
        health = self.health(fighter, every_wound=every_wound)
        known, secrets = self.knows(fighter.who), self.secret_gear(fighter.who)
        conditions: dict[str, None] = {}
        for each in fighter.conditions:
            # A weapon's name can give a number away, as a bow's does its draw.
            item = each.item and (
                each.item if known and each.item not in secrets else _kind_of(fighter, each.item)
            )
            conditions[f"{item} {each.name}".strip()] = None
        morale = morale_of(fighter) if self.is_gm and not fighter.out else Morale.STEADY
        return SeenFighter(
            who=fighter.who,
            player=fighter.game.person_name(fighter.combatant.player) if fighter.combatant.player else "",
            down=bool(fighter.down),
            health=health,
            conditions=[name for name in conditions if name not in health],
            position=fighter.position,
            cover=fighter.cover,
            aim=fighter.aim,
            evasion=fighter.evasion,
            can_rally=can_rally(fighter),
            bleeding=is_bleeding(fighter),
            waits_on_time=waits_on_time(fighter),
            morale=morale if morale is not Morale.STEADY else None,
        )

    def present(self, game: Game) -> list[SeenFighter]:
        return [self.fighter(each) for each in roster.present(game) if self.sees(each.who)]

    def sheet(self, fighter: Fighter) -> SeenSheet | None:
        if not self.knows(fighter.who):
            return None
        sheet, quiver = fighter.sheet, fighter.game.quiver(fighter.id)
        if fighter.who.npc and not self.is_gm:
            sheet = sheet.but(notes="", tactics="")
        if secrets := self.secret_gear(fighter.who):
            sheet = sheet.but(gear=tuple(name for name in sheet.gear if name not in secrets))
            quiver = {item: tally for item, tally in quiver.items() if item not in secrets}
        needs_repair = any(each.damaged for each in quiver.values()) or any(
            each.name == DAMAGED for each in fighter.conditions
        )
        bodies, healing = fighter.game.part(Bodies), fighter.game.part(Healing)
        return SeenSheet(
            self.fighter(fighter, every_wound=True),
            sheet,
            quiver,
            bodies.describe(fighter) if bodies else [],
            needs_repair,
            healing.progress(fighter) if healing else [],
            needs_treatment(fighter),
            self.is_gm or (fighter.mine and not fighter.who.npc),
            tactics=tactic_of(fighter) if self.is_gm and fighter.who.npc else "",
        )

    def modifiers(self, game: Game) -> list[tuple[Modifier, str]]:
        """The standing modifiers, each with the name of whom it is on."""
        game.effort.spend(len(game.keys(Modifier, game.scene)))
        found = ((each, roster.by_id(game, each.who)) for each in game.rows(Modifier, game.scene))
        return [(each, on.name if on else "") for each, on in found if not on or self.sees(on.who)]

    def question(self, game: Game, question: Question) -> str | None:
        """The name of whom a question concerns; None if the viewer may not know that it waits."""
        if question.secret and not self.is_gm:
            return None
        combatant = game.combatant(question.who, question.scene)
        if combatant is None:
            return ""
        return combatant.name if self.sees(combatant.seen_as()) else SOMEONE.name


GM = Viewer(Audience.GM)
