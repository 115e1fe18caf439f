"""A case for every kind of button and menu."""

from collections.abc import Callable

from benchmarks.campaigns import as_parts, seat_in
from benchmarks.rig import Json, Seat
from benchmarks.stage import Case, Stage, Step
from cogs.cards import care, presses
from cogs.cards.guide import MakeCharacter
from cogs.cards.ids import Press, Unknown, write_id
from cogs.cards.move_menu import MoveAbout
from cogs.cards.panel import ALONE, GROUP, HAND_OVER
from cogs.cards.party import SavedEncounterMenu
from cogs.cards.turn import ActFor
from rules.combat import roster
from rules.model.game import Game
from rules.model.questions import Question


def button_cases(stage: Stage) -> list[Case]:
    return [*_on_cards(stage), *_of_newcomers(stage), *_by_id(stage), _play_on(stage)]


def _play_on(stage: Stage) -> Case:
    """It comes last, since the turns that it starts go on after its answer."""
    rig, table = stage.rig, stage.table

    async def prepare() -> Json:
        await stage.own_turn()
        await rig.do(table.gm, "gm settings", name="npc_turns", value="auto")
        turn = await rig.do(table.gm, "turn board")
        for player in (table.archer, table.friend):
            turn = await rig.send(rig.press(player, turn, "Something else", HAND_OVER))
        return rig.press(table.gm, turn, "Play on")

    return Case("Play on", prepare)


def _on_cards(stage: Stage) -> list[Case]:
    rig, table, run = stage.rig, stage.table, stage.run
    gm, archer, friend = table.gm, table.archer, table.friend

    def taps(seat: Seat, card: Step, *labels: str, pick: str = "") -> Case:
        """Each is on the answer to the one before, and the last is measured."""

        async def prepare() -> Json:
            replies = await card()
            for label in labels[:-1]:
                replies = await rig.send(rig.press(seat, replies, label))
            return rig.press(seat, replies, labels[-1], *filter(None, [pick]))

        return Case(", then ".join(labels), prepare)

    def after(*steps: Step) -> Step:
        async def steps_before() -> list[Json]:
            return [await step() for step in steps][-1]

        return steps_before

    crossbow, bolt = ("Wooden Crossbow 80", "Standard Bolt") if stage.is_mastery else ("Crossbow", "Bolt")
    spent_crossbow = after(
        run(archer, "character equip", item=crossbow),
        run(archer, "quiver add", item=bolt, count=2),
        run(archer, "ready", weapon=crossbow),
        stage.shot,
    )
    asked_about_field = after(stage.shot, run(archer, "recover"))

    async def away() -> list[Json]:
        return await rig.send(rig.press(archer, await stage.own_turn(), "Something else", HAND_OVER))

    defence, hazard = ("Dodge", "water") if stage.is_mastery else ("Defend", "fire")
    return [
        taps(archer, stage.shot, "Shoot again"),
        taps(archer, after(stage.shot, run(archer, "ready")), "Shoot again"),
        taps(archer, spent_crossbow, "Ready and shoot"),
        taps(archer, stage.shot, "Details"),
        taps(gm, stage.shot, "Ruling"),
        taps(friend, stage.shot_at_friend, defence),
        taps(friend, after(stage.shot_at_friend, run(friend, "status")), defence),
        taps(gm, after(stage.shot_at_friend, run(gm, "status")), "Resolve all"),
        taps(gm, after(stage.shot_at_friend, run(gm, "status")), "Remind"),
        taps(gm, asked_about_field, "Hazards", pick=hazard),
        taps(gm, asked_about_field, "Field held"),
        taps(archer, run(archer, "help"), "More help", pick="shooting"),
        taps(archer, run(archer, "help"), "Practice shot"),
        taps(archer, run(archer, "character show"), "Notes"),
        taps(gm, run(gm, "gm homebrew", name=table.bow, line="range 300"), "Apply"),
        taps(friend, run(friend, "privacy"), "Download"),
        taps(friend, run(friend, "privacy"), "Erase"),
        taps(friend, run(friend, "privacy"), "Erase", "Erase me"),
        taps(gm, run(gm, "status"), "Act"),
        taps(archer, run(archer, "turn show"), "Next turn"),
        taps(archer, run(archer, "turn show"), "Post the board"),
        taps(archer, stage.own_turn, "Shoot"),
        taps(archer, stage.own_turn, "Shoot", "Bandit"),
        taps(archer, stage.own_turn, "Move"),
        taps(archer, stage.own_turn, "End turn"),
        taps(archer, stage.own_turn, "Something else", pick="delay"),
        taps(archer, away, "Take back"),
        taps(gm, stage.bandits_turn, "Let them act"),
        taps(gm, stage.bandits_turn, "Attack"),
        taps(gm, stage.bandits_turn, "Attack", "Spread"),
        taps(gm, stage.bandits_turn, "Attack", "Weapon", pick="-"),
        taps(gm, stage.bandits_turn, "Evade"),
        taps(archer, stage.won, "Loot"),
        taps(archer, stage.ended, "Recover"),
        taps(archer, after(stage.shot_at_butt, stage.damaged_arrows, run(archer, "recover")), "Repair"),
    ]


