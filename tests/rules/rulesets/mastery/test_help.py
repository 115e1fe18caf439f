import pytest

from data.catalogue import book

MASTERY = book("mastery")


@pytest.mark.parametrize("topic", MASTERY.help)
def test_a_topic_gives_settings_only_under_its_house_rules(topic):
    defaults = {name: setting.default for name, setting in MASTERY.settings.items()}
    published, _, house = MASTERY.help[topic].partition("*House rules:*")
    assert "{" not in published
    assert "{" not in house.format_map(defaults)
