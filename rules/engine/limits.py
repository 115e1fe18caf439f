"""The stated limits, and the checks that hold input to them."""

from rules.engine.errors import OverLimit

NAME = 64
NOTE = 1000
LINE = 2000
COMBATANTS = 200
CHARACTERS = 500
CHARACTERS_EVER = 2000
HOMEBREW = 500
SECRET_NAMES = 5000
SAVED_NPCS = 500
SAVED_ENCOUNTERS = 100
ITEMS = 9999
QUIVER = 30_000
QUIVER_KINDS = 100
GEAR = 40
STATS = 120
WOUNDS = 1000
CONDITIONS = 1000
QUESTIONS = 1000
PEOPLE = 2000
CHANNELS = 2000
ROLLED_SHAFTS = 2000
ROUNDS = 100
AUTOMATIC_TURNS = 25
"""Turns in a row that play themselves, before one waits for a person."""
FIGHT_ROUNDS = 60
"""After which a fight that tactics play is called a stand-off."""
MINUTES = 1440
DAYS = 365
PACE_HOURS = 720
FORECAST_SECONDS = 10
FORECAST_FIGHTS = 1000
FORECAST_COMBATANTS = 60
FORECASTS = 5
"""Under way or waiting, in all campaigns."""
TIMED_ROLLS = 200
"""The tests that Details lists for one combatant in one stretch of time."""
LABELS = 20
DOZENS = 50
DOZENS_IN_ALL = 1000
MODIFIERS = 20
DICE = 20
SIDES = 100
ROLL = 300
"""Characters in what /roll is given."""
ROLL_PARTS = 20
REPEATS = 20
EXPLOSIONS = 100
TOTAL = 999_999_999
OPPOSED_PAIRS = 500
DAMAGE_DICE = 200
"""The most that an item's damage dice can come to, which keeps exact odds quick."""
SHAFTS = 500
NUMBER = 999
DISTANCE = 100_000
UNDO_REACH = 1000
LOG_READ = 24 << 20
"""Bytes of the log that one action may read: about twenty of the largest volleys."""
UPLOAD = 1 << 20
ADVENTURE_UPLOAD = 9 << 20
ADVENTURE_TEXT = 2 << 20
"""Of an adventure file, all but its pictures."""
CAMPAIGN_UPLOAD = 10 << 20
CAMPAIGN_PARTS = 10
CAMPAIGN_UNPACKED = 512 << 20
CAMPAIGN_LINE = 16 << 20
FILES_AT_ONCE = 3
MAP_UPLOAD = 20 << 20
MAP_PIXELS = 25_000_000
MAP_SQUARES = 200
WALLS = 5000
"""Segments on one map, with its doors and windows."""
DOORS = 500
WALL_HEIGHT = 1000
SMALLEST_SQUARE = 0.5
LARGEST_SQUARE = 100
MAP_SECONDS = 60
KEPT_PICTURE_SIDE = 2048
KEPT_PICTURE = 1 << 20
"""The longer side in pixels, and the bytes, of the copy that is kept of a map's picture."""
PICTURES = 30
"""On a campaign's maps and saved encounters. As many again are kept for previews and for undo."""
STATE = 4 << 20
"""All of a campaign's rows as they are stored, in bytes. One with 500 characters takes under 1 MiB."""


def within(what: str, value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise OverLimit(f"{what} must be from {low:,} to {high:,}, not {value:,}.")
    return value


def modifier(value: int) -> int:
    return within("A modifier", value, -NUMBER, NUMBER)


def short_enough(what: str, text: str, most: int) -> str:
    if len(text) > most:
        raise OverLimit(f"{what} can be {most:,} characters at most, and this is {len(text):,}. Shorten it.")
    return text
