"""Maps and hit-chance charts, as PNG and as alt text."""

from cogs.images.alt_text import describe
from rules.combat.figures import Figure, Map

__all__ = ["describe", "draw"]


def draw(figure: Figure) -> bytes:
    """The figure as a PNG. This blocks, so call it in a worker thread."""
    # Imported late so that a bot that never draws never holds Pillow in memory.
    from cogs.images.charts import draw_chart
    from cogs.images.maps import draw_map

    return (draw_map(figure) if isinstance(figure, Map) else draw_chart(figure)).png()
