"""A campaign played straight through the rules, with no Discord and no database."""

from data.catalogue import book
from rules.actions.action import check_allowed, play
from rules.actions.answer import Answer
from rules.actions.characters import CreateCharacter
from rules.actions.npcs import AddNpc
from rules.actions.shoot import Shoot
from rules.actions.table import ChangeSetting, Found
from rules.combat import roster
from rules.model.ammunition import Tally
from rules.model.campaign import Campaign
from rules.model.game import Actor, Game
from rules.rows import Question
from tests.support.dice import Loaded

GM, ANN, BOB = Actor(1, "Gwen", 10), Actor(2, "Ann", 10), Actor(3, "Bob", 10)


class Playthrough:
    def __init__(self, ruleset="mastery", seed=0, **settings):
        self.state = Campaign.of(book(ruleset))
        self.log = {}
        self.dice = Loaded(seed)
        self.do(Found(name="Test"))
        for name, value in settings.items():
            self.do(ChangeSetting(name=name, value=str(value)))

    def view(self, by=GM):
        return Game(self.state, by, self.dice)

    def do(self, action, by=GM, **dice):
        """Play an action and return its entry. Keywords load the dice."""
        self.dice.load(**dice)
        draft, asked = self.view(by), set()
        check_allowed(draft, action)
        while wanted := set(action.reads(draft)) - asked:
            asked |= wanted
            draft.past = {each: self.log[each] for each in asked if each in self.log}
        done = play(draft, action)
        self.state = done.campaign
        self.log |= {entry.id: entry for entry in (*done.rewritten, done.entry)}
        return done.entry

    def character(self, name="Ann", template="archer", stats=None, by=ANN):
        self.do(CreateCharacter(name=name, template=template, stats=stats), by)

    def npc(self, name="Bandit", **options):
        self.do(AddNpc(name=name, **options))

    def shoot(self, target, by=ANN, dice=None, **options):
        """The first shot of the entry."""
        return self.do(Shoot(target=target, **options), by, **(dice or {})).shots[0]

    @property
    def questions(self):
        return list(self.state.every(Question))

    def answer(self, option, by=GM, dice=None, **more):
        """Answer the oldest question that has this option. Returns its shot, if it is about one."""
        question = next(each for each in self.questions if option in each.options)
        self.do(Answer(scene=question.scene, question=question.id, option=option, **more), by, **(dice or {}))
        shots = self.log[question.entry].shots
        return shots[question.shot] if shots else None

    def now(self, shot):
        """The shot as answers and rulings have left it."""
        return self.log[shot.entry].shots[shot.number]

    def fighter(self, name):
        return roster.named(self.view(), name)

    def tally(self, name, item):
        return self.state.quiver(self.fighter(name).id).get(item, Tally())
