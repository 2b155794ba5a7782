import json

import pytest

from anaphora.aggregation.doubts import Doubts
from anaphora.formats import FORMATS, read_documents
from anaphora.formats.report import Caveat, Loss, Report
from corpus.changes import change_project
from corpus.exporting import export_project
from corpus.models import Document
from corpus.predictions import store_prediction
from curation.access import Refused
from curation.gold.making import promote
from curation.projects.readiness import lacks_of
from curation.projects.setup import totals_of
from games.routing.policies import adaptive
from games.routing.router import bring_up_to_date
from tests.factories import make_document, make_project
from tests.players import Player, knowing

pytestmark = pytest.mark.django_db

TEXT, LABELS = "[Ann] met [Bo]. [She] left. [Rain] fell.", ["DN", "DN", "DO:0", "DN"]
SURE = {"DN": 0.999}
GUESSES = [SURE, SURE, {"DO:0": 0.5, "DO:1": 0.5}, SURE]


@pytest.fixture(autouse=True)
def unsampled(monkeypatch):
    monkeypatch.setattr(adaptive, "Doubts", lambda: Doubts(audit_share=0, second_opinion_share=0))


def predicted(project, guesses=GUESSES, text=TEXT, **fields):
    document = make_document(project, text, **fields)
    store_prediction(document.pk, {str(n): each for n, each in enumerate(guesses)}, "test")
    return document


def add_gold(project, guess=SURE, size=400):
    text = " ".join(f"[N{n}] left." for n in range(size))
    predicted(project, [guess] * size, text, role=Document.Role.CHECK)


def statuses(document):
    return list(document.consensuses.order_by("markable__number").values_list("status", flat=True))


def lack(project):
    return next((lack.message for lack in lacks_of(project) if lack.code == "machine"), "")


@pytest.fixture
def project():
    return make_project(policy="doubts", borrows_training=False)


@pytest.fixture
def document(project):
    add_gold(project)
    document = predicted(project)
    bring_up_to_date(project)
    return document


def finish(project):
    while Player(project).play(knowing(LABELS)):
        pass


def test_gold_tests_the_machine_and_people_get_only_its_doubts(project, document):
    assert statuses(document) == ["machine", "machine", "open", "machine"]
    assert list(document.questions.values_list("game", "subject")) == [("annotate", 2)]
    assert not lack(project)

    first = Player(project)
    first.play(knowing(LABELS))
    finish(project)
    assert statuses(document) == ["machine", "machine", "complete", "machine"]
    assert first.points > 1
    totals = totals_of(project)
    assert (totals["finished_documents"], totals["complete"], totals["left_to_machine"]) == (
        1,
        4,
        3,
    )
    assert Player(project).next()["idle"] == "finished"


@pytest.mark.parametrize(
    ("guess", "words"), [(None, "still being tested"), ({"NR": 0.999}, "is wrong on about")]
)
def test_an_untested_or_failed_machine_is_left_nothing(project, guess, words):
    if guess:
        add_gold(project, guess)
    document = predicted(project)
    bring_up_to_date(project)
    assert statuses(document) == ["open"] * 4
    assert words in lack(project)


def test_with_no_machine_people_do_everything(project):
    document = make_document(project, TEXT)
    finish(project)
    assert statuses(document) == ["complete"] * 4
    assert "No machine" in lack(project)


def test_the_machines_labels_are_exported_as_its_own_and_never_become_gold(project, document):
    finish(project)
    exported = b"".join(export_project(project, "jsonlines"))
    (row,) = (r for r in map(json.loads, exported.splitlines()) if len(r["clusters"]) == 3)
    assert [chain[0] for chain in row["sources"]] == ["machine"] * 3
    assert [chain[0] for chain in row["statuses"]] == ["machine"] * 3
    assert len(list(read_documents(b"".join(export_project(project, "jsonl")), "export"))) == 2
    with pytest.raises(Refused, match="No person has confirmed 3"):
        promote(document)


def test_every_export_keeps_the_machines_labels_and_says_whose_they_are(project, document):
    finish(project)
    for format in FORMATS.keys() - {"csv"}:  # which holds only judgments
        report, work = Report(), project.documents.filter(pk=document.pk)
        assert b"".join(export_project(project, format, report, documents=work))
        assert (report.caveats[Caveat.MACHINE], report.left_out[Loss.MACHINE]) == (3, 0), format


def test_another_policy_hands_the_machines_labels_to_people(project, document):
    finish(project)
    bring_up_to_date(change_project(project, policy="adaptive"))
    document.refresh_from_db()
    assert statuses(document).count("open") >= 3
    assert (document.completed_at, document.machine_count) == (None, 0)


def test_the_question_that_joins_long_chains_is_dealt_first_whatever_its_document(
    project, document
):
    size, doubt = 40, {"DN": 0.7, "DO:19": 0.3}
    guesses = [SURE, *({f"DO:{n - 1}": 0.999} for n in range(1, size))]
    guesses[20] = doubt
    long = predicted(project, guesses, " ".join(f"[M{n}] left." for n in range(size)))
    bring_up_to_date(project)
    best = long.questions.order_by("-value").first()
    assert best.subject == 20 and best.value > 3 * document.questions.get().value
    player = Player(project)
    state = player.next()
    assert player.standing.story == long.pk
    assert 20 in {task["markable"]["id"] for task in [state["task"], *state["upcoming"]]}
