"""`python -m docs.generate` rewrites the parts of the docs that come from the code."""

import re
from collections.abc import Iterator
from pathlib import Path

from discord.app_commands import Command, Parameter

from bot.client import COGS
from data.catalogue import book
from rules.model.settings import shown
from rules.registry import RULESETS

DOCS = Path(__file__).parent


def _commands() -> Iterator[Command]:
    for cog in (each() for each in COGS):
        yield from cog.app_command.commands if cog.app_command else cog.get_app_commands()


def _option(option: Parameter) -> str:
    choices = f" ({', '.join(f'`{each.value}`' for each in option.choices)})" if option.choices else ""
    required = " (required)" if option.required else ""
    return f"| `{option.name}`{required} | {option.description}{choices} |"


def command_reference() -> str:
    lines = ["# Commands", "", "Generated from the command tree by `make docs`."]
    for command in _commands():
        lines += ["", f"## /{command.qualified_name}", "", f"{command.description}."]
        if command.parameters:
            lines += ["", "| Option | Meaning |", "|---|---|", *map(_option, command.parameters)]
    return "\n".join(lines) + "\n"


def settings_tables() -> str:
    lines = []
    for ruleset in RULESETS:
        for house, heading in ((True, "House rules"), (False, "Table preferences")):
            lines += [f"### {heading} in `{ruleset}`", "", "| Setting | Default | Meaning |", "|---|---|---|"]
            settings = book(ruleset).settings.items()
            lines += [
                f"| `{name}` | {shown(each.default)} | {each.about} |"
                for name, each in settings
                if each.house == house
            ]
            lines.append("")
    return "\n".join(lines)


def pages() -> dict[Path, str]:
    house_rules = (DOCS / "house-rules.md").read_text(encoding="utf-8")
    between = re.compile(r"(?<=<!-- settings -->\n).*(?=<!-- /settings -->)", re.DOTALL)
    return {
        DOCS / "commands.md": command_reference(),
        DOCS / "house-rules.md": between.sub(lambda _: settings_tables(), house_rules),
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
