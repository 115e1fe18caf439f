"""Taking an offer, which is what a turn's button does."""

from collections.abc import Iterable

from rules.actions.action import perform
from rules.actions.deeds.advance import StandUp
from rules.actions.offers import single, squads
from rules.actions.offers.offer import Choice, Offer, Option
from rules.actions.turns.take_turn import PartOfATurn, need_to_play, squad_of_turn
from rules.combat import roster
from rules.combat.events import PassedOver
from rules.combat.questions import entries_waiting
from rules.combat.turns import Squad, squad_of
from rules.engine.errors import Forbidden, Gone, Refusal, Stale
from rules.engine.steps import Form, Step
from rules.model.combatant import Once
from rules.model.fighter import Fighter
from rules.model.game import Game


class NeedsTyping(Refusal):
    """An open offer with a blank to fill in, such as a distance that nobody has given."""

    def __init__(self, blank: Form) -> None:
        super().__init__(blank.title)
        self.blank = blank


class TakeOffer(PartOfATurn, frozen=True, kw_only=True, tag="take_offer"):
    """The offer is found afresh as things stand, so it does what its button showed or nothing."""

    safe_options = ("turn", "who", "group", "option", "way", "at", "targets", "typed", "fallen_too", "drawn")

    who: int = 0
    """Whom it is for, if it is not for whoever's turn it is."""
    group: bool = False
    """Whether that is with their group."""
    option: Option
    way: str = ""
    at: str = ""
    targets: tuple[int, ...] = ()
    typed: str = ""
    """What fills in the offer's blank."""
    fallen_too: bool = False
    """Whether its target was known to be out of the fight."""
    drawn: int = 0
    """For a private menu, the last entry when it was opened. It works only if they have not acted since."""

    @property
    def choice(self) -> Choice:
        return Choice(self.option, self.way, self.at, self.targets)

    def reads(self, game: Game) -> Iterable[int]:
        return entries_waiting(game) if self.option is Option.FLEE else ()

    def play(self, game: Game) -> bool:
        squad = squad_meant(game, self.turn, self.who, group=self.group)
        if self.option is Option.END_TURN:
            return True
        menu = Once("panel", self.drawn, squad.fighters[0].id)
        if self.drawn and game.is_spent(menu):
            raise Stale(self.when_spent)
        for target in (roster.named(game, who) for who in self.targets):
            if target.out and not self.fallen_too:
                raise Stale(f"{target.name} is {target.out} now. Choose another target.")
        roster.actors(game, tuple(each.id for each in squad.able or squad.fighters))
        subject = game.draft.subject
        try:
            if squads.is_group(squad):
                ends_turn = _play_for_group(squad, self.choice, self.typed)
            else:
                ends_turn = play_offer(single.offer_of(squads.leader(squad), self.choice), self.typed)
        except NeedsTyping as asked:
            form = asked.blank.but(fields=(asked.blank.fields[0].but(name="typed"),))
            asked.steps = (Step(form.title, (self,), form),)
            raise
        # What ends a turn cannot be done twice in any case.
        if self.drawn and not (self.turn and ends_turn):
            game.put(menu.pressed_at(game.entry))
        game.draft.subject = subject
        return ends_turn


def squad_meant(game: Game, turn: int, who: int, *, group: bool) -> Squad:
    """If this user may act for them."""
    if turn:
        squad = squad_of_turn(game, turn)
        if squad is None:
            raise Gone("Nobody is left who can take this turn.")
    else:
        fighter = roster.named(game, who)
        squad = squad_of(fighter) if group else Squad.alone(fighter)
    need_to_play(game, squad)
    return squad


def play_offer(offer: Offer, typed: str = "") -> bool:
    """Returns whether it is one that uses the turn up."""
    deeds = offer.deeds
    if offer.obstacle:
        if isinstance(offer.obstacle, Forbidden) and len(deeds) == 1:
            # The deed's own refusal comes with the ways round it, such as asking the GM.
            deeds[0].check(offer.fighter.game)
        raise offer.obstacle
    if offer.blank and not typed:
        raise NeedsTyping(offer.blank)
    if offer.blank:
        deeds = (*deeds[:-1], deeds[-1].but(**{offer.blank.fields[0].name: typed}))
    for deed in deeds:
        perform(offer.fighter.game, deed)
    return any(deed.uses_the_turn for deed in deeds)


def _play_for_group(squad: Squad, choice: Choice, typed: str) -> bool:
    """One member after another, so that each finds the field as the last has left it."""
    game, ends_turn = squad.fighters[0].game, False
    if choice.option is Option.GO_TO:
        offer = single.offer_of(squads.leader(squad), choice)
        offer.deeds = tuple(deed.but(character=tuple(each.id for each in squad.able)) for deed in offer.deeds)
        return play_offer(offer, typed)
    orders, refused = squads.orders(squad, choice), dict[Fighter, Refusal]()
    for member, own in orders:
        rises = squads.rises_first(member, own)
        if rises:
            perform(game, StandUp(member.id))
        part = squads.part_of(member, own)
        if part.is_open:
            ends_turn |= play_offer(part, typed)
        elif part.obstacle and not rises:
            refused[member] = part.obstacle
    if len(refused) == len(orders):
        raise next(iter(refused.values()))
    if choice.option not in (Option.READY, Option.MEND, Option.STAND):
        for member, why in refused.items():
            member.tell(PassedOver(member.who, why.reason, why.cause), numbers=True)
    as_one_entry(game)
    return ends_turn


def as_one_entry(game: Game) -> None:
    """After several have acted apart, the entry is known by its attacks, and is no single one to repeat."""
    game.draft.request = {}
    if game.draft.attacks:
        game.draft.kind = game.draft.attacks[0].declared.kind.value
