from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from anaphora.formats.errors import Malformed
from anaphora.formats.sources import gather
from anaphora.labels import NEW, NON_REFERRING, old
from anaphora.resolver.resolving import as_record
from corpus.edits import Correction, edit_markable
from corpus.evidence import machine_judgments
from corpus.exporting import export_project
from corpus.importing import import_file
from corpus.importing.judges import MOST_JUDGES, Outputs
from corpus.judges.found import found_mentions
from corpus.layout import load_layout
from corpus.models import Consensus, Fix, JudgePool, Judgment, Prediction
from corpus.predictions import forget_predictions, store_prediction
from games.invariants import violations
from games.models import Question
from tests.annotators import annotated, file_of, phrases
from tests.desk import crowd, judge_all, run_jobs
from tests.factories import make_document, make_project, story_labels
from tests.judges import LONG_TALE, give_output, said_by
from tests.players import Player, run_workers

pytestmark = pytest.mark.django_db

OURS = "[Ann] met [the old miller]. The girl smiled. [She] paid [him]."
THEIRS = "[Ann] met the [old miller]. [The girl|DO:0] smiled. [She|DO:2] paid [him|DO:1]."
READ = [
    ("Ann", "DN"),
    ("the old miller", "DN"),
    ("She", "DO", "Ann"),
    ("him", "DO", "the old miller"),
]


@pytest.fixture
def document():
    return make_document(make_project(), OURS)


def run(*arguments):
    out = StringIO()
    call_command("import_documents", *map(str, arguments), stdout=out, stderr=out)
    return out.getvalue()


def heard(document):
    machine = machine_judgments(load_layout(document.pk))
    return machine and [max(said, key=said.get, default=None) for said in machine]


def proven(project, judge="corpipe"):
    make_document(project, LONG_TALE, role="training")
    give_output(project, judge, LONG_TALE)


def fix(document, answer):
    """Two players give this answer in the fix game. Returns the task that they were dealt."""
    for _ in range(2):
        run_workers()
        player = Player(document.project)
        task = player.next(games=["fix"])["task"]
        player.answer(answer)
    run_workers()
    return task


@pytest.mark.parametrize("format", ["corefud", "conll2012", "jsonlines", "jsonl"])
def test_a_systems_file_becomes_a_judges_labels_on_our_markables(document, tmp_path, format):
    (path := tmp_path / "out").write_bytes(file_of(THEIRS, format))
    before = phrases(document)
    assert "corpipe would judge" in run(document.project.slug, path, "--judge=CorPipe", "--dry-run")
    assert not Prediction.objects.exists()

    assert "1 document judged, 4 judgments" in run(document.project.slug, path, "--judge=CorPipe")
    assert said_by("corpipe", document) == READ
    assert (phrases(document), document.project.documents.count()) == (before, 1)
    assert not Judgment.objects.exists()


def test_probabilities_in_our_own_format_are_kept(document):
    resolved = annotated(OURS).document
    resolved.machine = [{NEW: 1.0}] * 3 + [{old(1): 0.75, NEW: 0.25}]
    resolved.markables[3].label = old(1)
    Outputs(document.project, "ours").store("file", [as_record(resolved)])
    assert document.predictions.get().distributions["3"] == {"DO:1": 0.75, "DN": 0.25}


@pytest.mark.parametrize("name", ["", "Resolver", "language-model", "a b", "../x", "x" * 51])
def test_a_name_that_cannot_be_a_judges_is_refused(document, tmp_path, name):
    with pytest.raises(CommandError, match="--judge: "):
        run(document.project.slug, tmp_path, f"--judge={name}")


def test_a_text_that_the_project_lacks_is_reported_and_not_added(document):
    imported = give_output(document.project, "corpipe", THEIRS, "[Bo] ran. [He|DO:0] fell.")
    assert (imported.judged, document.project.documents.count()) == (1, 1)
    assert "The project lacks the text of 'tale'. Import the text first." in imported.notes
    with pytest.raises(Malformed, match="nothing in it can be used"):
        give_output(document.project, "corpipe", "[Bo] ran. [He|DO:0] fell.")


def test_a_second_file_of_one_text_in_a_run_is_refused_and_so_is_a_judge_too_many(document):
    outputs = Outputs(document.project, "corpipe")
    outputs.store("first", [annotated(THEIRS)])
    with pytest.raises(Malformed, match=r"has just judged .* in first"):
        outputs.store("second", [annotated(OURS)])
    for number in range(MOST_JUDGES - 1):
        store_prediction(document.pk, {}, "file", f"judge{number}")
    assert give_output(document.project, "corpipe", THEIRS).judged == 1
    with pytest.raises(Malformed, match="Remove one first"):
        give_output(document.project, "another", THEIRS)