def _of_newcomers(stage: Stage) -> list[Case]:
    rig, table = stage.rig, stage.table

    async def first_command(seat: Seat, label: str) -> Json:
        return rig.press(seat, await rig.do(seat, "quiver show"), label)

    async def import_over() -> Json:
        parts = as_parts(await rig.do(table.gm, "gm export"))
        return rig.press(table.gm, await rig.do(table.gm, "gm import", **parts), "Import")

    return [
        Case("A ruleset", lambda: first_command(seat_in(), table.ruleset.capitalize())),
        Case("A template", lambda: first_command(seat_in(table.gm.channel), "Archer")),
        Case("Import", import_over),
    ]


def _by_id(stage: Stage) -> list[Case]:
    """Those that only a rare or a long card has. A button's id holds all that it needs."""
    rig, gm, run = stage.rig, stage.table.gm, stage.run

    def case(
        name: str,
        press: Callable[[Game], Press],
        *before: Step,
        pick: Callable[[Game], object] | None = None,
        seat: Seat = gm,
    ) -> Case:
        async def prepare() -> Json:
            for step in before:
                await step()
            game = await stage.game()
            control = {"custom_id": write_id(await stage.campaign(), press(game)), "type": 3 if pick else 2}
            return rig.press_control(seat, {"flags": 64}, control, *([str(pick(game))] if pick else []))

        return Case(name, prepare)

    def id_of(game: Game, name: str) -> int:
        return roster.named(game, name).id

    def asked(game: Game) -> Question:
        return game.rows(Question, game.scene)[0]

    left_hidden = run(gm, "npc edit", character="Bandit", hidden=True), run(gm, "gm end", fled="none")
    found = [
        case("An unknown button", lambda _: Unknown(), stage.bandits_turn)._replace(is_refused=True),
        case("A page of the order", lambda _: presses.OrderPage(1), stage.own_turn),
        case("A page of the status", lambda _: presses.StatusPage(1)),
        case("A page of characters", lambda _: presses.RosterPage(1)),
        case("A page of the library", lambda _: presses.LibraryPage(1), stage.saved_npc),
        case("A page of encounters", lambda _: presses.EncountersPage(1), stage.saved_encounter),
        case("A page of details", lambda game: presses.DetailsPage(game.last_entry, 1), stage.shot),
        case("A page of history", lambda game: presses.HistoryPage(game.entry, id_of(game, "Archer"))),
        case("A page of the log", lambda game: presses.LogPage(game.last_entry)),
        case("A page of help", lambda _: presses.HelpTopic("bestiary")),
        case("Make a character", lambda _: MakeCharacter(), seat=seat_in(gm.channel)),
        case("Post it", lambda game: presses.Post(game.last_entry), stage.shot),
        case("Keep them", lambda game: presses.Keep(game.last_entry), *left_hidden),
        case("Let time pass", lambda _: care.ChooseTime()),
        case("Minutes pass", lambda game: presses.PassTime(game.last_entry), stage.ended),
        case("End the fight", lambda game: presses.EndFight(game.encounter_of(game.scene)), stage.own_turn),
        case(
            "Leave out",
            lambda game: presses.LeaveOut(game.encounter_of(game.scene), id_of(game, "Friend")),
            run(gm, "turn order"),
        ),
        case(
            "A saved encounter",
            lambda _: SavedEncounterMenu(),
            stage.saved_encounter,
            pick=lambda _: "Ambush",
        ),
        case("Someone else", lambda _: ActFor(), pick=lambda game: f"{GROUP}{id_of(game, 'Bandit 1')}"),
        case(
            "Towards someone else",
            lambda game: MoveAbout(f"{ALONE}{id_of(game, 'Archer')}", game.last_entry),
            pick=lambda game: id_of(game, "Bandit 2"),
        ),
        case(
            "An answer from a menu",
            lambda game: presses.AnswerMenu("afar", game.scene, asked(game).id),
            stage.shot_at_friend,
            pick=lambda game: asked(game).options[0],
        ),
    ]
    if stage.is_mastery:
        stunned = run(gm, "gm condition", character="Friend", condition="stunned")
        found += [
            case(
                "Shake it off",
                lambda game: presses.ShakeItOff(id_of(game, "Friend"), game.last_entry),
                stunned,
            ),
            case(
                "Ground",
                lambda game: presses.GroundMenu(game.scene, asked(game).id, "", 0),
                stage.shot,
                run(stage.table.archer, "recover"),
                pick=lambda game: next(iter(game.book.grounds)),
            ),
            case("Staunch", lambda game: presses.Staunch(id_of(game, "Friend")), stage.bleeding),
            case("Treat", lambda game: care.Treat(id_of(game, "Friend")), stage.wounded),
        ]
    return found
