"""Maps and charts, as JPEG and as alt text."""

from cogs.images.alt_text import describe
from rules.combat.figures import Chart, Figure, Forecast, Map

__all__ = ["describe", "draw"]


def draw(figure: Figure, picture: bytes | None = None) -> bytes:
    """The figure as a JPEG. `picture` is the kept picture that a map names.

    This blocks, so call it in a worker thread, and for one figure at a time.
    """
    # Imported late so that a bot that never draws never holds Pillow in memory.
    from cogs.images.charts import draw_chart
    from cogs.images.forecast import draw_forecast
    from cogs.images.maps import draw_map

    match figure:
        case Map():
            return draw_map(figure, picture).jpeg()
        case Chart():
            return draw_chart(figure).jpeg()
        case Forecast():
            return draw_forecast(figure).jpeg()
