import pytest

from tests.site import Site


@pytest.fixture
def site(tmp_path):
    """The real site in a scratch folder, not yet started."""
    with Site(tmp_path / "site") as site:
        yield site
