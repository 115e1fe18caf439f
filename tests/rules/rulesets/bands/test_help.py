import pytest

from data.catalogue import book


@pytest.mark.parametrize(("choices", "taught"), [({}, ["defending"]), ({"exchange": "called"}, [])])
def test_only_a_table_that_rolls_the_house_exchange_is_taught_it(choices, taught):
    bands = book("bands")
    texts = {topic: bands.help_text(topic, choices).lower() for topic in bands.help}
    assert [topic for topic, text in texts.items() if "d100" in text or "doubles" in text] == taught


def test_help_gives_the_tables_own_numbers():
    assert "−17 if low" in book("bands").help_text("shooting", {"low_cover": 17})
