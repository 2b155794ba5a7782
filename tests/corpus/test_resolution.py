import io
import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from anaphora.labels import NON_REFERRING
from anaphora.resolver import ENGLISH_BUNDLE, MULTILINGUAL_BUNDLE, adapting
from anaphora.resolver.encoder import Encoder
from anaphora.resolver.loop import Loop
from anaphora.resolver.model import Resolver
from corpus import predictions
from corpus.changes import change_documents
from corpus.judges import resolver
from corpus.models import Consensus, Document, Edit, Judgment, Prediction, Project
from corpus.resolution.finding import with_tuned_finder
from corpus.resolution.measuring import score_on_gold
from corpus.resolution.runs import reports, resolver_trouble, start_due_jobs, start_resolution
from games.routing.router import bring_up_to_date
from jobs import running
from jobs.models import Job
from jobs.queue import cancel, requeue_abandoned
from jobs.running import run_job
from scoring.models import Entry
from tests.encoders import save_tiny_encoder, story
from tests.factories import judge, make_document, make_project, make_user, story_labels

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    return save_tiny_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(autouse=True)
def small_site(settings, encoder, tmp_path, monkeypatch):
    settings.RESOLVER_ENCODERS, settings.DATA_DIR = [encoder], tmp_path
    monkeypatch.setattr(adapting, "FROM_NOTHING", adapting.Regime(epochs=8, rate=2e-3))


@pytest.fixture
def project(encoder):
    """Three documents played in full, one that nobody has seen, and one of gold."""
    project = make_project(
        encoder=encoder, aggregator="mpa", policy="fixed", annotations_per_markable=2
    )
    players = [make_user(), make_user()]
    for seed in range(3):
        document = make_document(project, story(seed))
        for player in players:
            for number, label in enumerate(story_labels(story(seed))):
                judge(player, document, number, label)
    make_document(project, story(3), name="unplayed")
    make_document(project, story(4), role=Document.Role.CHECK)
    bring_up_to_date(project)
    return project


def finish(job):
    run_job(job.pk)
    job.refresh_from_db()
    return job


def test_the_command_labels_unplayed_documents_in_the_machines_own_name(project):
    human_record = (Judgment.objects.count(), Entry.objects.count())
    out = io.StringIO()
    call_command("resolve_and_aggregate", project.slug, "--json", stdout=out)

    report = json.loads(out.getvalue())
    assert [(r["number"], r["trained_on"]) for r in report["rounds"]][:2] == [(0, 3), (1, 3)]
    assert reports(project)[0].best["number"] == report["best"]
    unplayed = project.documents.get(name="unplayed")
    rows = Consensus.objects.filter(document=unplayed)
    assert (
        list(rows.values_list("backing", "status", "judgment_count"))
        == [("machine", "open", 0)] * 7
    )
    assert predictions.resolver_guess(unplayed)[2] == NON_REFERRING
    assert Consensus.objects.filter(backing="both").exists()
    assert (Judgment.objects.count(), Entry.objects.count()) == human_record

    later = make_document(project, story(5))
    assert finish(predictions.queue_judging(project)).result == 1
    assert predictions.resolver_guess(later)[2] == NON_REFERRING


def test_a_run_carries_on_from_its_last_round_after_its_worker_is_killed(project, monkeypatch):
    begun, round_ = [], Loop._round

    def dying_once(self, number, *arguments):
        begun.append(number)
        if begun == [0, 1]:
            raise SystemExit
        return round_(self, number, *arguments)

    monkeypatch.setattr(Loop, "_round", dying_once)
    job = start_resolution(project)
    with pytest.raises(SystemExit):
        run_job(job.pk)
    assert not Prediction.objects.exists()
    Job.objects.update(heartbeat_at=timezone.now() - timedelta(minutes=5))
    requeue_abandoned()

    assert finish(job).status == Job.Status.DONE
    assert begun[:3] == [0, 1, 1]
    assert Prediction.objects.count() == 5
    assert list(resolver.folder_of(project).iterdir()) == [resolver.weights_of(project)]


def test_a_cancelled_run_changes_nothing(project, monkeypatch):
    job, train = start_resolution(project), Loop.train
    monkeypatch.setattr(running, "PROGRESS_SECONDS", 0)
    monkeypatch.setattr(Loop, "train", lambda *given: (cancel(job), train(*given)))
    assert start_resolution(project, "another genre") == job
    assert finish(job).status == Job.Status.CANCELLED
    assert not Prediction.objects.exists()
    assert not resolver.weights_of(project).exists()