def test_a_judge_is_heard_once_gold_has_tested_it_and_no_longer_once_it_is_removed(document):
    give_output(document.project, "corpipe", THEIRS)
    run_jobs()
    assert heard(document) is None

    proven(document.project)
    run_jobs()
    assert heard(document) == [NEW, NEW, old(0), old(1)]
    assert 0.5 < machine_judgments(load_layout(document.pk))[3][old(1)] < 1
    assert not Consensus.objects.filter(document=document, status="complete").exists()
    assert violations() == []

    assert forget_predictions(document.project, "corpipe") == 2
    assert heard(document) is None
    run_jobs()
    assert not (Prediction.objects.exists() or JudgePool.objects.exists())
    assert not Question.objects.filter(game="fix").exists()
    assert document.markables.count() == 4


def test_people_can_test_a_judge_where_there_is_no_gold(document):
    played = make_document(document.project, LONG_TALE)
    judge_all(played, crowd(2), story_labels(LONG_TALE))
    run_jobs()
    give_output(document.project, "corpipe", THEIRS, LONG_TALE)
    run_jobs()
    assert heard(document) == [NEW, NEW, old(0), old(1)]


@pytest.mark.parametrize("reason", ["gold_began_as_guess", "in_training_data"])
def test_gold_that_would_flatter_the_machines_tests_no_judge(document, reason):
    make_document(document.project, LONG_TALE, role="training", **{reason: True})
    give_output(document.project, "corpipe", THEIRS, LONG_TALE)
    run_jobs()
    assert heard(document) is None


def test_a_judge_that_copies_the_resolver_changes_nothing(document):
    gold = make_document(document.project, LONG_TALE, role="training")
    sure = {str(number): {x: 0.99} for number, x in enumerate(story_labels(LONG_TALE))}
    store_prediction(gold.pk, sure, "test")
    store_prediction(document.pk, {str(n): {"NR": 0.6} for n in range(4)}, "test")
    give_output(document.project, "copy", THEIRS, LONG_TALE)
    run_jobs()
    assert machine_judgments(load_layout(document.pk)) == [{NON_REFERRING: 0.6}] * 4


def test_importing_again_replaces_the_judges_output(document):
    proven(document.project)
    give_output(document.project, "corpipe", THEIRS)
    run_jobs()
    again = give_output(document.project, "corpipe", OURS.replace("[him]", "[him|DO:0]"))
    run_jobs()
    assert again.notes[0].endswith("in place of its earlier output.")
    assert heard(document) == [NEW, NEW, NEW, old(0)]
    assert found_mentions(load_layout(document.pk)) == []


def test_a_judges_links_survive_edits(document):
    proven(document.project)
    give_output(document.project, "corpipe", THEIRS.replace("DO:1", "DO:3"))
    edit_markable(document, 0, Correction(Fix.MOVE, (0, 7)))
    edit_markable(document, 2, Correction(Fix.REMOVE))
    run_jobs()
    assert said_by("corpipe", document)[-1] == ("him", "DO", "Ann met")
    assert heard(document) == [NEW, NEW, old(0)]


def test_a_mention_that_only_the_judge_has_found_is_added_once_players_agree(document):
    give_output(document.project, "corpipe", THEIRS)
    task = fix(document, {"fix": "add", "start": 24, "end": 32})
    assert (task["reason"], task["found"]) == (
        "found",
        {"start": 24, "end": 32, "text": "The girl"},
    )
    assert "corpipe" not in str(task) and "DO:" not in str(task)
    assert said_by("corpipe", document)[2:4] == [
        ("The girl", "DO", "Ann"),
        ("She", "DO", "The girl"),
    ]
    assert not Question.objects.filter(game="fix").exists()


def test_a_mention_that_players_have_declined_is_not_offered_again(document):
    give_output(document.project, "corpipe", THEIRS)
    fix(document, {"fix": "keep"})
    give_output(document.project, "corpipe", THEIRS)
    run_workers()
    assert not Question.objects.filter(game="fix").exists()
    assert said_by("corpipe", document) == READ


def test_a_system_that_marks_everything_cannot_flood_the_fix_game():
    words = [f"w{number}" for number in range(40)]
    document = make_document(make_project(), f"[Ann] saw {' '.join(words)} .")
    give_output(document.project, "eager", f"[Ann] saw [{'] ['.join(words)}|DO:0] .")
    layout = load_layout(document.pk)
    offered = [layout.words(*layout.versions[n][1:]) for n in found_mentions(layout)]
    assert offered == [*words[:9], "w39"]


def test_each_judges_output_comes_back_from_our_own_format(document, tmp_path):
    proven(document.project)
    give_output(document.project, "corpipe", THEIRS)
    store_prediction(document.pk, {"0": {"DN": 1.0}}, "small", "language-model", is_finished=False)
    run_jobs()
    (path := tmp_path / "out.jsonl").write_bytes(
        b"".join(export_project(document.project, "jsonl"))
    )

    other = make_project()
    import_file(other, gather([("out.jsonl", path)])[0])
    run_jobs()
    copy = other.documents.get(role="work")
    assert said_by("corpipe", copy) == READ and heard(copy) == heard(document)
    assert not copy.predictions.get(judge="language-model").is_finished
    assert len(found_mentions(load_layout(copy.pk))) == 1
