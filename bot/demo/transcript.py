"""A short fight through the real commands, as plain text."""

import re
import sys
import textwrap
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from simcord import ResponseMessage

from bot.demo.script import Typed, fight, skirmish
from bot.demo.stage import open_stage

SEED = 8
"""Fixed, so that the fight shows a hit and a defence."""
_PLAINER = str.maketrans(
    {"→": "->", "−": "-", "–": "-", "×": "x", "·": "|", "…": "...", "⚠": "!", "\ufe0f": ""}
)


def _labels(message: ResponseMessage) -> list[str]:
    rows: list[Any] = message.components
    return [each["label"] for row in rows for each in row["components"] if "label" in each]


def _card(message: ResponseMessage) -> str:
    parts: list[str | None] = ["(private)" * message.ephemeral]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description]
        parts += [f"{field.name}: {field.value}" for field in embed.fields]
        parts.append(embed.footer.text)
    parts.append(" ".join(f"[{label}]" for label in _labels(message)))
    text = re.sub(r"\\(.)|[*`\u200b]", lambda found: found[1] or "", "\n".join(filter(None, parts)))
    return textwrap.indent(text, "    ")


def _say(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    if not encoding.lower().startswith("utf"):
        text = text.translate(_PLAINER).encode(encoding, "replace").decode(encoding)
    print(text, end="\n\n")


async def print_transcript(ruleset: str) -> None:
    with TemporaryDirectory() as folder:
        async with open_stage(Path(folder, "transcript.db"), Random(SEED)) as stage:
            cards: list[ResponseMessage] = []
            for step in (*skirmish(ruleset), *fight(ruleset)):
                if isinstance(step, Typed):
                    result = await stage.type(step.who, step.command, **step.options)
                elif card := next((each for each in cards if step.label in _labels(each)), None):
                    result = await stage.people[step.who].click(card, label=step.label)
                else:
                    continue
                cards = [each for each in (result.response, *result.followups) if each]
                _say(f"{step.who} {step}\n" + "\n\n".join(map(_card, cards)))
