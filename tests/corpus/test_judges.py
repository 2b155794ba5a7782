from types import SimpleNamespace

import pytest
from django.db.models import Q

from anaphora.labels import NEW
from anaphora.resolver import ENCODER_REVISIONS, gold_level, is_english
from corpus import predictions
from corpus.judges.interface import Judged
from corpus.layout import layout_of
from corpus.models import Prediction
from tests.factories import make_document, make_project

pytestmark = pytest.mark.django_db


def judge_that(judge, version="first"):
    return SimpleNamespace(
        NAME="other",
        JOB="judge",
        scope=lambda project: Q(language="fr"),
        outdated=lambda project: ~Q(model=version),
        judge=judge,
    )


def calling_everything_new(version):
    def judge(project, due, progress):
        for layout in map(layout_of, due):
            yield Judged(layout, [{NEW: 1.0} for _ in layout.numbers], version)

    return judge_that(judge, version)


def said_by(judge):
    return list(Prediction.objects.filter(judge=judge).values_list("model", "distributions"))


def test_another_judge_speaks_beside_the_resolver_on_the_documents_in_its_scope():
    project = make_project(language="fr")
    french = make_document(project, "[Il] pleut.", language="fr")
    make_document(project, "[Es] regnet.", language="de")
    predictions.store_prediction(french.pk, {"0": {"NR": 0.9}}, "own")

    for version in ("first", "second"):
        judge = calling_everything_new(version)
        assert predictions.queue_judge(project, judge)
        assert predictions.judge_due_documents(project, print, judge) == 1
        assert said_by("other") == [(version, {"0": {"DN": 1.0}})]
        assert predictions.queue_judge(project, judge) is None
    assert said_by("resolver") == [("own", {"0": {"NR": 0.9}})]


def test_a_judge_that_is_cut_short_resumes_where_it_stopped():
    project = make_project(language="fr")
    document = make_document(project, "[Il] pleut. [Ann] dort.", language="fr")

    def one_markable_at_a_time(project, due, progress):
        layout = layout_of(due.get())
        index = predictions.judged_so_far(layout, "other", "first").index({})
        said = [{NEW: 1.0} if i == index else {} for i in range(2)]
        yield Judged(layout, said, "first", is_finished=index == 1)

    judge = judge_that(one_markable_at_a_time)
    assert predictions.judge_due_documents(project, print, judge) == 0
    assert said_by("other") == [("first", {"0": {"DN": 1.0}})]
    assert list(predictions.due_documents(project, judge)) == [document]

    assert predictions.judge_due_documents(project, print, judge) == 1
    assert said_by("other") == [("first", {"0": {"DN": 1.0}, "1": {"DN": 1.0}})]
    assert not predictions.due_documents(project, judge)


def test_the_database_and_python_agree_on_what_is_english():
    english, others = ["en", "EN-gb", "en_US", "eng", "English"], ["enm", "fr", "ben", "de-en"]
    project = make_project()
    for language in english + others:
        make_document(project, "[It] rains.", language=language)
    assert [d.language for d in predictions.unjudged_documents(project)] == english
    assert list(filter(is_english, english + others)) == english


def test_tuning_starts_at_200_gold_labels_and_is_repeated_as_they_double():
    assert list(map(gold_level, [0, 199, 200, 399, 400, 799, 800])) == [0, 0, 1, 1, 2, 2, 3]


def test_every_encoder_offered_by_default_has_a_pinned_revision(settings):
    assert list(ENCODER_REVISIONS) == settings.RESOLVER_ENCODERS
