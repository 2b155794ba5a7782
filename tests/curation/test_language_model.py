"""From the desk's API to the stored judgments, against a stand-in server."""

import json
import logging
import threading
from decimal import Decimal

import pytest
from django.apps import apps
from django.db import connection

from anaphora.language_model.endpoint import MILLION
from corpus.judges.language_model import NAME, asking, judging, plans
from corpus.judges.language_model.runs import queue_due_projects
from corpus.judges.language_model.spending import ProjectPurse, Stopped
from corpus.models import Document, ModelReply, ModelUse, Prediction, SiteSpending
from corpus.predictions import queue_judging, store_prediction
from curation.projects.removal import erase_project, remove_document
from jobs import running
from jobs.models import Job
from jobs.queue import next_waiting
from tests.desk import Desk, run_jobs
from tests.factories import make_document
from tests.language_model import (
    COST,
    KEY,
    answering,
    hanging,
    hanging_up,
    refusing,
    saying,
    standing_in,
)

MODEL = "language-model/"
SHORT = "[Ann] sat. [She|DO:0] read."
SHORT_JUDGED = {"0": {"DN": 1.0}, "1": {"DO:0": 1.0}}
TRAINING, CHECK = Document.Role.TRAINING, Document.Role.CHECK


@pytest.fixture
def server(settings):
    with standing_in() as server:
        settings.LANGUAGE_MODEL, settings.LANGUAGE_MODEL_BUDGET = server.endpoint(), Decimal(100)
        yield server


@pytest.fixture
def desk(db):
    return Desk(borrows_training=False)


def switch_on(desk, expect=None, **settings):
    terms = desk.get(MODEL + "estimate/")["terms"]
    usual = {"terms": terms, "agrees": True, "doubts_only": False, "cap": "10"}
    return desk.put(MODEL, expect, **usual | settings)


def work():
    while job_id := next_waiting("remote"):
        running.run_job(job_id)


def said(document):
    own = Prediction.objects.filter(document=document, judge=NAME)
    return own.values_list("distributions", flat=True).first() or {}


def long_document(project, requests):
    return make_document(project, " ".join(f"[Thing{n}] fell." for n in range(25 * requests)))


def spent(desk):
    return Decimal(desk.get(MODEL)["spent"]) * MILLION


def test_a_site_without_a_model_offers_none(desk):
    assert desk.get(MODEL)["offer"] is None
    assert "No language model" in desk.page(MODEL)
    assert desk.get(MODEL + "estimate/")["choices"] == []
    desk.put(MODEL, expect=400, terms="any", agrees=True, cap="1")


def test_nothing_is_sent_until_a_curator_has_the_estimate_and_agrees(desk, server):
    document = make_document(desk.project, SHORT)
    estimate = desk.get(MODEL + "estimate/")
    assert "leave this site" in estimate["notice"] and "parrot at 127.0.0.1" in desk.page(MODEL)
    for wrong in ({"agrees": False}, {"terms": "guessed"}, {"cap": None}, {"cap": "-1"}):
        switch_on(desk, expect=400, **wrong)
    queue_judging(desk.project)
    queue_due_projects()
    work()
    assert server.requests == []

    switch_on(desk, url="http://127.0.0.1:9/", key="mine", model="mine")
    work()
    assert (said(document), spent(desk)) == (SHORT_JUDGED, COST)
    assert server.requests[0].body["model"] == "parrot"


def test_the_heavy_worker_never_waits_for_it(desk, server):
    make_document(desk.project)
    job = switch_on(desk)["job"]
    run_jobs()
    assert (server.requests, next_waiting("remote")) == ([], job["id"])


def test_the_estimate_counts_the_real_prompts_and_falls_as_they_are_answered(desk, server):
    for _ in range(12):
        long_document(desk.project, 2)
    everything = desk.get(MODEL + "estimate/")["choices"][1]
    switch_on(desk)
    work()
    assert (everything["markables"], everything["requests"]) == (600, len(server.requests))
    sent = sum(len(m["content"]) for r in server.requests for m in r.body["messages"])
    assert float(everything["cost"]) * MILLION == pytest.approx(sent / 3 + 2 * 20 * 600, rel=0.01)
    assert [choice["cost"] for choice in desk.get(MODEL + "estimate/")["choices"]] == ["0", "0"]


def test_gold_shown_as_an_example_is_never_judged_and_other_gold_goes_first(desk, server):
    desk.patch(guidelines="Cats are people.")
    make_document(desk.project, SHORT)
    check = make_document(desk.project, "[Cy] ran. [It|NR] rained.", role=CHECK)
    example = make_document(desk.project, "[Di] hid. [It|NR] snowed.", role=TRAINING)
    switch_on(desk)
    work()
    assert [question["ask"]["1"] for question in server.questions] == ["Cy", "Ann"]
    system, shown, answer, _ = server.requests[0].body["messages"]
    assert "Cats are people." in system["content"] and "[1: Di] hid" in shown["content"]
    assert json.loads(answer["content"])["2"]["label"] == "nonreferring"
    assert (said(example), len(said(check))) == ({}, 2)


