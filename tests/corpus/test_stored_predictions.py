"""The one prediction that a document used to have, through the migrations since."""

import pytest

from corpus.models import Prediction


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_stored_prediction_becomes_the_resolvers(models_at):
    said = {"0": {"DN": 0.9}}
    apps = models_at("corpus", "0006_zeros_are_played")
    project = apps.get_model("corpus", "Project").objects.create(slug="old")
    empty = {"tokens": [], "sentence_starts": [], "passages": []}
    document = apps.get_model("corpus", "Document").objects.create(project=project, **empty)
    old = apps.get_model("corpus", "Prediction").objects.create(
        document=document, model="bundled", distributions=said
    )
    apps.upgrade()

    columns = ("document", "judge", "model", "distributions", "is_finished", "created_at")
    assert list(Prediction.objects.values_list(*columns)) == [
        (document.pk, "resolver", "bundled", said, True, old.created_at)
    ]
    Prediction.objects.create(document_id=document.pk, judge="other", distributions={})
    assert Prediction.heard(document.pk).get().judge == "resolver"
