"""A seeded table that plays a fight by its buttons, and holds the bot to its promises after every press."""

import json
from collections import Counter

from rules.combat import movement, roster
from rules.combat.turns import has_acted, squad_up
from rules.model.campaign import Person
from rules.model.combatant import Combatant
from rules.model.encounter import Position
from rules.model.ruleset import ruleset_of
from tests.support.quick_table import GM, USERS, label_of
from tests.support.random_fights import HIDDEN

LAST_ROUND = 12
"""After it whoever is up surrenders, so that a stand-off ends."""
_RECENT = 6
_WEIGHTS = {
    "End the fight": 60,
    "Shoot": 20,
    "Strike": 20,
    "Attack": 30,
    "Ready": 10,
    "Stand up": 10,
    "Let them act": 20,
    "Send them in": 8,
    "Flee": 0.3,
    "Surrender": 0.3,
    "Something else": 0.5,
    "End turn": 0.5,
}
_OVERRULINGS = ("Put them there", "Allow")
"""By these a GM moves someone further than the rules would."""
_OFFERS = ("act", "do", "else", "change")
_ALWAYS_WORK = ("details", "rule", "board")


def kind_of(control):
    return control["custom_id"].split(":")[2]


class ButtonPlayer:
    def __init__(self, table, rng):
        self.table, self.rng = table, rng
        self.trail, self.pressed = [], Counter()
        self._old_controls = []
        self._was_revealed = False

    async def play(self):
        """Sometimes a few deeds with no order; then from the order's beginning until the field is cleared."""
        for _ in range(self.rng.choice((0, 0, 3, 6))):
            await self._act_from_status()
        await self.table.run(GM, "turn order")
        await self._check()
        for _ in range(600):
            game = await self.table.game()
            if not game.turn.round:
                await self._clear_the_field()
                return
            if self.rng.random() < 0.1:
                await self._interrupt(game)
            else:
                await self._take_a_turn(game)
        raise AssertionError("The fight did not end.")

    async def _take_a_turn(self, game):
        message, squad = self.table.public[-1], squad_up(game)
        user = GM if "First:" in message.text or self.rng.random() < 0.1 else _user_of(game, squad)
        ways_to_stop = [
            each for each in message.controls if each.get("label") in ("Surrender", "End the fight")
        ]
        giving_up = game.turn.round > LAST_ROUND and bool(ways_to_stop)
        control = ways_to_stop[-1] if giving_up else self._choose(message.controls)
        user = GM if _is_the_gms(control) else user
        if kind_of(control) == "back":
            user = await self._someone_who_may(message, control)
        await self._follow(await self._press(user, message, control))

    async def _someone_who_may(self, card, control):
        """A button is dead if it would be refused whoever pressed it."""
        values, refusals = [each["value"] for each in control.get("options", ())[:1]], []
        for user in USERS:
            refusals.append(await self.table.dead_end(user, card, control, values))
            if not refusals[-1]:
                return user
        raise AssertionError(f"dead {label_of(control)}: {refusals[0]}\non {card.text}")

    async def _follow(self, reply):
        """Through whatever menus and forms a press has opened."""
        for _ in range(6):
            if reply.form:
                reply = await self._fill_in(reply)
            elif (card := reply.private) and (controls := [each for each in card.controls if _acts(each)]):
                reply = await self._press(reply.user, card, self._choose(controls))
            else:
                return

    def _choose(self, controls):
        return self.rng.choices(controls, [_weight(each) for each in controls])[0]

    def _values(self, control):
        options = control.get("options", ())
        if not options:
            return []
        several = self.rng.randint(1, min(2, control["max_values"]))
        return list(dict.fromkeys(self._choose(options)["value"] for _ in range(several)))

    async def _press(self, user, message, control, *, may_be_stale=False):
        values, before = self._values(control), await self.table.game()
        self.trail.append(f"user{user}: {label_of(control)} {values or ''} on {message.text!r}")
        self.pressed[kind_of(control)] += 1
        self._old_controls += [(user, message, each) for each in message.controls if _acts(each)]
        reply = await self.table.press(user, message, control, values)
        if reply.refusal:
            self.trail.append(reply.refusal)
            assert (await self.table.game()).last_entry == before.last_entry
            assert may_be_stale or _asks_for_more(control, reply), f"{label_of(control)}: {reply.refusal}"
        await self._check(overruled=label_of(control).startswith(_OVERRULINGS))
        return reply

    async def _fill_in(self, opened):
        """What is typed may well be refused."""
        rng, step = self.rng, (await self.table.game()).book.arms_length
        typed = {
            "typed": f"{rng.randint(1, 12) * step:g}",
            "distance": f"{rng.randint(1, 12) * step:g}",
            "outcome": rng.choice(("hit", "miss", "dice")),
            "shot": "1",
            "text": str(rng.randint(1, 12)),
            "field": rng.choice(("held", "held", "held", "lost")),
        }
        self.trail.append(f"form {opened.form['title']}: {typed}")
        reply = await self.table.submit(opened, **typed)
        self.trail.append(reply.refusal)
        assert not (reply.refusal and opened.form["title"] == "End the fight"), reply.refusal
        await self._check()
        return reply

    async def _interrupt(self, game):
        rng, table = self.rng, self.table
        cards = [(card, each) for card in table.public[-_RECENT:] for each in card.controls]
        what = rng.choices(("undo", "card", "stale", "status", "restart"), (6, 8, 6, 3, 1))[0]
        self.trail.append(what)
        self.pressed[what] += 1
        if what == "undo" and game.turn.entry and (game.turn.round > 1 or len(game.turn.ahead) > 1):
            reply = await table.run(GM, "undo")
            await self._check()
            if reply.private and reply.private.controls and reply.refusal:
                await table.press(GM, reply.private, reply.private.controls[0])
        elif what == "card":
            card, control = rng.choice(cards)
            if not card.is_turn:
                await self._follow(await self._press(GM, card, control))
        elif what == "stale" and self._old_controls:
            await self._press(*rng.choice(self._old_controls[-30:]), may_be_stale=True)
        elif what == "status":
            await self._act_from_status()
        elif what == "restart":
            await table.stop()
            await table.start()
        await self._check()

    async def _act_from_status(self):
        reply = await self.table.do(self.rng.choice(USERS), "status")
        controls = [each for each in reply.private.controls if kind_of(each) not in ("savedfight", "rest")]
        await self._follow(await self._press(reply.user, reply.private, self._choose(controls)))

    async def _clear_the_field(self):
        """Every button that the end has brought, until none is left that gathers anything."""
        for kind in ("recover", "loot", "repair"):
            for user in self.rng.sample(USERS, 3):
                found = [(card, each) for card in self.table.public[-_RECENT:] for each in card.controls]
                for card, control in [each for each in found if kind_of(each[1]) == kind][-1:]:
                    if not await self.table.dead_end(user, card, control):
                        await self._follow(await self._press(user, card, control))

    async def _check(self, *, overruled=False):
        table, game = self.table, await self.table.game()
        shown, table.seen_by_players = json.dumps(table.seen_by_players), []
        if not self._was_revealed:
            self._was_revealed = any(map(_reveals, table.played))
        assert self._was_revealed or HIDDEN not in shown, shown
        self._check_the_turn(game)
        played, table.played = table.played, []
        for done in played[overruled:]:
            self._check_movement(done)
        if played:
            await self._check_recent_cards()

    def _check_the_turn(self, game):
        public, squad = self.table.public, squad_up(game)
        turns, boards = [each for each in public if each.is_turn], [each for each in public if each.is_board]
        if not game.turn.round:
            assert not turns
            return
        assert turns == public[-1:], [each.title for each in public[-3:]]
        (message,), (board,) = turns, boards
        name, round_ = squad and squad.name, f"Round {game.turn.round}"
        assert message.title == (f"{round_} · {name}'s turn" if squad else round_)
        assert board.title == (f"{round_} · {name} to act" if squad else round_)
        labels = [label_of(each) for each in message.controls]
        assert labels != ["Status"], message.text
        assert "Status" in labels, message.text
        if squad and any(not has_acted(each) for each in squad.able):
            assert labels != ["End turn", "Status"], message.text

    def _check_movement(self, done):
        """Half of Move for anyone who attacks, and double for a run."""
        after, entry = done.game, done.entry
        before = self.table.bot.campaigns.game(after.base, after.actor)
        if not (before.turn.round and after.turn.round) or entry.kind == "undo":
            return
        attackers = {each.attacker.id for each in entry.attacks if each.declared.counters is None}
        for change in entry.changes:
            if isinstance(change.before, Position) and change.after:
                fighter = roster.known(before, change.before.who)
                move = ruleset_of(before).pace(fighter).move
                gone = movement.moved(fighter) + change.before.at.level_distance_to(change.after.at)
                most = move / 2 if fighter.id in attackers else 2 * move
                assert gone <= most + 0.01, f"{fighter.name} went {gone}, with a Move of {move}"

    async def _check_recent_cards(self):
        for card in self.table.public[-_RECENT:]:
            for control in () if card.is_turn else card.controls:
                if kind_of(control) not in _ALWAYS_WORK:
                    await self._someone_who_may(card, control)


def _reveals(done):
    """As Send them in does."""
    return any(each.name == HIDDEN and not each.hidden for each in done.campaign.every(Combatant))


def _user_of(game, squad):
    player = squad and squad.fighters[0].combatant.player
    return game.get(Person, 0, player).user if player else GM


def _is_the_gms(control):
    return kind_of(control) in ("end", "resolve")


def _acts(control):
    return kind_of(control) not in ("details", "detailpage", "help")


def _weight(control):
    label = label_of(control)
    usual = 8 if control.get("style") in (1, 3) else 1
    return next((weight for start, weight in _WEIGHTS.items() if label.startswith(start)), usual)


def _asks_for_more(control, reply):
    """A refusal with buttons that lead on, as Staunch has Go to Bob. A turn's offers must never need one."""
    only_opens = control["custom_id"].endswith(":open")
    only_asks = label_of(control).startswith(("Ask the GM", "Overrule it"))
    is_offer = kind_of(control) in _OFFERS and not (only_opens or only_asks)
    return bool(reply.private.controls) and not is_offer