def test_gold_that_becomes_an_example_stops_measuring_it(desk, server):
    switch_on(desk)
    gold = make_document(desk.project, SHORT, role=TRAINING)
    queue_due_projects()
    work()
    assert said(gold) == SHORT_JUDGED
    switch_on(desk)
    work()
    assert said(gold) == {}


def test_only_as_much_gold_is_asked_as_measures_it(desk, server, monkeypatch):
    monkeypatch.setattr(plans, "MEASURING_TOKENS", 9)
    switch_on(desk)
    gold = [make_document(desk.project, SHORT, role=CHECK) for _ in range(3)]
    queue_due_projects()
    work()
    assert [len(said(document)) for document in gold] == [2, 1, 0]


def test_it_can_be_asked_only_the_resolvers_doubts_and_a_sample_and_later_the_rest(desk, server):
    document = long_document(desk.project, 12)
    switch_on(desk, doubts_only=True)
    work()
    assert server.requests == []

    guesses = {str(n): {"DN": 0.6 if n < 20 else 0.99} for n in range(300)}
    store_prediction(document.pk, guesses, "bundled")
    expected = desk.get(MODEL + "estimate/")["choices"][0]["markables"]
    queue_due_projects()
    work()
    asked = set(map(int, said(document)))
    assert asked >= set(range(20)) and 10 < len(asked) - 20 < 50 and len(asked) == expected

    switch_on(desk)
    work()
    assert len(said(document)) == sum(len(q["ask"]) for q in server.questions) == 300


def test_where_the_resolver_cannot_judge_all_is_in_doubt(desk, server):
    document = make_document(desk.project, "[]Llegó. [Ana] rió.", language="es")
    switch_on(desk, doubts_only=True)
    work()
    assert server.questions[0]["ask"] == {"1": "___ Llegó", "2": "Ana"}
    assert len(said(document)) == 2


@pytest.mark.parametrize("act", [saying("Once upon a time"), saying(None), refusing(400)])
def test_a_bad_reply_is_no_judgment_and_is_asked_again_only_on_request(desk, server, act):
    document, server.script = long_document(desk.project, 2), [act]
    for _ in range(2):
        switch_on(desk)
        work()
    assert (min(map(int, said(document))), desk.get(MODEL)["bad_replies"]) == (25, 1)
    switch_on(desk, asks_again=True)
    work()
    assert (len(said(document)), len(server.requests)) == (50, 3)


def test_a_model_that_only_babbles_is_stopped(desk, server):
    document, server.usually = long_document(desk.project, 12), saying("La la la")
    switch_on(desk)
    work()
    assert (said(document), len(server.requests)) == ({}, asking.MOST_BAD_IN_A_ROW)
    assert "no usable reply" in desk.page(MODEL)


def test_it_stops_short_of_the_cap_and_resumes_where_it_stopped(desk, server):
    document = long_document(desk.project, 8)
    switch_on(desk, cap="0.015")
    work()
    state = desk.get(MODEL)
    assert not state["is_on"] and "spending cap" in state["stopped_because"]
    assert 0 < spent(desk) == COST * len(server.requests) <= 15_000
    assert len(said(document)) == 25 * len(server.requests) < 200
    switch_on(desk)
    work()
    assert (len(said(document)), len(server.requests)) == (200, 8)


def test_retries_that_may_have_been_charged_count_against_the_cap(desk, server):
    make_document(desk.project, SHORT)
    server.usually = hanging_up
    switch_on(desk, cap="0.007")
    work()
    assert len(server.requests) == 2 and 5_000 < spent(desk) <= 7_000


def test_a_crash_loses_no_reply_and_forgets_no_request(desk, server, monkeypatch):
    document = long_document(desk.project, 3)

    class Mortal(ProjectPurse):
        def refund(self, amount):
            if len(server.requests) == 3 and amount > 0:
                raise SystemExit
            super().refund(amount)

    monkeypatch.setattr(asking, "ProjectPurse", Mortal)
    switch_on(desk)
    with pytest.raises(SystemExit):
        work()
    assert spent(desk) > 3 * COST
    Job.objects.filter(queue="remote").update(status=Job.Status.QUEUED)
    work()
    assert (len(said(document)), len(server.requests)) == (75, 4)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("cap", "budget"), [("0.001", 1), ("1", "0.002")])
def test_workers_cannot_together_pass_a_cap_or_the_sites_budget(server, settings, cap, budget):
    settings.LANGUAGE_MODEL_BUDGET = Decimal(budget)
    desks, granted = [Desk("One"), Desk("Two")], []
    for desk in desks:
        switch_on(desk, cap=cap)

    def spend(project_id):
        try:
            while True:
                ProjectPurse(project_id).reserve(100)
                granted.append(100)
        except Stopped:
            connection.close()

    threads = [threading.Thread(target=spend, args=(desk.project.pk,)) for desk in desks * 2]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sum(granted) == sum(map(spent, desks)) == SiteSpending.objects.get().spent == 2000


