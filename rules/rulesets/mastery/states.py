"""The states of shock, when people set them by name."""

from rules.model.affliction import Affliction
from rules.rulesets.mastery.fighter import MasteryFighter
from rules.rulesets.mastery.rows import rank, state_from


class ShockAffliction(Affliction[MasteryFighter]):
    @property
    def is_suffered(self) -> bool:
        return self.fighter.state == self.name

    @property
    def worse(self) -> str:
        state = self.fighter.state
        return state if rank(state) > rank(self.name) else ""

    @property
    def is_as_bad_as_what_waits(self) -> bool:
        return self.is_suffered and self.fighter.state_with_waiting == self.name

    @property
    def only_gm_lifts(self) -> bool:
        return not all(each.own_choice for each in self.fighter.shocks)

    def outlasts(self, entry: int) -> bool:
        return state_from(each for each in self.fighter.shocks if each.entry != entry).state == self.name

    def impose(self) -> None:
        fighter, game = self.fighter, self.fighter.game
        if not self.is_suffered:
            fighter.add_shock(state=self.name, own_choice=not game.gm)
        elif game.gm:
            for each in fighter.shocks:
                game.put(each.but(own_choice=False))

    def lift(self) -> None:
        self.fighter.end_shock()

    def expire(self, entry: int) -> None:
        super().expire(entry)
        imposed = [each for each in self.fighter.shocks if (each.entry, each.state) == (entry, self.name)]
        self.fighter.game.drop(*imposed)


def imposed_state(fighter: MasteryFighter) -> str:
    state, since = fighter.shock
    return state if since and since.state and not (since.follows or since.is_from_attack) else ""
