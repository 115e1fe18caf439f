"""A short fight through the real commands, as plain text."""

import re
import sys
import textwrap
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import discord

from bot.demo.script import SCENES, Pressed, Typed, fight, skirmish
from bot.demo.stage import Stage, button_labels, open_stage

_PLAINER = str.maketrans(
    {
        "→": "->",
        "−": "-",
        "–": "-",
        "×": "x",
        "·": "|",
        "…": "...",
        "⚠": "!",
        "▶": ">",
        "\N{EM SPACE}": " ",
        "\ufe0f": "",
    }
)


def _card(message: discord.Message) -> str:
    parts: list[str | None] = ["(private)" if message.flags.ephemeral else None, message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description]
        parts += [f"{field.name}: {field.value}" for field in embed.fields]
        parts.append(embed.footer.text)
    parts.append(" ".join(f"[{label}]" for label in button_labels(message)))
    text = re.sub(r"\\(.)|[*`\u200b]", lambda found: found[1] or "", "\n".join(filter(None, parts)))
    return textwrap.indent(text, "    ")


def _say(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        text = text.translate(_PLAINER).encode(encoding, "replace").decode(encoding)
    print(text, end="\n\n")


async def _play(stage: Stage, step: Typed | Pressed) -> None:
    """Print the step and its replies."""
    viewer = stage.people[step.who]
    before = {each.id for each in stage.channel.history(viewer=viewer)}
    played = await step.play(stage)
    if played is None:
        return
    said, result = played
    # A press may turn its own card into the result, or be answered only by messages in the channel.
    edited = result.response.id if result.response and not result.deferred else 0
    seen = stage.channel.history(viewer=viewer)
    text = "\n\n".join(_card(each) for each in seen if each.id == edited or each.id not in before)
    for name, person in stage.people.items():
        text = text.replace(person.mention, f"@{name}")
    _say(f"{step.who} {said}\n{text}")


async def print_transcript(ruleset: str) -> None:
    with TemporaryDirectory() as folder:
        async with open_stage(Path(folder, "transcript.db"), Random(SCENES[ruleset].seed)) as stage:
            for step in (*skirmish(ruleset), *fight(ruleset)):
                await _play(stage, step)
