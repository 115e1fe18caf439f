"""The games that can be played. A new one is a folder beside these, its data, and a line here."""

from rules.ruleset import Ruleset
from rules.rulesets.bands import ruleset as bands
from rules.rulesets.mastery import ruleset as mastery

RULESETS: dict[str, Ruleset] = {"mastery": mastery, "bands": bands}
