import os
from pathlib import Path

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from hypothesis import HealthCheck, settings

from anaphora.aggregation import track_record
from gwap.collector import relax_collector
from tests.door import door_watch  # noqa: F401
from tests.site import Site
from tests.template import copy_migrated_database
from tests.training_texts import trained_on  # noqa: F401

if "PYTEST_XDIST_WORKER" in os.environ:
    # Each test process has one core, and a numerical library's spare threads would only spin.
    os.environ.setdefault("OMP_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
Site.copy_database = copy_migrated_database


def pytest_collection_finish():
    """Garbage is collected as in the server, without going through every imported module."""
    relax_collector()


@pytest.fixture(scope="session")
def django_db_keepdb():
    """On SQLite, Django finds a migrated test database and uses it as it is."""
    if is_sqlite := connection.vendor == "sqlite":
        copy_migrated_database(connection.settings_dict["TEST"]["NAME"])
    return is_sqlite


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """tests.settings already gives each process a database of its own."""


@pytest.fixture(scope="session")
def shared_data():
    default = Path(__file__).parent.parent.parent / "shared" / "data"
    folder = Path(os.environ.get("GWAP_TEST_DATA", default))
    if not folder.is_dir():
        pytest.skip(f"the public corpora are not in {folder}; set GWAP_TEST_DATA to their folder")
    return folder


@pytest.fixture
def proven_machine(monkeypatch):
    """The machine is believed, for tests whose texts are too short to test it."""
    monkeypatch.setattr(track_record, "UNTESTED_ERROR", 0.0)
    monkeypatch.setattr(track_record, "PRIOR_TESTS", 10**6)


@pytest.fixture
def models_at():
    """Takes an app back to a migration and gives its models, whose `.upgrade()` returns."""
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()

    def upgrade():
        MigrationExecutor(connection).migrate(latest)

    def go_back(app, migration):
        apps = MigrationExecutor(connection).migrate([(app, migration)]).apps
        apps.upgrade = upgrade
        return apps

    yield go_back
    upgrade()


@pytest.fixture
def as_released(models_at):
    """The games as the first release had them, over today's corpus."""
    return models_at("games", "0002_routing_memory_key")
