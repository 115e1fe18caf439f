import pytest

from tests.support.skirmish import Skirmish


@pytest.fixture(params=["mastery", "bands"])
def game(request):
    return Skirmish(request.param)


@pytest.fixture
def mastery():
    return Skirmish("mastery")
