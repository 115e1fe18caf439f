"""The games that can be played. A new one is a package under rulesets, its catalogue, and a line here."""

from rules.model.book import Book
from rules.rulesets.bands.ruleset import Bands
from rules.rulesets.mastery.ruleset import Mastery

RULESETS: dict[str, type[Book]] = {ruleset.name: ruleset for ruleset in (Mastery, Bands)}