def test_a_second_worker_leaves_a_project_to_the_first(desk, server):
    make_document(desk.project)
    first = Job.objects.get(pk=switch_on(desk)["job"]["id"])
    Job.objects.filter(pk=first.pk).update(status=Job.Status.RUNNING)
    first.pk = None
    first.save()
    work()
    assert server.requests == []


def test_projects_take_turns(desk, server, monkeypatch):
    monkeypatch.setattr(judging, "TURN_SECONDS", 0)
    for one, name in ((desk, "Ann"), (Desk("Other", borrows_training=False), "Bo")):
        for _ in range(2):
            make_document(one.project, f"[{name}] sat.")
        switch_on(one)
    work()
    assert [question["ask"]["1"] for question in server.questions] == ["Ann", "Bo", "Ann", "Bo"]


def test_deleting_a_project_leaves_nothing_but_gives_no_budget_back(desk, server):
    make_document(desk.project, role=TRAINING)
    make_document(desk.project)
    switch_on(desk)
    work()
    list(erase_project(desk.project))
    assert not ModelUse.objects.exists() and not ModelReply.objects.exists()
    assert SiteSpending.objects.get().spent == COST


def test_a_free_model_needs_no_cap(desk, server, settings):
    settings.LANGUAGE_MODEL = server.endpoint(reading_price=0, writing_price=0)
    settings.LANGUAGE_MODEL_BUDGET = Decimal(0)
    document = make_document(desk.project, SHORT)
    switch_on(desk, cap=None)
    work()
    assert said(document) == SHORT_JUDGED


def test_a_busy_server_leaves_it_on_and_is_not_pestered(desk, server):
    document, server.script = make_document(desk.project, SHORT), [refusing(429)] * 4
    switch_on(desk)
    work()
    queue_due_projects()
    assert desk.get(MODEL)["is_on"] and not next_waiting("remote") and spent(desk) == 0
    assert "down or busy" in desk.page(MODEL)
    switch_on(desk)
    work()
    assert said(document) == SHORT_JUDGED


def test_agreement_lapses_when_the_operator_changes_the_model(desk, server, settings):
    first = make_document(desk.project, SHORT)
    terms = desk.get(MODEL + "estimate/")["terms"]
    switch_on(desk)
    work()
    settings.LANGUAGE_MODEL = server.endpoint(model="another")
    make_document(desk.project, SHORT)
    queue_due_projects()
    work()
    assert len(server.requests) == 1 and "has changed" in desk.get(MODEL)["stopped_because"]
    switch_on(desk, expect=400, terms=terms)

    server.usually = refusing(401)
    switch_on(desk)
    work()
    assert said(first) == {}


@pytest.mark.parametrize("how", ["off", "cancel", "delete"])
def test_nothing_more_is_sent_after_a_curator_stops_it(desk, server, monkeypatch, how):
    document, read = long_document(desk.project, 3), asking.read_reply
    job = switch_on(desk)["job"]

    def stop_then_read(*arguments):
        {
            "off": lambda: desk.delete(MODEL),
            "cancel": lambda: desk.post(f"jobs/{job['id']}/cancel/"),
            "delete": lambda: remove_document(document),
        }[how]()
        return read(*arguments)

    monkeypatch.setattr(asking, "read_reply", stop_then_read)
    work()
    queue_due_projects()
    work()
    assert len(server.requests) == 1


def test_a_stopping_worker_does_not_wait_for_a_hanging_server(desk, server):
    def stop_and_hang(request):
        running.worker_stopping.set()
        hanging(request)

    document, server.script = long_document(desk.project, 2), [answering, stop_and_hang]
    job = switch_on(desk)["job"]
    try:
        running.run_job(job["id"])
    finally:
        running.worker_stopping.clear()
    assert (len(said(document)), next_waiting("remote")) == (25, job["id"])


def test_a_stale_page_cannot_restart_it_or_restore_an_old_cap(desk, server):
    seen = {name: switch_on(desk)[name] for name in ("is_on", "cap")}
    switch_on(desk, cap="2.5")
    desk.delete(MODEL)
    assert switch_on(desk, expect=409, seen=seen)["changed"] == {"is_on": False, "cap": "2.5"}


def test_the_key_is_nowhere_though_the_server_repeats_it(desk, server, caplog):
    caplog.set_level(logging.DEBUG)
    long_document(desk.project, 4)
    server.script = [answering, saying(KEY), refusing(500), refusing(400), refusing(401)]
    switch_on(desk)
    work()
    assert "status 401" in desk.get(MODEL)["stopped_because"]
    rows = [list(model.objects.values()) for model in apps.get_models()]
    pages = [desk.page(MODEL), desk.page(), desk.get(MODEL), desk.get(MODEL + "estimate/")]
    for secret in (KEY, server.url):
        assert secret not in str([rows, pages, desk.get("jobs/"), caplog.text])
