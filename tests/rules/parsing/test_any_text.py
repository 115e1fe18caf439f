from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from rules.engine import limits
from rules.engine.errors import Refusal
from rules.parsing.dice import read_throw
from rules.parsing.distance import read_distance, read_position
from rules.parsing.names import Names, find
from rules.parsing.numbers import read_whole
from rules.parsing.stats import read_fields, read_stats
from rules.parsing.sums import read_roll

PEOPLE = Names((name, name) for name in ("Dan", "Daniel", "Bandit 12"))


TYPED = st.text(max_size=80) | st.lists(
    st.sampled_from([*"0123456789.,;:=+-−d' ()\n%", "ft", "m", "yards", "str", "archery", "range", "²", "١"]),
    max_size=14,
).map("".join)


@given(TYPED)
def test_any_text_gives_a_value_within_the_limits_or_a_refusal(text):
    with suppress(Refusal):
        assert 0 <= read_distance(text, "ft") <= limits.DISTANCE
    with suppress(Refusal):
        assert all(abs(axis) <= limits.DISTANCE for axis in read_position(text, "m", 1.5))
    with suppress(Refusal):
        throw = read_throw(text)
        assert throw.dice <= limits.DICE
        assert throw.sides <= limits.SIDES
    with suppress(Refusal):
        assert sum(part.dice for part in read_roll(text).parts) <= limits.DICE
    with suppress(Refusal):
        assert abs(read_whole(text)) < 10**9
    with suppress(Refusal):
        stats = read_stats(text, ["strength", "archery"], abbreviations={}, own=True)
        assert all(0 < len(name) <= limits.NAME for name in stats)
    with suppress(Refusal):
        assert set(read_fields(text, ["range", "kind"])) <= {"range", "kind"}
    with suppress(Refusal):
        assert PEOPLE.get(find(text, "target", PEOPLE))
