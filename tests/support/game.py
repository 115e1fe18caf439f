"""A campaign played straight through the rules, with no Discord and no database."""

import msgspec
import pytest

from data.catalogue import book
from rules import storage
from rules.actions.action import Action, check_allowed
from rules.actions.deeds.shoot import Shoot
from rules.actions.deeds.strike import Strike
from rules.actions.people.characters import CreateCharacter
from rules.actions.people.npcs import AddNpc
from rules.actions.play import play
from rules.actions.rulings.answer import Answer
from rules.actions.table.campaign import ChangeSetting, SetUp
from rules.combat import roster
from rules.engine.stored import encode
from rules.model.ammunition import Tally
from rules.model.campaign import Campaign
from rules.model.game import Actor, Game
from rules.model.questions import Question
from tests.support.dice import Loaded

GM, ANN, BOB = Actor(1, "Gwen", 10), Actor(2, "Ann", 10), Actor(3, "Bob", 10)


def events(record, kind):
    """Those of one class, of an entry or an attack."""
    every = record.declared.remarks + record.result.events if hasattr(record, "result") else record.events
    return [each for each in every if isinstance(each, kind)]


def event(record, kind):
    (found,) = events(record, kind)
    return found


def as_read_back(action):
    """After it has been stored behind a button."""
    return msgspec.json.decode(msgspec.json.encode(action), type=storage.any_of(Action))


class Playthrough:
    def __init__(self, ruleset="mastery", seed=0, **settings):
        """`ruleset` is a name or a Ruleset."""
        self.state = Campaign.of(book(ruleset) if isinstance(ruleset, str) else ruleset)
        self.log = {}
        self.dice = Loaded(seed)
        self.do(SetUp("Test"))
        for name, value in settings.items():
            self.do(ChangeSetting(name, str(value)))

    def view(self, by=GM):
        return Game(self.state, by, self.dice)

    def do(self, action, by=GM, **dice):
        """Play an action and return its entry, as it reads back from storage. Keywords load the dice."""
        self.dice.load(**dice)
        game, asked = self.view(by), set()
        check_allowed(game, action)
        while wanted := set(action.reads(game)) - asked:
            asked |= wanted
            game.past = {each: self.log[each] for each in asked if each in self.log}
        done = play(game, action)
        self.state = done.campaign
        self.log |= {entry.id: storage.read_entry(encode(entry)) for entry in (*done.rewritten, done.entry)}
        return self.log[done.entry.id]

    def rows(self):
        """The whole state, in a form that can be compared."""
        return sorted(map(encode, self.state.all_rows()))

    def refuses(self, kind, deed, *args, match=None, **options):
        """It must be refused with that class of refusal, and leave every row as it was."""
        before = self.rows()
        with pytest.raises(kind, match=match) as caught:
            deed(*args, **options)
        assert self.rows() == before
        return caught.value

    def character(self, name="Ann", template="archer", stats=None, by=ANN):
        self.do(CreateCharacter(name, template, stats), by)

    def npc(self, name="Bandit", **options):
        self.do(AddNpc(name, **options))

    def shoot(self, target, by=ANN, dice=None, **options):
        """The first attack of the entry."""
        return self.do(Shoot(target=target, **options), by, **(dice or {})).attacks[0]

    def strike(self, target, by=ANN, dice=None, **options):
        return self.do(Strike(target=target, **options), by, **(dice or {})).attacks[0]

    @property
    def questions(self):
        return self.state.every(Question)

    def answer(self, option, by=GM, dice=None, **more):
        """Answer the oldest question that has this option. Returns its attack, if it is about one."""
        question = next(each for each in self.questions if option in each.options)
        self.do(Answer(question.scene, question.id, option, **more), by, **(dice or {}))
        return self.log[question.entry].attacks[question.number] if question.about_attack else None

    def now(self, attack):
        """The attack as answers and rulings have left it."""
        return self.log[attack.entry].attacks[attack.number]

    def fighter(self, name):
        return roster.named(self.view(), name)

    def tally(self, name, item):
        return self.state.quiver(self.fighter(name).id).get(item, Tally())
