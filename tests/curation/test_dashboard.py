from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from anaphora.aggregation.routing import Rule
from corpus.models import Document, Submission, TakeBack
from corpus.predictions import store_prediction
from corpus.reliability import refit
from curation.figures import refreshing
from curation.figures.dashboard import request_stale_figures
from games.models import Standing
from games.routing.policies import adaptive
from tests.desk import Desk, crowd, judge_all, run_jobs
from tests.factories import judge, make_document, make_user, story_labels

FOUR = "[A] saw [B]. [C] saw [D]."
PAGES = ["", "documents/", "gold/", "dashboard/", "review/flagged/", "log/rulings/", "players/"]


def test_opposite_chains_show_low_agreement_and_not_none(desk):
    opposed, agreed = (make_document(desk.project, FOUR, genre=g) for g in ("news", "poems"))
    judge_all(opposed, crowd(1), ["DN", "DN", "DO:0", "DO:1"])
    judge_all(opposed, crowd(1), ["DN", "DN", "DO:1", "DO:0"])
    judge_all(agreed, crowd(2), ["DN", "DN", "DO:0", "DO:1"])
    news, poems = desk.dashboard()["agreement_by_genre"]
    assert (news["b3"], news["b3_without_singletons"]) == (0.5, 0.5) and news["alpha"] < 0.5
    assert poems == {
        "genre": "poems",
        "b3": 1,
        "b3_without_singletons": 1,
        "alpha": 1,
        "markables": 4,
    }
    assert "50.0" in desk.page("dashboard/")


def test_the_counts_add_up_by_genre_split_day_and_markable(desk):
    played = make_document(desk.project, genre="news")
    make_document(desk.project, FOUR, genre="news")
    make_document(desk.project, genre="news", split="test", role=Document.Role.CHECK)
    judge_all(played, crowd(2))
    figures = desk.dashboard()
    columns = ("split", "documents", "markables", "non_singletons")
    assert [[row[c] for c in columns] for row in figures["sizes"]] == [
        ["test", 1, 11, 7],
        ["train", 2, 15, 7],
    ]
    assert figures["judgments_a_day"] == {timezone.now().date().isoformat(): 22}
    assert figures["judgments_per_markable"] == {"0": 4, "2": 11}


def test_the_forecast_goes_by_the_cost_so_far_and_the_recent_pace(desk):
    judge_all(make_document(desk.project), crowd(2))
    for _ in range(3):
        make_document(desk.project)
    Submission.objects.update(created_at=timezone.now() - timedelta(1))
    finish = (timezone.now() + timedelta(6)).date().isoformat()
    expected = {"judgments_needed": 66, "judgments_a_day": 11, "finish": finish}
    assert desk.dashboard()["forecast"] == expected


def test_the_funnel_counts_each_stage(desk):
    document, now = make_document(desk.project), timezone.now()
    stages = [{}, {"training_results": [["DN", True]]}, {"graduated_at": now}, {"screened_at": now}]
    for stage in stages:
        last = Standing.objects.create(project=desk.project, player=make_user(), **stage)
    judge(last.player, document, 0, "DN")
    expected = {"visited": 4, "answered": 3, "graduated": 2, "contributed": 1}
    assert desk.dashboard()["funnel"] == expected


def test_scores_against_gold_trade_precision_for_recall_as_tau_rises(desk):
    gold = make_document(desk.project, role=Document.Role.CHECK)
    judge_all(gold, crowd(3))
    judge_all(gold, crowd(1), m9="DO:0")
    one, two, _, _, five, *_ = desk.dashboard()["votes_against_gold"]
    assert one["precision"] < 1 == one["recall"]
    assert two == {"tau": 2, "conll": 1, "precision": 1, "recall": 1}
    assert five["recall"] < 1 == five["precision"]
    assert "τ=8" in desk.page("dashboard/")


