from PIL import ImageColor

from cogs.images import describe, forecast
from tests.support.figures import FORECASTS


def test_the_last_rounds_bar_is_as_tall_as_the_shares_won_and_lost():
    image = forecast.draw_forecast(FORECASTS["forecast"]).image
    column = [image.getpixel((forecast.RIGHT - 10, y)) for y in range(forecast.TOP, forecast.BASE)]
    shares = [column.count(ImageColor.getrgb(each)) / len(column) for each in (forecast.WON, forecast.LOST)]
    assert [round(share, 2) for share in shares] == [0.71, 0.24]


def test_those_most_at_risk_come_first_and_the_rest_are_counted():
    written = [text for text, _ in forecast.draw_forecast(FORECASTS["long forecast"]).written]
    assert written[written.index("N29") :][:4] == ["N29", "97%", "0%", "N28"]
    assert written[-1] == "and 20 more"


def test_the_alt_text_has_the_figures():
    text = describe(FORECASTS["forecast"])
    assert "The party wins 71% of 240 fights. Aldith: falls 31%, dies 4%." in text
    assert "By round 4: 20% won, 2% lost." in text
