import csv
import hashlib
import io
import json

import pytest

from accounts.models import User
from anaphora.formats import FORMATS, read_documents
from corpus.models import Document, Submission
from corpus.predictions import store_prediction
from curation.models import folder_of
from curation.releases import building
from games.models import Enrolment
from tests.desk import crowd, judge_all, run_jobs
from tests.factories import make_document, make_user, story_labels
from tests.studies import make_study


@pytest.fixture
def corpus(desk):
    players = crowd(2)

    def document(name, judges=(), **fields):
        made = make_document(desk.project, name=name, **fields)
        judge_all(made, judges)
        return made

    document("finished", players, genre="news", licence="CC0")
    document("gold", role=Document.Role.TRAINING)
    guessed = document("guessed")
    guesses = {str(number): {label: 0.99} for number, label in enumerate(story_labels())}
    store_prediction(guessed.pk, guesses, "bundled")
    document("dev-finished", players, split="dev")
    document("dev-begun", players[:1], split="dev")
    document("test-gold", split="test", role=Document.Role.CHECK)


def documents_in(files, path):
    return {document.name: document for document in read_documents(files[path], path)}


def test_a_release_sorts_documents_into_its_parts(desk, corpus):
    files = desk.release("corefud")
    parts = {path: list(documents_in(files, path)) for path in files if path.endswith(".conllu")}
    assert parts == {
        "corefud/train-complete.conllu": ["finished", "gold"],
        "corefud/train-full.conllu": ["finished", "gold", "guessed"],
        "corefud/dev.conllu": ["dev-finished"],
        "corefud/test.conllu": ["test-gold"],
    }
    full = documents_in(files, "corefud/train-full.conllu")
    chains = {name: [m.entity for m in full[name].markables] for name in full}
    assert chains["guessed"] == chains["finished"] and len(chains["guessed"]) >= 9
    lines = [json.loads(line) for line in files["judgments.jsonl"].splitlines()]
    assert sum(len(m["judgments"]) for line in lines for m in line["markables"]) == 5 * 11


def test_the_data_card_gives_counts_method_agreement_and_licences(desk, corpus):
    card = desk.release("conll2012")["README.md"].decode()
    for line in (
        "# Mill, release 1",
        "| Train Complete | 2 | 50 | 22 | 14 | 0 | 22 |",
        "| Train Full | 11 | 0 | 11 | 0 | 11 | 0 |",
        "Unfinished dev and test documents, which are in no part: 1.",
        "- Policy: fixed: 2 annotations a markable",
        "| news | 1.000 | 1.000 | 1.000 |",
        "The annotations are under CC BY 4.0.",
        "| CC0 | 1 |",
        "  - Left out: 2 non-referring markables",
    ):
        assert line in card


def test_a_release_is_frozen_and_the_next_has_the_next_number(desk, corpus):
    desk.release("corefud")
    [first] = desk.rows("releases/")
    before = desk.get(f"releases/{first['id']}/download/")
    judge_all(make_document(desk.project), crowd(2))
    desk.delete(f"documents/{desk.project.documents.first().pk}/")
    desk.release("corefud")
    assert desk.get(f"releases/{first['id']}/download/") == before
    assert hashlib.sha256(before).hexdigest() == first["sha256"]
    assert [release["number"] for release in desk.rows("releases/")] == [2, 1]
    assert first["sha256"] in desk.page("releases/")


def test_answers_that_arrive_meanwhile_are_in_no_file_of_the_release(desk, monkeypatch):
    document, members = make_document(desk.project), building._members

    def meanwhile(*arguments):
        judge_all(document, crowd(2))
        return members(*arguments)

    monkeypatch.setattr(building, "_members", meanwhile)
    assert b'"player"' not in desk.release("corefud")["judgments.jsonl"]


def test_no_file_holds_a_name_an_email_or_a_worker_id(desk):
    secrets = ["Ottoline", "ottoline@example.org", "A3K9WORKER77XZ", "Quimby", desk.user.username]
    member = make_user(username="Ottoline", email=secrets[1], last_name="Quimby")
    worker = make_user(kind=User.Kind.WORKER)
    study = make_study(desk.project, documents=0)
    Enrolment.objects.create(study=study, player=worker, worker_id=secrets[2])
    document = make_document(desk.project)
    judge_all(document, [member, worker])
    member.submissions.update(comment="I am Ottoline Quimby, ottoline@example.org")
    Submission.objects.filter(player=worker).update(comment=f"Pay {secrets[2]}")
    desk.post("rulings/", document=document.pk, markable=0, label="DN", note=desk.user.username)
    everything = b"\n".join(desk.release(*FORMATS).values()).decode()
    assert member.pseudonym in everything
    assert [secret for secret in secrets if secret in everything] == []


def test_names_from_files_stay_text_in_cells_paths_and_the_card(desk):
    fields = {"name": "=SUM(1)/../x", "licence": "<b>|x"}
    judge_all(make_document(desk.project, **fields), crowd(2))
    files = desk.release("csv", "brat")
    cells = [
        cell for row in csv.reader(io.StringIO(files["judgments.csv"].decode())) for cell in row
    ]
    assert len(cells) > 22 and not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert not any(".." in path.split("/") for path in files)
    assert "<td>&lt;b&gt;|x</td>" in desk.page("releases/")


def test_a_cancelled_release_takes_no_number_and_leaves_no_file(desk, corpus):
    ordered = desk.post("releases/", formats=["corefud"])
    desk.post("releases/", expect=400, formats=["corefud"])
    desk.post(f"jobs/{ordered['job']['id']}/cancel/")
    run_jobs()
    desk.get(f"releases/{ordered['id']}/download/", expect=404)
    desk.release("corefud")
    assert [release["number"] for release in desk.rows("releases/")] == [1]
    assert len(list((folder_of(desk.project.pk) / "releases").iterdir())) == 1


def test_an_empty_project_has_nothing_to_release(desk):
    assert "nothing to release" in desk.post("releases/", expect=400, formats=["corefud"])["detail"]