def test_reliability_by_label_tells_a_lazy_player_from_a_careful_one(desk):
    careful, lazy = crowd(3), make_user()
    for _ in range(3):
        document = make_document(desk.project)
        judge_all(document, careful)
        judge_all(document, [lazy], ["DN"] * 11)
    run_jobs()
    refit(desk.project)
    desk.dashboard()
    skills = {row["id"]: row["skills"] for row in desk.rows("players/")}
    assert skills[lazy.pk]["DO"] < 0.6 < skills[careful[0].pk]["DO"]


@pytest.mark.parametrize("is_misled", [False, True])
@pytest.mark.usefixtures("proven_machine")
def test_the_audit_estimates_accuracy_and_catches_a_confidently_wrong_resolver(
    db, monkeypatch, is_misled
):
    monkeypatch.setattr(adaptive, "Rule", lambda: Rule(audit_share=1))
    desk = Desk()
    document = make_document(desk.project)
    guesses = ["DN"] * 11 if is_misled else story_labels()
    store_prediction(document.pk, {str(n): {g: 0.99} for n, g in enumerate(guesses)}, "bundled")
    # The first to answer sides with the resolver, and outside the sample nobody else is asked.
    judge_all(document, crowd(1), guesses)
    judge_all(document, crowd(7))
    figures = desk.dashboard()
    audited = figures["accuracy"]["audited"]
    assert audited["of"] == 11 and audited["low"] < audited["share"] <= audited["high"] + 1e-9
    assert (audited["share"] < 0.9) == figures["resolver"]["is_confidently_wrong"] == is_misled
    assert ("confidently wrong" in desk.page()) == is_misled


def test_only_documents_that_have_changed_are_measured_again(desk, monkeypatch):
    changed, _ = make_document(desk.project), make_document(desk.project)
    desk.dashboard()
    measured, measure = [], refreshing.measure_document
    monkeypatch.setattr(
        refreshing, "measure_document", lambda *given: measured.append(given[1]) or measure(*given)
    )
    request_stale_figures()
    assert not desk.get("dashboard/")["is_updating"]
    judge(make_user(), changed, 0, "DN")
    request_stale_figures()
    run_jobs()
    assert measured == [changed]


def test_pages_ask_no_more_of_the_database_as_a_project_grows(desk):
    def grow():
        document = make_document(desk.project)
        make_document(desk.project, role=Document.Role.CHECK)
        judge_all(document, crowd(1), ["DN"])
        Submission.objects.update(outcome="flagged", flag="span")
        desk.post("rulings/", document=document.pk, markable=0, label="DN")
        desk.dashboard()
        counts = {}
        for path in PAGES:
            with CaptureQueriesContext(connection) as queries:
                desk.page(path)
            counts[path] = len(queries)
        return counts

    assert grow() == grow() == grow()


def test_each_figure_comes_with_its_sample(desk):
    work, gold = make_document(desk.project, FOUR), make_document(desk.project, role="check")
    judge_all(work, crowd(1), ["DN"] * 4)
    judge_all(work, crowd(1), ["DN"] * 3)
    judge_all(gold, crowd(3), ["DN"] * 2)
    figures = desk.dashboard()
    assert figures["agreement"]["markables"] == figures["agreement_by_genre"][0]["markables"] == 3
    assert figures["gold_sample"] == {"markables": 2, "judgments": 6}
    assert figures["accuracy"]["complete"] == figures["totals"]["complete"]


def test_judgments_by_player_follow_an_answer_that_is_replaced_by_anothers(desk):
    document, (first, second) = make_document(desk.project), crowd(2)
    answer = judge(first, document, 0, "DN")
    run_jobs()
    desk.dashboard()
    TakeBack.objects.create(submission=answer)
    judge(second, document, 0, "DN")
    run_jobs()
    desk.dashboard()
    counts = {row["id"]: row["judgments"] for row in desk.rows("players/")}
    assert counts == {first.pk: 0, second.pk: 1}