def test_gold_that_began_as_a_guess_never_measures_the_resolver(project):
    project.documents.filter(role=Document.Role.CHECK).update(gold_began_as_guess=True)
    finish(start_resolution(project))
    assert [(r["scores"], r["trained_on"]) for r in reports(project)[0].rounds] == [({}, 4)]


@pytest.mark.parametrize(
    ("fields", "arguments", "cause"),
    [
        ({"encoder": "somebody/else"}, [], "does not offer the encoder"),
        ({}, ["--genre", "sagas"], "No document has the genre"),
        ({}, [], "nothing to learn from yet"),
    ],
)
def test_a_run_that_cannot_be_done_says_why(encoder, fields, arguments, cause):
    project = make_project(**{"encoder": encoder, **fields})
    make_document(project)
    with pytest.raises(CommandError, match=cause):
        call_command("resolve_and_aggregate", project.slug, *arguments)


def test_without_the_encoder_the_curator_is_told_and_judging_is_retried(
    encoder, tmp_path, monkeypatch
):
    project = make_project()
    document = make_document(project)
    make_document(project, language="fr")
    monkeypatch.setattr(Resolver, "bundled", lambda _: Encoder(str(tmp_path)))
    assert finish(predictions.queue_judging(project)).status == Job.Status.FAILED
    assert resolver_trouble(project).startswith("The games go on without the resolver.")
    assert str(tmp_path.parent) not in resolver_trouble(project)

    monkeypatch.setattr(Resolver, "bundled", lambda _: Resolver.untrained(Encoder(encoder)))
    start_due_jobs()
    assert Job.objects.count() == 1
    Job.objects.update(created_at=timezone.now() - timedelta(hours=2))
    start_due_jobs()
    finish(Job.objects.latest("pk"))
    assert resolver_trouble(project) == ""
    assert [p.document for p in Prediction.objects.all()] == [document]
    assert predictions.queue_judging(project) is None


def test_the_schedule_starts_a_run_only_when_it_is_due_and_there_are_new_answers():
    project, player = make_project(resolve_every_hours=24), make_user()
    document = make_document(project)

    def runs_after_a_tick():
        start_due_jobs()
        Job.objects.update(status=Job.Status.DONE)
        return Job.objects.count()

    assert runs_after_a_tick() == 0
    first = judge(player, document, 0, "DN")
    assert (runs_after_a_tick(), runs_after_a_tick()) == (1, 1)
    Job.objects.update(created_at=timezone.now() - timedelta(hours=25))
    type(first).objects.update(created_at=timezone.now() - timedelta(hours=26))
    assert runs_after_a_tick() == 1
    judge(player, document, 1, "DN")
    assert runs_after_a_tick() == 2


def test_enough_gold_tunes_the_bundled_resolver_which_judges_afresh_as_it_doubles(
    encoder, monkeypatch
):
    bundled = Resolver.untrained(Encoder(encoder))
    monkeypatch.setattr(Resolver, "bundled", lambda _: bundled)
    monkeypatch.setattr("anaphora.resolver.FEWEST_GOLD_LABELS", 14)
    project = make_project()
    work = make_document(project, story(9))

    def models_after_adding(*seeds):
        for seed in seeds:
            make_document(project, story(seed), role=Document.Role.CHECK)
        finish(predictions.queue_judging(project))
        return set(Prediction.objects.values_list("model", flat=True))

    assert models_after_adding(0) == {"bundled"}
    assert models_after_adding(1) == {"bundled+gold1"}
    assert predictions.resolver_guess(work)[2] == NON_REFERRING
    judged_at = Prediction.objects.get(document=work).created_at
    assert models_after_adding(2) == {"bundled+gold1"}
    assert Prediction.objects.get(document=work).created_at == judged_at

    make_document(project, story(3), role=Document.Role.CHECK)
    start_due_jobs()
    finish(Job.objects.latest("pk"))
    assert set(Prediction.objects.values_list("model", flat=True)) == {"bundled+gold2"}
    assert [path.stem for path in resolver.folder_of(project).iterdir()] == ["bundled+gold2"]
    assert predictions.queue_judging(project) is None


