import pytest

from data.catalogue import book
from rules.engine.dice import Throw
from rules.engine.errors import Refusal
from rules.rulesets.mastery.modes import Mode, read_modes


def test_modes_are_read_as_a_gm_types_them():
    assert read_modes("Wide Cut d10 + 3 edged zone d8 block -5 bleeds / 2d6 fire hands 2 no block") == (
        Mode("wide cut", Throw(1, 10, 3), "edged", zone_die=8, block=-5, bleeds=True),
        Mode("strike", Throw(2, 6), "fire", hands=2, block=None),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cut edged", "no impact dice"),
        ("cut d6", "needs blunt, edged, piercing or fire"),
        ("cut d6 edged weight 3", "has no “weight”"),
        ("cut d6 edged length", "needs a whole number"),
        ("cut d6 edged hands 3", "from 0 to 2"),
        ("cut d6 edged zone 4 zone 6", "twice"),
        ("cut d6 edged / cut d8 edged", "Two modes"),
    ],
)
def test_a_faulty_mode_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_modes(text)


def test_a_weapons_figures():
    assert (
        book("mastery").items["Broadsword"].figures() == "cut d10+3 edged, impale d8+1 piercing, length 5 ft"
    )
