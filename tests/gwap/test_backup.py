import json
import zipfile

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db import connection

from gwap.backup import tables
from gwap.backup.archive import MANIFEST
from tests.factories import make_user
from tests.site import Site

CONTENTS = "tests.gwap.site_contents"


def test_site_moves_to_postgresql_and_back_unchanged(site, postgres, tmp_path):
    site.manage("prepare")
    site.call(f"{CONTENTS}.fill")
    original = site.call(f"{CONTENTS}.contents")
    moved = Site(tmp_path / "moved", DATABASE_URL=postgres.url)
    returned = Site(tmp_path / "returned")

    for source, target in [(site, moved), (moved, returned)]:
        source.manage("backup", source.folder / "backup.zip")
        target.manage("restore", source.folder / "backup.zip")
        assert target.call(f"{CONTENTS}.contents") == original
        for name in ("secret_key", "files/releases/1.zip"):
            assert (target.folder / name).read_bytes() == (site.folder / name).read_bytes()
    assert (
        moved.call(f"{CONTENTS}.add_a_project") == returned.call(f"{CONTENTS}.add_a_project") == 1
    )


def test_every_column_is_of_a_type_that_backups_carry():
    carried = (
        "Auto",
        "Integer",
        "Boolean",
        "Char",
        "Slug",
        "Text",
        "Float",
        "JSON",
        "UUID",
        "File",
    )
    carried += ("Date", "DateTime", "Binary", "Decimal", "OneToOne")
    kinds = {f.get_internal_type() for model in apps.get_models() for f in model._meta.fields}
    assert {kind for kind in kinds if not kind.removesuffix("Field").endswith(carried)} == {
        "ForeignKey"
    }


@pytest.fixture
def backup(transactional_db, tmp_path):
    call_command("backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_backup_is_private_and_never_overwrites(backup):
    assert backup.stat().st_mode & 0o077 == 0
    with pytest.raises(CommandError, match="never overwrites"):
        call_command("backup", backup)


def test_restore_never_overwrites_a_used_site(backup):
    user = make_user()
    with pytest.raises(CommandError, match="already has data"):
        call_command("restore", backup)
    user.refresh_from_db()


def test_restore_refuses_a_backup_cut_short(backup):
    backup.write_bytes(backup.read_bytes()[:-200])
    with pytest.raises(CommandError, match="damaged"):
        call_command("restore", backup)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("member", "complaint"),
    [(MANIFEST, "a newer Red Thread"), ("other", "not a Red Thread backup")],
)
def test_restore_refuses_what_it_cannot_load(tmp_path, member, complaint):
    with zipfile.ZipFile(tmp_path / "backup.zip", "w") as archive:
        archive.writestr(member, json.dumps({"migrations": [["corpus", "9999_future"]]}))
    with pytest.raises(CommandError, match=complaint):
        call_command("restore", tmp_path / "backup.zip")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="it counts the steps of SQLite's engine")
def test_loading_rows_before_those_they_refer_to_takes_linear_work(transactional_db):
    def steps(count):
        taken = []
        connection.connection.set_progress_handler(lambda: taken.append(1), 1_000)
        with tables.replacing(["auth_group", "auth_group_permissions"]):
            links = [(n, n, permission) for n in range(count)]
            tables.write_rows("auth_group_permissions", ["id", "group_id", "permission_id"], links)
            tables.write_rows("auth_group", ["id", "name"], [(n, str(n)) for n in range(count)])
        connection.connection.set_progress_handler(None, 0)
        return len(taken)

    permission = Permission.objects.first().pk
    assert steps(1_000) * 6 > steps(4_000)
