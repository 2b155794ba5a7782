import pytest

from tests.language_model import standing_in


@pytest.fixture
def stand_in():
    with standing_in() as server:
        yield server
