"""Cards stay posted for years, so every id that was ever given out must still find its button."""

import re

import pytest

from bot.client import COGS
from cogs.core.components import StepButton, unknown_control

CONTROLS = [StepButton, *(control for cog in COGS for control in cog.controls)]
POSTED = {
    "answer:10002:7.0.defence:dodge": "AnswerButton",
    "answer:10002:9.field:field held:soft:3": "AnswerButton",
    "afar:10002:7.0.setback:own words": "AnswerButton",
    "ground:10002:9.field:soft:0": "GroundMenu",
    "hazards:10002:9.field:soft:0": "HazardsMenu",
    "again:7": "AttackAgainButton",
    "rearm:7": "ReadyAndShootButton",
    "repeat:20001:8": "ShootAsReadiedButton",
    "recover": "RecoverButton",
    "repair:20001:9": "RepairButton",
    "details:7:0": "DetailsButton",
    "detailpage:7:1": "DetailsButton",
    "rule:7": "RulingButton",
    "resolve": "ResolveAllButton",
    "rally:20001:0": "ShakeItOffButton",
    "turn:12": "NextTurnButton",
    "act:t12:0:shoot": "TurnButton",
    "plan:g20001:12:shoot:9f3a::way": "PlanMenu",
    "attack:c20001:12:strike:::all": "TargetControl",
    "deed:t12:14:close:20002": "DeedControl",
    "panel": "ActButton",
    "actfor": "ActForMenu",
    "order:1": "OrderPageButton",
    "remind:10001": "RemindButton",
    "log:0": "LogPageButton",
    "history:30:20001": "HistoryPageButton",
    "offer:a-B_9": "StepButton",
    "setup:bands:": "RulesetButton",
    "template:archer:a-B_9": "TemplateButton",
    "help:gear": "TopicButton",
    "download": "DownloadButton",
    "erase": "EraseButton",
    "eraseme:5": "ConfirmEraseButton",
    "import:a-B_9": "ImportButton",
    "post:7": "PostButton",
    "pick:answer:10002:7.0.setback": "AnswerMenu",
    "staunch:20001": "StaunchButton",
    "time:12": "TimeButton",
    "loot": "LootButton",
    "status:1": "StatusPageButton",
    "roster:1": "RosterPageButton",
    "help:gear:1": "TopicButton",
    "library:1": "LibraryPageButton",
    "encounters:1": "EncountersPageButton",
    "keep:9": "KeepButton",
    "board": "BoardButton",
    "remind:20001": "RemindButton",
    "act:t20001:12:strike": "TurnButton",
    "plan:c20001:12:strike:a1::way": "PlanMenu",
    "attack:g20001:12:shoot:::all": "TargetControl",
    "deed:c20001:12:cover:low": "DeedControl",
    "juggle:7": "UnknownControl",
}


@pytest.mark.parametrize(("rest", "kind"), POSTED.items())
def test_an_id_finds_exactly_one_kind_of_control(rest, kind):
    every = [*CONTROLS, unknown_control(CONTROLS)]
    assert [each.__name__ for each in every if re.fullmatch(each.pattern, f"b:1f:{rest}")] == [kind]


def test_every_kind_of_control_has_an_id_here():
    assert {each.__name__ for each in CONTROLS} <= set(POSTED.values())
