"""The stats that every sheet in `bands` has. A table adds its own skills to them."""

TESTED = ("strength", "ranged", "athletics", "melee", "defense", "initiative")
STATS = (*TESTED[:5], "passive_defense", "armour", "health", "initiative", "move", "flies")
ABBREVIATIONS = {
    "hp": "health",
    "defence": "defense",
    "passive defence": "passive_defense",
    "armor": "armour",
}
