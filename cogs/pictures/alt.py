"""Alt text: the picture's facts, most important first."""

from cogs.cards.text import size
from cogs.pictures import words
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
    return f"Chart of the chance to hit by distance. This shot: {words.chart_title(chart)}.", [
        f"Up to {words.number(s.until)} {chart.unit} ({s.band}): {words.percent(s.chance)}"
        for s in chart.stretches
    ]


def _map(figure: Map) -> tuple[str, list[str]]:
    stand_ins = words.stand_ins(figure)
    groups: dict[tuple[str, str], list[Marker]] = {}
    for m in sorted(figure.markers, key=lambda m: (not m.hits, m.npc)):
        stem = words.split(m.name)[0]
        notes = {
            "NPC": m.npc,
            "down": m.down,
            "hidden": m.hidden,
            plural(m.hits, "hit"): m.hits > 0,
            f"drawn as {stand_ins.get(stem)}": stem in stand_ins,
        }
        groups.setdefault((stem, ", ".join(note for note, true in notes.items() if true)), []).append(m)
    entries = []
    for (_, state), group in groups.items():
        names = ", ".join(map("".join, words.collapse(m.name for m in group)))
        place = f"x {_extent([m.x for m in group])}, y {_extent([m.y for m in group])}"
        entries.append(f"{names} ({state}) at {place}" if state else f"{names} at {place}")
    aim = " at x {}, y {}".format(*map(words.number, figure.mark)) if figure.mark else ""
    subject = f"a volley aimed{aim}" if aim else "positions"
    return f"Map of {subject}, in {figure.unit}. {words.map_title(figure)}.", entries


def _extent(values: list[float]) -> str:
    return " to ".join(dict.fromkeys(words.number(end(values)) for end in (min, max)))
