"""Alt text: the picture's facts, most important first."""

from cogs.cards.text import size
from cogs.images import wording
from rules.combat.figures import Chart, Figure, Map, Marker
from rules.parsing.text import plural

LIMIT = 1024  # Discord's cap on an attachment's description


def describe(figure: Figure) -> str:
    text, entries = _map(figure) if isinstance(figure, Map) else _chart(figure)
    for done, entry in enumerate(entries):
        rest = f" And {len(entries) - done} more."
        if size(f"{text} {entry}.{rest}") > LIMIT:
            return (text + rest)[:LIMIT]
        text += f" {entry}."
    return text[:LIMIT]


def _chart(chart: Chart) -> tuple[str, list[str]]:
    return f"Chart of the chance to hit by distance. This shot: {wording.chart_title(chart)}.", [
        f"Up to {wording.number(s.until)} {chart.unit} ({s.band}): {wording.percent(s.chance)}"
        for s in chart.stretches
    ]


def _map(figure: Map) -> tuple[str, list[str]]:
    stand_ins = wording.stand_ins(figure)
    alike: dict[tuple[str, str], list[Marker]] = {}
    for marker in sorted(figure.markers, key=wording.importance):
        name = wording.shared_name(marker)
        notes = {
            "NPC": marker.npc,
            "their turn": marker.active,
            "down": marker.down,
            "hidden": marker.hidden,
            f"{marker.cover} cover": bool(marker.cover),
            plural(marker.hits, "hit"): marker.hits > 0,
            f"drawn as {stand_ins.get(name)}": name in stand_ins,
        }
        alike.setdefault((name, ", ".join(note for note, true in notes.items() if true)), []).append(marker)
    entries = []
    for (name, state), markers in alike.items():
        names = wording.members(name, markers, longest=80)
        place = f"x {_extent([each.x for each in markers])}, y {_extent([each.y for each in markers])}"
        entries.append(f"{names} ({state}) at {place}" if state else f"{names} at {place}")
    aim = " at x {}, y {}".format(*map(wording.number, figure.mark)) if figure.mark else ""
    subject = f"a volley aimed{aim}" if aim else "positions"
    return f"Map of {subject}, in {figure.unit}. {wording.map_title(figure)}.", entries


def _extent(values: list[float]) -> str:
    return " to ".join(dict.fromkeys(wording.number(end(values)) for end in (min, max)))