@pytest.fixture
def tiny_bundles(encoder, monkeypatch):
    """Records the bundle that is asked for, and the settled labels that it is given."""
    asked, resolver_judge = {}, Resolver.judge

    def bundled(bundle):
        asked["bundle"] = bundle.name
        return Resolver.untrained(Encoder(encoder))

    def judge(self, document, **options):
        asked["settled"] = options.get("settled")
        return resolver_judge(self, document, **options)

    monkeypatch.setattr(Resolver, "bundled", bundled)
    monkeypatch.setattr(Resolver, "judge", judge)
    return asked


def test_gold_in_another_language_tunes_the_resolver_and_the_dev_split_measures_it(
    tiny_bundles, monkeypatch
):
    monkeypatch.setattr("anaphora.resolver.FEWEST_GOLD_LABELS", 14)
    project = make_project(language="nl")
    gold = [make_document(project, story(n), role="check", language="nl") for n in range(4)]
    assert score_on_gold(project) is None
    finish(predictions.queue_judging(project))
    assert tiny_bundles["bundle"] == "multilingual"
    assert (score_on_gold(project).on_dev, score_on_gold(project).scores["documents"]) == (False, 4)

    change_documents([gold[0].pk], split=Document.Split.DEV)
    finish(predictions.queue_judging(project))
    assert gold[0] not in resolver.tuning_gold(project)
    assert set(Prediction.objects.values_list("model", flat=True)) == {"bundled-multilingual+gold1"}
    scores, on_dev = score_on_gold(project)
    assert (on_dev, scores["documents"]) == (True, 1)
    assert scores["conll"] > 0.5


def test_a_document_in_play_is_judged_again_with_what_people_have_settled(
    tiny_bundles, monkeypatch
):
    monkeypatch.setattr(resolver, "FEWEST_NEWLY_SETTLED", 3)
    project = make_project(aggregator="mpa", policy="fixed", annotations_per_markable=2)
    document, labels = make_document(project, story(0)), story_labels(story(0))
    players = [make_user(), make_user()]
    finish(predictions.queue_judging(project))

    def is_due_after_settling(*numbers):
        for number in numbers:
            for player in players:
                judge(player, document, number, labels[number])
        bring_up_to_date(project)
        return predictions.due_documents(project).exists()

    assert not is_due_after_settling(0, 1)
    assert is_due_after_settling(2)
    finish(predictions.queue_judging(project))
    assert list(map(str, tiny_bundles["settled"].values())) == list(map(str, labels[:3]))
    assert not is_due_after_settling(3)
    assert not is_due_after_settling(4, 5, 6), "a finished document has no use for it"


def test_confirmed_fixes_and_gold_tune_the_finder_once_for_each_doubling(tiny_bundles, monkeypatch):
    monkeypatch.setattr("anaphora.resolver.FEWEST_GOLD_LABELS", 14)
    project = make_project(language="nl")

    def finders_after_adding(*seeds):
        for seed in seeds:
            make_document(project, story(seed), role="check", language="nl")
        with_tuned_finder(project, MULTILINGUAL_BUNDLE)
        files = resolver.folder_of(project).glob("finder-*")
        return {path.stem: path.stat().st_mtime_ns for path in files}

    assert finders_after_adding(0) == {}
    first = finders_after_adding(1)
    assert list(first) == ["finder-multilingual1"]
    assert finders_after_adding(2) == first

    work = make_document(project, story(9), language="nl")
    Edit.objects.create(document=work, fix="remove", markable=work.markables.first())
    assert list(finders_after_adding()) == ["finder-multilingual2"]


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_weights_that_a_project_trained_on_the_english_encoder_stay_in_use(models_at):
    apps = models_at("corpus", "0001_initial")

    def project_with(language, model):
        project = apps.get_model("corpus", "Project").objects.create(
            slug=f"{language}-{len(model)}", language=language
        )
        document = project.documents.create()
        predictions = apps.get_model("corpus", "Prediction").objects
        predictions.create(document=document, model=model, distributions={})
        return project.pk

    english = ENGLISH_BUNDLE.encoder
    ids = [project_with("nl", english), project_with("nl", "bundled"), project_with("en", english)]
    apps.upgrade()
    encoders = [resolver.encoder_of(Project.objects.get(pk=pk)) for pk in ids]
    assert encoders == [english, MULTILINGUAL_BUNDLE.encoder, english]
