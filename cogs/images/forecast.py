"""A forecast's chart: the fights won and lost by each round, and each character's risk."""

import math

from cogs.images import canvas as c
from cogs.images import wording
from rules.combat.figures import Forecast, Risk
from rules.parsing.text import percent

LEFT, RIGHT, TOP, BASE = 104, c.WIDTH - c.MARGIN, c.HEADER + 16, 380
RISKS_TOP, ROW, BAR_LEFT, BAR_RIGHT = 500, 46, 230, 540
FALLS_AT, DIES_AT = 615, 725
MOST_RISKS = 10
"""A larger party is cut to those most likely to fall."""
WON, LOST, FALLS, DIES = c.BLUE, c.RED, c.YELLOW, c.RED


def draw_forecast(forecast: Forecast) -> c.Canvas:
    risks = sorted(forecast.risks, key=lambda risk: (-risk.falls, -(risk.dies or 0)))[:MOST_RISKS]
    more = len(forecast.risks) - len(risks)
    canvas = c.Canvas(c.WIDTH, RISKS_TOP + ROW * (len(risks) + bool(more)) + 36)
    canvas.heading(wording.forecast_title(forecast))
    _draw_rounds(canvas, forecast)
    if risks:
        canvas.write("falls", [(FALLS_AT, RISKS_TOP)], FALLS)
    if any(risk.dies is not None for risk in risks):
        canvas.write("dies", [(DIES_AT, RISKS_TOP)], DIES)
    for row, risk in enumerate(risks, 1):
        _draw_risk(canvas, risk, RISKS_TOP + ROW * row)
    if more:
        _write_from_left(canvas, f"and {more} more", RISKS_TOP + ROW * (len(risks) + 1), c.MUTED)
    return canvas


def _draw_rounds(canvas: c.Canvas, forecast: Forecast) -> None:
    """Wins rise from the foot and losses hang from the top. Between them, the fight is still on."""
    rounds, high = len(forecast.won), BASE - TOP
    wide = (RIGHT - LEFT) / rounds
    gap = 2 if wide > 12 else 0
    canvas.pen.rectangle((LEFT, TOP, RIGHT, BASE), c.PANEL)
    for done, (won, lost) in enumerate(zip(forecast.won, forecast.lost, strict=True)):
        left, right = LEFT + done * wide + gap, LEFT + (done + 1) * wide - gap
        if won:
            canvas.pen.rectangle((left, BASE - won * high, right, BASE), WON)
        if lost:
            canvas.pen.rectangle((left, TOP, right, TOP + lost * high), LOST)
    for share in (0, 0.5, 1):
        canvas.write(f"{share:.0%}", [(LEFT - 46, BASE - share * high)], c.MUTED)
    every = next(
        step for step in (1, 2, 5, 10, 20, 50, rounds) if step >= math.ceil(60 / wide) or step == rounds
    )
    for number in range(every, rounds + 1, every):
        canvas.write(str(number), [(LEFT + (number - 0.5) * wide, BASE + 24)], c.MUTED)

    x = float(c.MARGIN)
    for text, colour in (
        ("By each round:", c.MUTED),
        (f"won {percent(forecast.won[-1])}", WON),
        (f"lost {percent(forecast.lost[-1])}", LOST),
    ):
        canvas.write(text, [(x + c.width(text) / 2, BASE + 66)], colour)
        x += c.width(text) + 28


def _draw_risk(canvas: c.Canvas, risk: Risk, y: float) -> None:
    name = c.shorten(wording.plain(risk.name) or "?", BAR_LEFT - c.MARGIN - 14)
    _write_from_left(canvas, name, y, c.INK)
    for share, colour in ((1, c.PANEL), (risk.falls, FALLS), (risk.dies, DIES)):
        if share:
            canvas.pen.rectangle(
                (BAR_LEFT, y - 14, BAR_LEFT + share * (BAR_RIGHT - BAR_LEFT), y + 14), colour
            )
    canvas.write(percent(risk.falls), [(FALLS_AT, y)])
    if risk.dies is not None:
        canvas.write(percent(risk.dies), [(DIES_AT, y)])


def _write_from_left(canvas: c.Canvas, text: str, y: float, colour: str) -> None:
    canvas.write(text, [(c.MARGIN + c.width(text) / 2, y)], colour)
