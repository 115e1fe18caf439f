"""The kinds of button and menu that several cards share. A cog answers each with `@pressed`."""

from typing import Literal

from cogs.cards.ids import Press


class Answer(Press, frozen=True, tag="answer"):
    """On the question's own card, which the result replaces."""

    scene: int
    question: str
    option: str
    ground: str | None = None
    hazards: int | None = None


class AnswerFromAfar(Answer, frozen=True, tag="afar"):
    """On any other card. The result is a new one."""


class AnswerMenu(Press, frozen=True, tag="pick"):
    """For a question with more options than a row holds."""

    where: Literal["answer", "afar"]
    scene: int
    question: str


class GroundMenu(Press, frozen=True, tag="ground"):
    scene: int
    question: str
    ground: str
    hazards: int


class HazardsMenu(GroundMenu, frozen=True, tag="hazards"):
    pass


class ResolveAll(Press, frozen=True, tag="resolve"):
    pass


class AttackAgain(Press, frozen=True, tag="again"):
    entry: int


class ReadyAndShoot(Press, frozen=True, tag="rearm"):
    entry: int


class ShootAsReadied(Press, frozen=True, tag="repeat"):
    who: int
    readied: int
    way: str | None = None
    """The code of what was readied, unless that is secret."""


class Details(Press, frozen=True, tag="details"):
    entry: int
    page: int


class DetailsPage(Details, frozen=True, tag="detailpage"):
    """On the details themselves, which it replaces."""


class Ruling(Press, frozen=True, tag="rule"):
    entry: int


class Post(Press, frozen=True, tag="post"):
    """Offered where the bot may not post a message of its own."""

    entry: int


class EndFight(Press, frozen=True, tag="end"):
    encounter: int


class Recover(Press, frozen=True, tag="recover"):
    pass


class Loot(Press, frozen=True, tag="loot"):
    pass


class Repair(Press, frozen=True, tag="repair"):
    who: int
    after: int


class Keep(Press, frozen=True, tag="keep"):
    entry: int


class ShakeItOff(Press, frozen=True, tag="rally"):
    who: int
    as_of: int


class Staunch(Press, frozen=True, tag="staunch"):
    patient: int


class PassTime(Press, frozen=True, tag="time"):
    as_of: int
    minutes: int | None = None


class NextTurn(Press, frozen=True, tag="turn"):
    as_of: int


class Act(Press, frozen=True, tag="panel"):
    """Opens the buttons of a turn, whoever's turn it is."""


class PostBoard(Press, frozen=True, tag="board"):
    pass


class Remind(Press, frozen=True, tag="remind"):
    person: int


class OrderPage(Press, frozen=True, tag="order"):
    page: int


class StatusPage(Press, frozen=True, tag="status"):
    page: int


class RosterPage(Press, frozen=True, tag="roster"):
    page: int


class LibraryPage(Press, frozen=True, tag="library"):
    page: int


class EncountersPage(Press, frozen=True, tag="encounters"):
    page: int


class LogPage(Press, frozen=True, tag="log"):
    before: int


class HistoryPage(Press, frozen=True, tag="history"):
    before: int
    who: int


class TakeStep(Press, frozen=True, tag="offer"):
    """Plays a stored next step."""

    token: str


class ChooseTemplate(Press, frozen=True, tag="template"):
    template: str
    token: str


class Import(Press, frozen=True, tag="import"):
    token: str


class ChooseRuleset(Press, frozen=True, tag="setup"):
    needs_campaign = False
    ruleset: str
    token: str


class HelpTopic(Press, frozen=True, tag="help"):
    needs_campaign = False
    topic: str
    page: int = 0


class Download(Press, frozen=True, tag="download"):
    needs_campaign = False


class Erase(Press, frozen=True, tag="erase"):
    needs_campaign = False


class ConfirmErase(Press, frozen=True, tag="eraseme"):
    needs_campaign = False
    user: int


class LeaveOut(Press, frozen=True, tag="leaveout"):
    """On the card that begins a fight. Without a character it is a menu of them."""

    encounter: int
    who: int | None = None
