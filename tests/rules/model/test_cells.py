import pytest

from data.catalogue import book
from rules.engine.errors import Refusal
from rules.model.cells import read_item
from rules.parsing.names import Names
from rules.registry import RULESETS

MASTERY = book("mastery")


def read(items=MASTERY.items, like=None, **cells):
    return read_item(MASTERY.item, MASTERY.unit, Names(items.items()), cells, like)


@pytest.mark.parametrize(
    ("name", "column", "text"),
    [("Standard Arrow", "range", "90"), ("Sling", "aspect", "fire"), ("Dagger", "returns", "yes")],
)
def test_a_column_that_cannot_act_is_refused(name, column, text):
    with pytest.raises(Refusal, match=f"{column}: it does nothing"):
        read(name=name, **{column: text})


def test_an_entry_stored_with_an_unused_figure_comes_back_unchanged():
    arrow = MASTERY.items["Standard Arrow"].but(range=90)
    assert read({arrow.name: arrow}, name=arrow.name, range="90") == arrow


def test_a_copy_of_another_kind_leaves_unused_figures_behind():
    pike = read(like=MASTERY.items["Spear"], name="Boar Pike", kind="melee")
    assert (pike.range, pike.modes[0].name) == (0, "impale")


@pytest.mark.parametrize(
    ("column", "text", "value"),
    [("volley", "-", 2), ("volley", "N/A", 2), ("range", "1,200", 1200), ("range", "1E+02", 100)],
)
def test_cells_as_spreadsheets_write_them(column, text, value):
    assert getattr(read(name="Sling", **{column: text}), column) == value


def test_a_label_names_its_item():
    assert read(name="Sling · launcher", bonus="-5") == MASTERY.items["Sling"].but(bonus=-5)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_book_gives_only_figures_that_act(ruleset):
    for item in book(ruleset).items.values():
        assert set(item.model_dump(exclude_defaults=True)) <= set(item.columns(item.kind)), item.name
