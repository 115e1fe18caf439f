from cogs.images import describe, wording
from cogs.images.charts import draw_chart
from tests.support.figures import CHARTS


def written(chart):
    return draw_chart(chart).written


def lines(figure):
    return {line for text, _ in written(figure) for line in text.split("\n")}


def test_a_chart_labels_every_band_step_and_boundary():
    expected = {"quarters", "close", "short", "medium", "long", "extreme", "this shot: 22.5 m"}
    expected |= {"40%", "100%", "70%", "55%", "30%", "5%", "0", "1", "8", "15", "30", "60", "90"}
    assert expected <= lines(CHARTS["bands"])
    assert [text for text, _ in written(CHARTS["fine"])].count("volley") == 1


def test_a_boundary_belongs_to_the_nearer_stretch():
    assert "65% to hit at 210 ft (direct)" in describe(CHARTS["mastery"])
    assert "0% to hit at 120 m (out of range)" in describe(CHARTS["beyond"])


def test_percentages_never_round_to_a_certainty():
    assert [wording.percent(p) for p in (0, 0.002, 0.5, 0.998, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
