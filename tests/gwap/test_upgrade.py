"""What this release stores opens whole in a later one."""

from pathlib import Path

import pytest
from django.db.migrations.loader import MigrationLoader

from tests.factories import story_labels
from tests.site import Site

CONTENTS = "tests.gwap.site_contents"
# Never remade. Each comes from `play_a_project("mill")`, `play_and_delete_a_project()` and `backup`
# in its own release, less the secret key. After 0.1.0, they also hold `work_in_hand.leave()`.
BACKUPS = sorted((Path(__file__).parent / "backups").glob("*.zip"))
MILL = {
    "labels": story_labels(),
    "judgments": 33,
    "board": [[f"mill-{n}", 159] for n in range(3)],
}
LATER_RELEASE = {
    "later_settings.py": """
from gwap.settings import *
MIGRATION_MODULES = {"corpus": "later_migrations"}
""",
    "later_migrations/__init__.py": """
import corpus.migrations
__path__.extend(corpus.migrations.__path__)
""",
    "later_migrations/9999_later.py": """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = LATEST
    operations = [
        migrations.AddField("submission", "era", models.TextField(db_default="new")),
        migrations.RunSQL("UPDATE corpus_submission SET era = 'old'"),
        migrations.CreateModel("Novelty", [("id", models.BigAutoField(primary_key=True))]),
    ]
""",
}


def playable_site(folder, **environment):
    return Site(folder, GWAP_URL="http://testserver", **environment)


@pytest.fixture
def later_release(tmp_path):
    """The environment in which the site has one more migration."""
    latest = MigrationLoader(None).graph.leaf_nodes("corpus")
    (tmp_path / "later/later_migrations").mkdir(parents=True)
    for name, source in LATER_RELEASE.items():
        (tmp_path / "later" / name).write_text(source.replace("LATEST", repr(latest)))
    return {"PYTHONPATH": str(tmp_path / "later"), "DJANGO_SETTINGS_MODULE": "later_settings"}


@pytest.mark.parametrize("backup", BACKUPS, ids=lambda path: path.stem)
def test_backup_of_a_past_release_restores_and_play_goes_on(tmp_path, backup):
    site = playable_site(tmp_path)
    site.manage("restore", backup)
    site.call("games.cases.lifecycle.expire_cases")
    # The new answers below are given the ids of the deleted project's.
    assert site.call(f"{CONTENTS}.points_of", "deleted") == [159] * 3
    assert site.call(f"{CONTENTS}.outcome_of", "mill") == MILL
    assert site.call(f"{CONTENTS}.play_a_project", "after") == [159] * 3
    assert site.call(f"{CONTENTS}.points_of", "deleted") == [159] * 3
    assert site.manage("invariants") == "All is in order.\n"


@pytest.mark.parametrize("backup", BACKUPS[1:], ids=lambda path: path.stem)
def test_work_left_in_a_past_release_is_picked_up(tmp_path, backup, postgres):
    site = playable_site(tmp_path / "site", DATABASE_URL=postgres.url)
    site.manage("restore", backup)
    site.call("tests.gwap.work_in_hand.pick_up")


def test_later_release_migrates_a_site_or_its_backup_and_play_goes_on(
    tmp_path, later_release, postgres
):
    old = playable_site(tmp_path / "old")
    old.manage("migrate")
    old.call(f"{CONTENTS}.play_a_project", "mill")
    old.call(f"{CONTENTS}.play_and_delete_a_project")
    old.manage("backup", tmp_path / "old.zip")

    upgraded = playable_site(old.folder, **later_release)
    upgraded.manage("migrate")
    moved = playable_site(tmp_path / "moved", DATABASE_URL=postgres.url, **later_release)
    moved.manage("restore", tmp_path / "old.zip")
    moved.manage("backup", tmp_path / "moved.zip")
    returned = playable_site(tmp_path / "returned", **later_release)
    returned.manage("restore", tmp_path / "moved.zip")

    for site in (upgraded, moved, returned):
        assert site.call(f"{CONTENTS}.play_a_project", "after") == [159] * 3
        assert site.call(f"{CONTENTS}.outcome_of", "mill") == MILL
        eras = "SELECT 1 AS id, era, count(*) AS n FROM corpus_submission GROUP BY 2 ORDER BY 2"
        counted = site.shell(f"print([(s.era, s.n) for s in Submission.objects.raw({eras!r})])")
        assert counted == "[('new', 33), ('old', 33)]"
