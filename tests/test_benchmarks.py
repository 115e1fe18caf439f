"""The worst-case benchmark leaves no command and no kind of button out, and each of its cases still plays."""

from random import Random

from discord.app_commands import Command

from benchmarks.cases import every_case
from benchmarks.rig import failed, rigged
from rules.registry import RULESETS


async def test_every_command_and_kind_of_button_has_a_case(tmp_path):
    commands, tags, wrong = set(), set(), []
    async with rigged(tmp_path / "cases.db", Random(1)) as rig:
        for ruleset in RULESETS:
            async for case in every_case(rig, ruleset, bandits=3):
                event = await case.prepare()
                if failed(replies := await rig.send(event)) != case.is_refused:
                    wrong.append((ruleset, case.name, replies))
                if custom_id := event["data"].get("custom_id"):
                    tags.add(custom_id.split(":")[2])
                else:
                    commands.add(case.name)
        declared = {
            f"/{each.qualified_name}" for each in rig.bot.tree.walk_commands() if isinstance(each, Command)
        }
        kinds = [kind for cog in rig.bot.cogs.values() for kind in cog.press_handlers()]
    assert not wrong
    assert not declared - commands
    assert not [kind.__name__ for kind in kinds if kind.__struct_config__.tag not in tags]
