import pytest

from rules.engine.errors import Ambiguous, Unknown
from rules.parsing.names import Names, find

PEOPLE = Names(
    (name, name)
    for name in ("Dan", "Daniel", "Éowyn", "Bandit 12", "Bandit 13", "Sir Bjørn the Bold", "李明")
)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("dan", "Dan"),
        ("dani", "Daniel"),
        ("EOWYN", "Éowyn"),
        ("bandit12", "Bandit 12"),
        (" Bandit   13 ", "Bandit 13"),
        ("bjorn", "Sir Bjørn the Bold"),
        ("bold", "Sir Bjørn the Bold"),
        ("b 12", "Bandit 12"),
        ("李", "李明"),
        ("Dan · 120 ft, dead", "Dan"),
    ],
)
def test_a_name(typed, found):
    assert find(typed, "target", PEOPLE) == found


@pytest.mark.parametrize(
    ("typed", "kind", "cause"),
    [
        ("da", Ambiguous, "could be Dan or Daniel"),
        ("bandit", Ambiguous, "could be"),
        ("bandit 1", Unknown, "Did you mean"),
        ("Eowin", Unknown, "Did you mean Éowyn"),
        ("-", Unknown, "no target"),
    ],
)
def test_a_doubtful_name_is_never_guessed(typed, kind, cause):
    with pytest.raises(kind, match=cause):
        find(typed, "target", PEOPLE)


THINGS = Names(
    (name, name)
    for name in (
        "Javelin",
        "Barbed Javelin",
        "Knife",
        "Throwing Knife",
        "Wolf",
        "Dire Wolf",
        "Axe",
        "Torch",
        "Pony",
        "Staff",
        "Bowman",
        "Bolt of Fire",
        "Standard Arrow",
        "Greave",
        "Greaves",
        "Han",
        "Hans Gruber",
        "A",
        "A · B",
    )
)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Javelins", "Javelin"),
        ("barbed javelins", "Barbed Javelin"),
        ("knives", "Knife"),
        ("wolves", "Wolf"),
        ("dire wolves", "Dire Wolf"),
        ("axes", "Axe"),
        ("torches", "Torch"),
        ("ponies", "Pony"),
        ("staves", "Staff"),
        ("bowmen", "Bowman"),
        ("bolts of fire", "Bolt of Fire"),
        ("arrows", "Standard Arrow"),
        ("greaves", "Greaves"),
        ("Javelin · thrown · 3 left", "Javelin"),
        ("A · B · 12 ft", "A · B"),
        ("A · 12 ft", "A"),
    ],
)
def test_a_plural_or_a_label_names_the_thing(typed, found):
    assert find(typed, "item", THINGS) == found


def test_a_plural_that_also_begins_another_name_is_not_guessed():
    with pytest.raises(Ambiguous, match="Han or Hans Gruber"):
        find("Hans", "target", THINGS)


@pytest.mark.parametrize("typed", ["jav", "Javelin · thrown"])
def test_suggestions_start_with_the_names_that_the_text_begins(typed):
    assert [name for name, _ in THINGS.containing(typed)] == ["Javelin", "Barbed Javelin"]
