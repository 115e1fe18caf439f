"""Shooting: one shot, several targets, a group, or a volley."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules import arms, landing, loosing
from rules.actions.action import Action
from rules.actions.ready import Ready
from rules.combat import roster
from rules.engine import limits
from rules.engine.errors import Forbidden, NoDistance, Refusal, Remedy, Unready
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.distance import Point, between, point_in, read_distance, read_point
from rules.parsing.text import read_list, read_note
from rules.rows import Ask, Question
from rules.ruleset import Attempt
from rules.shot import Shot, typed_modifier


class Mark(NamedTuple):
    """What one projectile is sent at."""

    at: Fighter | Point
    distance: float | None
    crowd: list[Fighter]


class Shoot(Action):
    kind = "shot"

    target: str
    distance: str | None = None
    weapon: str | None = None
    ammo: str | None = None
    at: str | None = None
    modifier: int | None = None
    unaware: bool = False
    crowd: str | None = None
    also: str | None = None
    roll: int | None = None
    note: str | None = None
    character: str | None = None
    lob: bool = False
    shafts: int | None = None
    allow: bool = False
    drop_aim: bool = False

    def heavy(self, game: Game) -> bool:
        group = roster.groups(game).get(self.character) if self.character else None
        return (self.shafts or len(group or ())) > 20

    def apply(self, game: Game) -> None:
        shooters = roster.actors(game, self.character)
        self._check(game, shooters)
        marks = self.marks(game)
        # A massed volley is shared out among whoever can shoot.
        able = [each for each in shooters if not each.down] or shooters
        whole, spare = divmod(self.shafts or len(able), len(able))
        share = {each.id: whole + (n < spare) for n, each in enumerate(able)}
        game.discreet |= shooters[0].who.npc and (self.roll is not None or bool(self.modifier))
        try:
            roster.each_of(game, shooters, lambda each: self._shoot(each, marks, share.get(each.id, 1)))
        except Unready as refusal:
            ready = Ready(
                character=self.character or f"#{shooters[0].id}", weapon=self.weapon, ammo=self.ammo
            )
            raise Refusal(str(refusal), Remedy("Ready", ready)) from None
        except Forbidden as refusal:
            shoot = self.but(allow=True, character=self.character or f"#{shooters[0].id}")
            remedy = (
                Remedy("Allow it", shoot)
                if game.gm
                else Remedy("Ask the GM", Petition(shoot=shoot, why=str(refusal)))
            )
            raise Refusal(str(refusal), remedy) from None

    def _check(self, game: Game, shooters: list[Fighter]) -> None:
        if self.lob and not game.ruleset.volleys:
            raise Refusal("These rules have no volleys. Use /shoot, with also for several targets.")
        if self.allow:
            game.need_gm("allow a shot that the rules refuse")
        if self.shafts is not None and limits.within("Shafts", self.shafts, 1, limits.SHAFTS) > 1:
            game.need_gm("loose a massed volley")
        limits.modifier(self.modifier or 0)
        if self.note:
            read_note(self.note)
        if self.roll is not None:
            if not game.setting("player_rolls"):
                game.need_gm("enter a roll made by hand, unless they turn on the setting player_rolls")
            limits.within("A roll", self.roll, 1, 100)
            if self.also or len(shooters) > 1:
                raise Refusal("A roll made by hand is for one shot, and this is several. Leave out roll.")

    def marks(self, game: Game) -> list[Mark]:
        unit = game.ruleset.unit
        distance = read_distance(self.distance, unit) if self.distance else None
        crowd = roster.several(game, self.crowd) if self.crowd else []
        if self.lob:
            return [self._place(game, distance, crowd)]
        marks = [Mark(roster.named(game, self.target, "target"), distance, crowd)]
        for part in read_list(self.also) if self.also else ():
            own = (
                None if roster.is_name(game, part) else re.fullmatch(r"(.+)(?:@\s*|\sat\s+)([0-9.].*)", part)
            )
            target = roster.named(game, own[1].strip() if own else part, "target")
            marks.append(Mark(target, read_distance(own[2], unit) if own else None, crowd))
        targets = [mark.at for mark in marks if isinstance(mark.at, Fighter)]
        if len({each.id for each in targets}) < len(targets):
            raise Refusal("Multi-Target Fire needs distinct targets, and one is named twice.")
        if self.unaware and (own_ := next((each for each in targets if each.combatant.player), None)):
            game.need_gm(f"declare a player's character, such as {own_.name}, unaware")
        return marks

    def _place(self, game: Game, distance: float | None, crowd: list[Fighter]) -> Mark:
        is_name = roster.is_name(game, self.target)
        if not is_name and len(self.target) <= limits.NAME and point_in(self.target, game.ruleset.unit):
            return Mark(read_point(self.target, game.ruleset.unit), distance, crowd)
        group = roster.named_or_group(game, self.target, "target")
        placed = {each: at for each in group if (at := each.position)}
        if not placed:
            return Mark(group[0], distance, [*group[1:], *crowd])
        x, y = (sum(axis) / len(placed) for axis in zip(*placed.values(), strict=True))
        return Mark(min(placed, key=lambda each: between(placed[each], (x, y))), distance, crowd)

    def weigh(self, shooter: Fighter, marks: list[Mark]) -> list[tuple[Attempt, Shot]]:
        """Each shot as it would be loosed. Nothing is changed."""
        game = shooter.game
        weapon = arms.choose_weapon(shooter, self.weapon, self.ammo)
        ammo = arms.choose_ammo(shooter, weapon, self.ammo)
        modifier = typed_modifier(self.modifier or 0, by_gm=game.gm)
        weighed: list[tuple[Attempt, Shot]] = []
        for mark in marks:
            target, place = (mark.at, None) if isinstance(mark.at, Fighter) else (None, mark.at)
            if target and target.id == shooter.id:
                raise Refusal(f"{shooter.name} cannot shoot at themselves. Name another target.")
            try:
                distance, measured = loosing.measure(shooter, mark.at, mark.distance, weapon)
            except NoDistance:
                if not weighed:
                    raise
                distance, measured = weighed[0][0].distance, "as the first target"
            attempt = Attempt(
                shooter, target, weapon, ammo, distance, self.at or "", self.lob, len(marks), self.allow
            )
            shot = loosing.weigh(attempt, place, modifier)
            crowd = {each.id: each.who for each in (*mark.crowd, *game.ruleset.exposed(attempt))}
            exposed = tuple(who for who in crowd.values() if who.id not in (shooter.id, shot.target.id))
            weighed.append((attempt, shot.but(measured=measured, crowd=exposed)))
        return weighed

    def _shoot(self, shooter: Fighter, marks: list[Mark], shafts: int) -> str:
        game, massed = shooter.game, shafts > 1
        if not shafts:
            return ""
        shooter.need_able()
        if self.drop_aim:
            game.drop(shooter.aim)
        weighed = self.weigh(shooter, marks)
        if len(marks) > 1 and shooter.aim:
            raise Refusal(
                f"{shooter.name} is holding an aim, which cannot be combined with Multi-Target Fire.",
                Remedy("Drop aim and fire", self.but(drop_aim=True)),
            )
        first = weighed[0][0]
        loosing.check_ready(shooter, first.weapon, first.ammo, shafts * len(marks), massed=massed)
        for attempt, _ in weighed:
            if attempt.target:
                attempt.target.join()
        remarks = [
            shooter.spend_turn("shoot"),
            "rolled by hand" * (self.roll is not None),
            "unaware: declared" * (self.unaware and not game.gm),
            "aim given up" * bool(shooter.aim and weighed[0][1].lob),
        ]
        note = read_note(self.note) if self.note else ""
        dice = {} if self.roll is None else {"attack d100": self.roll}
        for attempt, shot in weighed * shafts:
            pile, left = loosing.loose(attempt, shot)
            shot = landing.land(
                game,
                shot.but(
                    number=len(game.shots),
                    unaware=self.unaware,
                    massed=massed,
                    marks=tuple(filter(None, (*attempt.marks, *remarks))),
                    note=note,
                    dice=dice,
                    pile=pile,
                    left=left,
                ),
            )
            # Every shaft of a volley has the same crowd, so only the first keeps it.
            game.shots.append(shot.but(crowd=()) if self.lob and game.shots else shot)
        return ""


class ShootAgain(Action):
    kind = "shot"

    entry: int
    as_readied: bool = False
    """With the weapon and ammunition that were readied since, whatever the shot itself used."""

    def reads(self, game: Game) -> Iterable[int]:
        return (self.entry,)

    def heavy(self, game: Game) -> bool:
        return len(game.recall(self.entry).shots) > 20

    def apply(self, game: Game) -> None:
        entry = game.recall(self.entry)
        if not entry.shots:
            raise Refusal(f"#{entry.id} is not a shot.")
        before, first = Shoot.model_validate(entry.inputs), entry.shots[0]
        alone = (
            all(shot.shooter.id == first.shooter.id for shot in entry.shots) and entry.actor == first.shooter
        )
        if first.shooter.npc:
            game.need_gm("shoot for an NPC")
        if entry.by != game.person and (before.crowd or before.also or before.lob or first.target.hidden):
            # What the GM typed may name someone hidden, and a refusal would quote it.
            game.need_gm("repeat that shot. Use /shoot")
        character = f"#{first.shooter.id}" if alone else before.character
        roster.actors(game, character)
        if entry.repeated:
            raise Refusal(
                "That shot has been repeated already. Use Shoot again on the newer card, or /shoot."
            )
        again = Shoot(
            target=before.target if before.lob else f"#{first.target.id}",
            distance=before.distance if not first.target.id else None,
            weapon=first.weapon if alone else before.weapon,
            ammo=first.ammo if alone else before.ammo,
            at=first.at or None,
            crowd=before.crowd,
            also=before.also,
            character=character,
            lob=before.lob,
            shafts=before.shafts,
        )
        game.use_button_of(entry)
        game.instead(again.but(weapon=None, ammo=None) if self.as_readied else again)


class Petition(Action):
    """A player asks the GM to allow a shot that the rules refuse."""

    kind, title = "request", "A ruling is asked for"

    shoot: Shoot
    why: str

    def apply(self, game: Game) -> None:
        shooter = roster.actor(game, self.shoot.character)
        target = self.shoot.marks(game)[0].at
        mark = target.name if isinstance(target, Fighter) else self.shoot.target
        game.say(f"{shooter.name} asks to shoot at {mark} all the same. {self.why}", shooter.who)
        earlier = (each for each in game.rows(Question, game.scene) if each.ask is Ask.ALLOW)
        game.drop(*[each for each in earlier if each.who == shooter.id])
        request = self.shoot.model_dump(mode="json", exclude_defaults=True)
        game.put(
            Question(
                scene=game.scene,
                ask=Ask.ALLOW,
                entry=game.entry,
                who=shooter.id,
                options=("allow", "refuse"),
                request=request,
            )
        )
