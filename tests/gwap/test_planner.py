import pytest
from django.db import connection

from corpus.models import Submission
from gwap.planner import advise_planner

pytestmark = [
    pytest.mark.django_db,
    pytest.mark.skipif(
        connection.vendor != "sqlite", reason="PostgreSQL gathers its own statistics"
    ),
]


@pytest.mark.parametrize("narrow", ["document", "player"])
def test_sqlite_looks_up_by_the_narrow_column_and_not_by_project(narrow):
    advise_planner()
    assert f"({narrow}_id=?)" in Submission.objects.filter(project=1, **{narrow: 1}).explain()


def test_a_partial_index_wins_though_the_full_one_was_made_later():
    with connection.cursor() as cursor:
        cursor.execute("CREATE INDEX later ON corpus_submission (document_id)")
    advise_planner()
    passed = Submission.objects.filter(document=1).exclude(outcome="answered")
    assert "submission_passed" in passed.explain()
