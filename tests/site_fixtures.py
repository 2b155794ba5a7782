import pytest

from tests.services import Postgres, Redis, services_installed
from tests.site import Site


@pytest.fixture
def site(tmp_path):
    """The real site in a scratch folder, not yet started."""
    with Site(tmp_path / "site") as site:
        yield site


@pytest.fixture
def postgres():
    if not services_installed():
        pytest.skip("PostgreSQL's and Redis's servers are not installed")
    with Postgres("fsync=off") as server:
        yield server


@pytest.fixture
def redis(postgres):
    with Redis() as server:
        yield server
