"""The step chart of the chance to hit against distance."""

from itertools import accumulate, groupby

from cogs.images import canvas as c
from cogs.images import wording
from rules.combat.figures import Chart, Stretch
from rules.parsing.text import percent

LEFT, RIGHT, TOP, FULL, BASE, HEIGHT = 36, c.WIDTH - 44, c.HEADER, 200, 470, 570
STEP = 76  # room for "100%"


def draw_chart(chart: Chart) -> c.Canvas:
    shot = wording.shot_stretch(chart)
    steps = list(chart.stretches) + ([] if shot in chart.stretches else [shot])
    bands = [list(run) for _, run in groupby(range(len(steps)), lambda i: steps[i].band)]
    ends = [0, *(s.until for s in steps)]
    xs = _edges(steps, bands, ends)
    ys = [BASE - s.chance * (BASE - FULL) for s in steps]
    canvas = c.Canvas(c.WIDTH, HEIGHT)
    canvas.heading(wording.plain(wording.chart_title(chart)))

    for band in bands:
        left, right = xs[band[0]], xs[band[-1] + 1]
        canvas.pen.rectangle((left, TOP, right, BASE), c.PANEL)
        name = wording.plain(steps[band[0]].band)
        room = right - left - 10
        lines = [name] if c.width(name) <= room else name.split(" ", 1)
        canvas.write("\n".join(c.shorten(line, room) for line in lines), [((left + right) / 2, TOP + 38)])
    current = steps.index(shot)
    for i, y in enumerate(ys):
        canvas.pen.rectangle((xs[i], y, xs[i + 1], BASE), "#3b7ba3" if i == current else "#2b4860")
    for band in bands[1:]:
        canvas.pen.line((xs[band[0]], TOP, xs[band[0]], BASE), c.PAPER, 4)
    canvas.pen.line([(x, y) for i, y in enumerate(ys) for x in xs[i : i + 2]], c.BLUE, 5, "curve")
    for i in range(1, len(steps)):
        # Keep the percentages off the risers.
        canvas.claim((xs[i], min(ys[i - 1 : i + 1]), xs[i] + 1, max(ys[i - 1 : i + 1])))

    share = (chart.distance - ends[current]) / ((shot.until - ends[current]) or 1)
    x, y = xs[current] + share * (xs[current + 1] - xs[current]), ys[current]
    canvas.pen.line((x, y, x, BASE + 56), c.YELLOW, 4)
    canvas.stamp((x, y), (c.star(4, 16), c.PAPER), (c.star(4, 12), c.YELLOW))
    caption = f"this shot: {wording.number(chart.distance)} {chart.unit}"
    half = c.half_size(caption)[0]
    canvas.write(caption, [(min(max(x, half + 8), c.WIDTH - half - 8), BASE + 70)], c.PAPER, c.YELLOW)
    note = f"{chart.unit}, not to scale"
    half = c.half_size(note)[0]
    canvas.write(note, [(RIGHT - half, BASE + 70), (LEFT + half, BASE + 70)], c.MUTED)

    # Where steps are too narrow to label them all, this shot's and the bands' ends go first.
    for i in dict.fromkeys([current, *(band[-1] for band in bands), *range(len(steps))]):
        middle = (xs[i] + xs[i + 1]) / 2
        canvas.write(percent(steps[i].chance), [(middle + dx, ys[i] - 32) for dx in (0, 8, -8)])
        canvas.pen.line((xs[i + 1], BASE, xs[i + 1], BASE + 8), c.MUTED, 2)
        canvas.write(wording.number(ends[i + 1]), [(xs[i + 1], BASE + 26)], c.MUTED, c.PAPER)
    canvas.write("0", [(LEFT, BASE + 26)], c.MUTED, c.PAPER)
    return canvas


def _edges(steps: list[Stretch], bands: list[list[int]], ends: list[float]) -> list[float]:
    """Each step's edges. To scale, 1 m of 90 would be a sliver, so labels get their room first."""
    names: list[float] = []
    for band in bands:
        name = c.width(wording.plain(steps[band[0]].band).replace(" ", "\n", 1)) + 14
        names += [max(name, STEP) / len(band)] * len(band)
    # Steps give up their room before a band's name gives up its own.
    wants = [max(0, STEP - name) for name in names]
    granted = min(1, max(0, RIGHT - LEFT - sum(names)) / (sum(wants) or 1))
    needs = [name + want * granted for name, want in zip(names, wants, strict=True)]
    spare = max(0, RIGHT - LEFT - sum(needs))
    widths = [need + spare * (ends[i + 1] - ends[i]) / (ends[-1] or 1) for i, need in enumerate(needs)]
    return [LEFT + x * (RIGHT - LEFT) / sum(widths) for x in accumulate(widths, initial=0.0)]
