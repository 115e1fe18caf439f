"""One thin cog for each command."""

from discord.ext.commands import Cog

from cogs.commands.character import CharacterCog
from cogs.commands.gm import GmCog
from cogs.commands.npc import NpcCog
from cogs.commands.quiver import QuiverCog
from cogs.commands.record import HelpCog, LogCog, PrivacyCog, StatusCog, UndoCog
from cogs.commands.shoot import OddsCog, ShootCog, VolleyCog
from cogs.commands.stance import AimCog, EvadeCog, MoveCog, ReadyCog, RecoverCog, SkillCog
from cogs.commands.turn import TurnCog

COGS: tuple[type[Cog], ...] = (
    ShootCog,
    AimCog,
    EvadeCog,
    RecoverCog,
    ReadyCog,
    VolleyCog,
    MoveCog,
    OddsCog,
    SkillCog,
    QuiverCog,
    CharacterCog,
    StatusCog,
    TurnCog,
    UndoCog,
    LogCog,
    HelpCog,
    PrivacyCog,
    NpcCog,
    GmCog,
)
