"""Fails any test in which the product changes what the router relies on without `corpus.changes`.

It watches the SQL. Each transaction in which product code writes to one of these tables, or sets
one of these columns, must also go through the door.
"""

import re
import sys
from pathlib import Path

import pytest
from django.db import connection

from corpus import changes

TABLES = {"markable", "ruling", "edit", "exclusion", "lapse", "takeback", "prediction"}
# The router keeps these counts itself.
DERIVED = {
    *("markable_count", "complete_count", "machine_count"),
    *("non_singleton_count", "judgment_count"),
    "completed_at",
}
ROOT = str(Path(__file__).parent.parent)
# These work on documents that are hidden, while they are being built or erased.
EXEMPT = (
    "/corpus/importing/",
    "/curation/projects/removal.py",
    "/games/erasing.py",
    "/migrations/",
)
_WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "?corpus_(\w+)')


def matters(sql):
    if not (found := _WRITE.match(sql)):
        return False
    verb, table = found.groups()
    fields = {"document": changes.DOCUMENT_FIELDS, "project": changes.PROJECT_FIELDS}.get(table)
    if fields is None or verb != "UPDATE":
        return table in TABLES
    columns = set(re.findall(r'(?:SET|,) "(\w+)" =', sql.partition(" WHERE ")[0])) - DERIVED
    return any(fields.get(column) != changes.Stale.NOTHING for column in columns)


def product_callers():
    """The product's frames, innermost first, down to the test's own."""
    callers, frame = [], sys._getframe(2)
    while frame:
        path = frame.f_code.co_filename
        is_plumbing = "/site-packages/" in path or path.startswith(f"{ROOT}/database/")
        if path.startswith(ROOT) and not is_plumbing:
            if path.startswith((f"{ROOT}/tests/", f"{ROOT}/benchmarks/")):
                break
            callers.append(f"{path.removeprefix(ROOT)}:{frame.f_lineno}")
        frame = frame.f_back
    return callers


class Watch:
    def __init__(self):
        self.writes, self.doors = {}, set()

    def transaction(self):
        """The savepoint of the product's outermost `atomic`, within the test's own."""
        own = zip(connection.atomic_blocks[1:], connection.savepoint_ids, strict=False)
        return next((name for block, name in own if name and not block._from_testcase), None)

    def __call__(self, execute, sql, *rest):
        if sql.startswith("ROLLBACK TO SAVEPOINT"):
            self.writes.pop(sql.split()[-1].strip('"'), None)
        elif matters(sql) and (callers := product_callers()):
            is_exempt = any(part in caller for part in EXEMPT for caller in callers)
            if not (is_exempt or callers[0].startswith("/corpus/changes.py")):
                self.writes.setdefault(self.transaction(), f"{callers[0]}: {sql[:80]}")
        return execute(sql, *rest)

    def bypasses(self):
        return [write for name, write in self.writes.items() if not name or name not in self.doors]


@pytest.fixture(autouse=True)
def door_watch(request):
    """Only for tests that run in one transaction, where each of the product's has a savepoint.

    The simulations are left out, since watching would slow them.
    """
    marker, fixtures = request.node.get_closest_marker("django_db"), set(request.fixturenames)
    commits = fixtures & {"transactional_db", "live_server"} or (
        marker and marker.kwargs.get("transaction")
    )
    if commits or not (marker or "db" in fixtures) or "/loop/" in request.node.nodeid:
        yield None
        return
    watch, invalidate = Watch(), changes._invalidate

    def note_the_door(*arguments):
        watch.doors.add(watch.transaction())
        invalidate(*arguments)

    with pytest.MonkeyPatch.context() as patch, connection.execute_wrapper(watch):
        patch.setattr(changes, "_invalidate", note_the_door)
        yield watch
    assert not watch.bypasses(), f"not through corpus.changes: {watch.bypasses()}"
