"""Keeping a channel for the GMs to prepare in, and opening it again."""

from rules.actions.action import Action
from rules.combat import preparation
from rules.combat.wording import called
from rules.engine.errors import NothingToDo, Refusal
from rules.engine.events import Event, Wording
from rules.engine.steps import Step
from rules.model.game import Game


class MayReachPlayers(Refusal):
    """A warning. Its steps go ahead."""


class ChannelMarked(Event, frozen=True, tag="channel_marked"):
    private: bool = False

    def title(self) -> str:
        return "For GMs only" if self.private else "Open to players"

    def text(self, words: Wording) -> str:
        if self.private:
            return (
                "This channel is kept for GMs. What you prepare here from now on stays out of the players' "
                "log, and they cannot play here. /gm setup private:False opens it."
            )
        return "Players can play here, and what is done here from now on is in their log."


class MarkChannel(Action, frozen=True, tag="mark_channel"):
    kind, gm_only, final = "channel", "say whom a channel is for", True

    private: bool
    confirmed: bool = False

    def apply(self, game: Game) -> None:
        scene = preparation.scene_here(game)
        if scene.private == self.private:
            raise NothingToDo(f"This channel is {'for GMs' if self.private else 'open to players'} already.")
        if not self.confirmed:
            self._warn(game, was_for_gms=scene.gms_only)
        game.put(scene.kept_for_gms(game.last_entry) if self.private else scene.opened(game.entry))
        game.emit(ChannelMarked(self.private))

    def _warn(self, game: Game, *, was_for_gms: bool) -> None:
        go_ahead = (self.but(confirmed=True),)
        in_sight = [who for who in game.battlefield.npcs.values() if not who.hidden]
        if was_for_gms and in_sight and not self.private:
            raise MayReachPlayers(
                f"Players would see {called(in_sight)}. Hide or remove them first, or open it as it is.",
                Step("Open it", go_ahead),
            )
        if self.private and not was_for_gms and preparation.has_characters(game):
            raise Refusal(
                "Characters are in this channel's encounter, and their players could no longer play here.",
                Step("Keep it for GMs", go_ahead),
            )


def warn_if_players_would_see(game: Game, bringing_on_npcs: Action) -> None:
    """The GM is asked once, in a channel that may be where they prepare though a player has used it."""
    if preparation.is_in_doubt(game):
        raise MayReachPlayers(
            "A player has given a command in this channel, so NPCs in sight here are in the players' log. "
            "Is it where you prepare?",
            Step("Yes, keep it for GMs", (MarkChannel(private=True), bringing_on_npcs)),
            Step("No, we play here", (MarkChannel(private=False), bringing_on_npcs)),
        )


def keep_for_gms_on_saving(game: Game) -> None:
    """Saving where only GMs have been, while the players have a channel of their own, is preparation."""
    scene = preparation.scene_here(game)
    if scene.gms_only and scene.private is None and preparation.table_scene(game, scene.id) != scene.id:
        game.put(scene.kept_for_gms(game.last_entry))
        game.emit(ChannelMarked(private=True))
