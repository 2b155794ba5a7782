"""The resolver has learnt some public corpora by heart, so their gold says nothing of it."""

import pytest

from corpus.models import Document
from corpus.predictions import store_prediction
from curation.projects.readiness import lacks_of
from games.routing.router import bring_up_to_date
from tests.desk import Desk, run_jobs
from tests.factories import make_document
from tests.training_texts import KNOWN, OTHER

pytestmark = pytest.mark.django_db


def test_an_import_notices_a_training_text(desk, trained_on):
    trained_on(KNOWN)
    desk.upload({"known.txt": KNOWN.encode(), "other.txt": OTHER[0].encode()})
    run_jobs()
    found = {row["name"]: row["in_training_data"] for row in desk.rows("documents/")}
    assert found == {"known": True, "other": False}


@pytest.mark.parametrize("is_known", [True, False])
def test_such_gold_neither_scores_the_resolver_nor_wins_it_belief(is_known):
    desk, size = Desk(policy="doubts"), 400
    text = " ".join(f"[N{n}] left." for n in range(size))
    gold = make_document(desk.project, text, role="check", split="dev", in_training_data=is_known)
    work = make_document(desk.project, "[Ann] left.")
    for document in (gold, work):
        right = {str(n): {"DN": 0.999} for n in range(document.markable_count)}
        store_prediction(document.pk, right, "bundled")
    bring_up_to_date(desk.project)

    desk.get("resolver-runs/score/", expect=204 if is_known else 200)
    lacks = " ".join(lack.message for lack in lacks_of(desk.project))
    assert ("still being tested" in lacks) is is_known
    assert ("was trained on this text" in desk.page("gold/")) is is_known


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_an_upgrade_notices_the_training_texts_that_are_stored(trained_on, models_at):
    trained_on(KNOWN)
    apps = models_at("corpus", "0001_initial")
    project = apps.get_model("corpus", "Project").objects.create(slug="old")
    for digest, text in enumerate([KNOWN, OTHER[0]]):
        documents = apps.get_model("corpus", "Document").objects
        documents.create(project=project, digest=digest, text=text)
    apps.upgrade()
    found = dict(Document.objects.values_list("text", "in_training_data"))
    assert found == {KNOWN: True, OTHER[0]: False}
