"""The games that can be played. A new one is a folder beside these, its data, and a line here."""

from rules.bands import ruleset as bands
from rules.mastery import ruleset as mastery
from rules.ruleset import Ruleset

RULESETS: dict[str, Ruleset] = {"mastery": mastery, "bands": bands}
