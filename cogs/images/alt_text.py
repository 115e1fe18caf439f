"""Alt text: the picture's facts, most important first."""

from collections.abc import Callable, Iterator

from cogs.cards.text import size
from cogs.images import wording
from cogs.images.cast import Part, cast_of, members
from rules.combat.figures import Chart, Figure, Forecast, Map, Marker
from rules.model.encounter import Point
from rules.model.ground import Ground
from rules.parsing.text import percent, plural

LIMIT = 1024  # Discord's cap on an attachment's description
MOST_PLACES = 4


def describe(figure: Figure) -> str:
    match figure:
        case Map():
            text, entries = _map(figure)
        case Chart():
            text, entries = _chart(figure)
        case Forecast():
            text, entries = _forecast(figure)
    for done, entry in enumerate(entries):
        rest = f" And {len(entries) - done} more."
        if size(f"{text} {entry}.{rest}") > LIMIT:
            return (text + rest)[:LIMIT]
        text += f" {entry}."
    return text[:LIMIT]


def _chart(chart: Chart) -> tuple[str, list[str]]:
    return f"Chart of the chance to hit by distance. This shot: {wording.chart_title(chart)}.", [
        f"Up to {wording.number(s.until)} {chart.unit} ({s.band}): {percent(s.chance)}"
        for s in chart.stretches
    ]


def _forecast(forecast: Forecast) -> tuple[str, list[str]]:
    risks = [f"{each.name}: {each.text}" for each in forecast.risks]
    rounds = [
        f"By round {number}: {percent(won)} won, {percent(lost)} lost"
        for number, (won, lost) in enumerate(zip(forecast.won, forecast.lost, strict=True), 1)
        if won or lost
    ]
    return f"Chart of a forecast. {wording.forecast_title(forecast)}.", risks + rounds


def _map(figure: Map) -> tuple[str, list[str]]:
    grid, walls = figure.layout.grid, figure.layout.walls
    text = f"Map of squares A1 to {grid.last_square}." if grid else "Map."
    name = Ground(figure.unit, grid, walls).name
    if figure.mark:
        # Not how many were loosed, which is on the card: one that was fumbled fell nowhere.
        hits = plural(sum(shaft.struck for shaft in figure.shafts), "hit")
        text = f"Map of a volley aimed at {name(Point(*figure.mark))}: {hits}."
    entries = [entry for part in cast_of(figure.markers) for entry in _people(part, name)]
    if count := sum(wall.kind != "door" for wall in walls):
        entries.append(plural(count, "wall segment"))
    for door in (wall for wall in walls if wall.kind == "door"):
        middle = Point((door.x1 + door.x2) / 2, (door.y1 + door.y2) / 2)
        entries.append(f"{'Open' if door.open else 'Shut'} door at {name(middle)}")
    return text, entries


def _people(part: Part, name: Callable[[Point], str]) -> Iterator[str]:
    """A line for each state that any of them is in."""
    alike: dict[str, list[Marker]] = {}
    for marker in part.markers:
        notes = {
            marker.who.side_name: True,
            "down": marker.down,
            "hidden": marker.who.hidden,
            f"{marker.cover} cover": bool(marker.cover),
            plural(marker.hits, "hit"): marker.hits > 0,
            f"marked {part.letter}": bool(part.letter),
        }
        alike.setdefault(", ".join(note for note, true in notes.items() if true), []).append(marker)
    for state, markers in alike.items():
        places = list(dict.fromkeys(name(each.at) for each in markers))
        where = (
            f"at {'; '.join(places)}" if len(places) <= MOST_PLACES else f"from {places[0]} to {places[-1]}"
        )
        yield f"{members(part.name, markers, longest=80)} ({state}) {where}"
