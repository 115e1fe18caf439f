"""Forms. What is submitted goes down the road like any command, and is checked again there."""

import re
from collections.abc import Callable

import discord

from cogs.cards.text import capital, clip
from cogs.road import road_of
from cogs.visit import Visit
from rules.actions.action import Action
from rules.actions.ruling import Rule
from rules.actions.shoot import Shoot
from rules.combat.visibility import SeenEntry
from rules.engine import limits
from rules.model.fighter import Fighter
from rules.model.game import Game
from rules.parsing.numbers import read_whole
from rules.parsing.stats import stats_line

Values = dict[str, str]


class Form(discord.ui.Modal):
    def __init__(self, title: str, make: Callable[[Values], Action], *, in_place: bool = False) -> None:
        super().__init__(title=clip(title, 45), timeout=3600)
        self._make = make
        self._in_place = in_place
        self._inputs: dict[str, discord.ui.TextInput[Form] | discord.ui.Select[Form]] = {}

    def text(
        self,
        key: str,
        label: str,
        hint: str = "",
        *,
        default: str = "",
        most: int = limits.NAME,
        required: bool = False,
    ) -> "Form":
        style = discord.TextStyle.paragraph if most > limits.NAME * 2 else discord.TextStyle.short
        self._inputs[key] = discord.ui.TextInput(
            custom_id=key,
            style=style,
            placeholder=hint or None,
            default=default or None,
            max_length=most,
            required=required,
        )
        return self.add_item(discord.ui.Label(text=label, component=self._inputs[key]))

    def menu(self, key: str, label: str, hint: str, *values: str) -> "Form":
        options = [discord.SelectOption(label=capital(value), value=value) for value in values]
        self._inputs[key] = discord.ui.Select(
            custom_id=key, placeholder=hint, options=options, required=False, min_values=0
        )
        return self.add_item(discord.ui.Label(text=label, component=self._inputs[key]))

    async def on_submit(self, interaction: discord.Interaction) -> None:
        values = {
            key: ("".join(each.values) if isinstance(each, discord.ui.Select) else each.value).strip()
            for key, each in self._inputs.items()
        }

        async def work(visit: Visit) -> None:
            await visit.act(self._make(values), in_place=self._in_place)

        await road_of(interaction).serve(interaction, work)


def stats_form(fighter: Fighter, make: Callable[[Values], Action]) -> Form:
    stats = fighter.game.ruleset.stats
    form = Form(f"Stats of {fighter.name}", make)
    hint = f"{stats[0]} 12, {stats[1]} 14"
    return form.text(
        "stats",
        "Whatever is left out takes its default",
        hint,
        default=stats_line(fighter.sheet.stats),
        most=limits.LINE,
    )


def distance_form(order: Shoot) -> Form:
    form = Form("How far?", lambda values: order.but(distance=values["distance"]))
    return form.text("distance", "Distance", "Such as 120, 40 yards or 36.5 m", required=True)


def ruling_form(game: Game, entry: SeenEntry) -> Form:
    def make(values: Values) -> Rule:
        blow = re.fullmatch(r"(.*?)[\s,]*([+-]?[0-9]*)", values["blow"], re.DOTALL)
        assert blow is not None
        numbers = {"shot": values.get("shot"), "modifier": values["modifier"], "damage": blow[2]}
        words = {
            "outcome": values["outcome"],
            "target": values.get("target"),
            "location": blow[1],
            "reason": values["reason"],
        }
        typed = {key: read_whole(text) for key, text in numbers.items() if text} | {
            key: text for key, text in words.items() if text
        }
        return Rule.model_validate({"entry": entry.id, **typed})

    form = Form(f"Ruling on #{entry.id}", make)
    if len(entry.shots) > 1:
        form.text("shot", "Which shot", f"Its number on the card, 1 to {len(entry.shots)}", required=True)
    form.menu("outcome", "Outcome", "As the dice say", "hit", "miss")
    form.text("modifier", "Modifier", "Such as -20. The same d100 is kept")
    if len(entry.shots) == 1:
        form.text("target", "Another target", "A name")
    label, hint = (
        ("Location, impact, or both", "Such as: left forearm 9")
        if game.book.bodies
        else ("Damage", "After armour")
    )
    return form.text("blow", label, hint).text("reason", "Reason", "Shown to everyone", most=limits.NOTE)
