import csv
import hashlib
import io
import json
import re
import zipfile
from importlib import import_module
from pathlib import Path

import msgspec
import pytest
import yaml
from django.apps import apps
from django.utils import timezone

from accounts.models import User
from anaphora.documents import Span
from anaphora.formats import FORMATS, read_documents
from corpus.changes import change_project
from corpus.edits import Correction, edit_markable
from corpus.models import Document, Fix, Lapse, Submission, TakeBack
from corpus.predictions import store_prediction
from curation import migrations
from curation.models import folder_of
from curation.people.players import exclude
from curation.releases import building
from games.models import Standing
from studies.models import Enrolment
from tests.desk import crowd, judge_all, run_jobs
from tests.factories import judge, make_document, make_user, story_labels
from tests.workers import make_study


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


@pytest.mark.usefixtures("proven_machine")
def test_a_document_finished_by_the_machine_is_in_train_full_and_no_other_part(desk):
    desk.project = change_project(desk.project, policy="doubts", target_confidence=0.5)
    make_document(desk.project, name="gold", role=Document.Role.TRAINING)
    for name, split in (("left", ""), ("left-dev", "dev")):
        document = make_document(desk.project, "[Ann] sang. [Bo] left.", name=name, split=split)
        store_prediction(document.pk, {"0": {"DN": 1.0}, "1": {"DN": 1.0}}, "bundled")
        judge(crowd(1)[0], document, 0, "DN")
    files = desk.release("corefud")
    assert not desk.project.documents.filter(role="work", completed_at=None).exists()
    parts = {path: list(documents_in(files, path)) for path in files if path.endswith(".conllu")}
    assert parts == {
        "corefud/train-complete.conllu": ["gold"],
        "corefud/train-full.conllu": ["gold", "left"],
    }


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


def header_of(files):
    before, header, card = files["README.md"].decode().split("---\n", 2)
    assert not before and card.startswith("\n# ")
    return yaml.safe_load(header)


def test_the_cards_header_leads_datasets_to_each_split_and_its_chains(desk, corpus):
    files = desk.release("brat")

    header = header_of(files)
    rows = {
        (config["config_name"], file["split"]): list(
            map(json.loads, files[file["path"]].splitlines())
        )
        for config in header["configs"]
        for file in config["data_files"]
    }
    assert {key: [row["doc_key"] for row in split] for key, split in rows.items()} == {
        ("default", "train"): ["finished", "gold", "guessed"],
        ("complete", "train"): ["finished", "gold"],
        **{(name, "validation"): ["dev-finished"] for name in ("default", "complete")},
        **{(name, "test"): ["test-gold"] for name in ("default", "complete")},
    }
    declared = [feature["name"] for feature in header["dataset_info"][0]["features"]]
    assert all(list(row) == declared and row["clusters"] for s in rows.values() for row in s)
    assert (header["license"], header["language"]) == ("cc-by-4.0", ["en"])
    assert "pretty_name" not in desk.page("releases/")


def test_a_release_with_no_part_loads_its_judgments(desk):
    make_document(desk.project, split="dev")

    assert header_of(desk.release("corefud"))["configs"] == [
        {"config_name": "default", "data_files": "judgments.jsonl"}
    ]


def test_what_curators_type_stays_text_in_the_header_and_the_citation(desk, corpus):
    project = desk.project
    project.name, project.language = '!!x "Mill": #1\n---\nconfigs: []', "no"
    project.licence = "ask: us"
    project.save()

    files = desk.release("corefud", authors="Åse, Ida\r\n\n- The: Mill\nÅse, Ida")

    header, citation = header_of(files), yaml.safe_load(files["CITATION.cff"])
    assert header["pretty_name"] == '!!x "Mill": #1 --- configs: [], release 1'
    assert (header["license"], header["language"], len(header["configs"])) == ("other", ["no"], 2)
    assert (citation["title"], citation["version"]) == ('!!x "Mill": #1 --- configs: []', "1")
    assert citation["authors"] == [
        {"family-names": "Åse", "given-names": "Ida"},
        {"name": "- The: Mill"},
    ]
    assert "license" not in citation


def test_a_release_can_keep_predicatives_in_their_chains(desk, corpus):
    assert b"link:pred" not in desk.release("corefud")["corefud/dev.conllu"]
    assert b"link:pred" in desk.release("corefud", with_predicatives=True)["corefud/dev.conllu"]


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


def test_no_file_holds_a_comment_or_a_note(desk):
    document, (player, cheat) = make_document(desk.project), crowd(2)
    judge_all(document, [player, cheat])
    player.submissions.update(outcome="flagged", flag="other", comment="quince")
    desk.post("rulings/", document=document.pk, markable=0, label="DN", note="damson")
    exclude(desk.project, cheat, desk.user, "medlar")
    edit_markable(document, 5, Correction(Fix.REMOVE), curator=desk.user, note="sloe")
    everything = b"\n".join(desk.release(*FORMATS).values()).decode()
    assert [word for word in ("quince", "damson", "medlar", "sloe") if word in everything] == []
    assert not desk.rows("releases/")[0]["holds_comments"]


def test_the_card_the_dashboard_and_the_players_page_count_alike(desk):
    work, gold = make_document(desk.project), make_document(desk.project, role="check")
    (*honest, cheat), trainee = crowd(3), make_user()
    for player in (*honest, cheat, trainee):
        Standing.objects.create(project=desk.project, player=player, graduated_at=timezone.now())
    judge_all(work, [*honest, cheat])
    judge_all(gold, [*honest, trainee])
    trainee.submissions.update(purpose="training")
    TakeBack.objects.create(submission=honest[0].submissions.earliest("pk"))
    exclude(desk.project, cheat, desk.user)
    # Takes the judgments on "her cart" with it, and voids those that link "it" to that.
    edit_markable(work, 7, Correction(Fix.REMOVE))
    counted = 2 * 11 - 1 - 2 * 2

    card, dashboard = desk.release("corefud")["README.md"].decode(), desk.dashboard()

    by_player = [row["judgments"] for row in desk.rows("players/")]
    assert dashboard["totals"]["judgments"] == sum(by_player) == counted
    assert sum(dashboard["judgments_a_day"].values()) == counted
    assert dashboard["players"] == dashboard["funnel"]["contributed"] == 2
    assert sum(map(bool, by_player)) == 2
    assert re.search(rf"^\| All documents \|.* {counted} \|$", card, re.MULTILINE)
    assert f"and {6 * 11 - counted} others" in card and "- Players: 2.\n" in card
    assert "Excluded players: 1. They are not counted above, and their 11 judgments" in card


def test_the_card_mentions_answers_that_are_set_aside(desk):
    judge_all(make_document(desk.project), [cheat := make_user()])
    first = cheat.submissions.earliest("pk").pk
    Lapse.objects.create(
        project=desk.project, player=cheat, after=first, through=first + 10, reason="work"
    )
    card = desk.release("corefud")["README.md"].decode()
    assert "set aside because trust in their player fell: 10." in card
    assert re.search(r"^\| All documents \|.* 1 \|$", card, re.MULTILINE)


def test_gold_with_an_unlabelled_markable_is_not_complete(desk):
    for split in ("train", "dev"):
        gold = make_document(desk.project, name=split, split=split, role=Document.Role.CHECK)
        edit_markable(gold, None, Correction(Fix.ADD, Span(4, 7)))
    files = desk.release("corefud")
    assert [path for path in files if path.endswith(".conllu")] == ["corefud/train-full.conllu"]
    assert b"which are in no part: 1." in files["README.md"]


def test_a_deleted_release_is_gone_and_its_number_is_not_given_again(desk, corpus):
    for _ in range(2):
        desk.release("corefud")
    second, first = desk.rows("releases/")
    assert "Delete release 2" in desk.page("releases/")
    desk.delete(f"releases/{second['id']}/")
    desk.delete(f"releases/{second['id']}/", expect=404)
    desk.get(f"releases/{second['id']}/download/", expect=404)
    files = (folder_of(desk.project.pk) / "releases").iterdir()
    assert [file.name for file in files] == [f"{first['id']}.zip"]
    desk.release("corefud")
    assert [release["number"] for release in desk.rows("releases/")] == [3, 1]


def test_a_release_that_is_being_made_cannot_be_deleted(desk, corpus):
    ordered = desk.post("releases/", formats=["corefud"])
    assert "Cancel it" in desk.delete(f"releases/{ordered['id']}/", expect=400)["detail"]


@pytest.mark.parametrize(
    ("line", "holds_comments"),
    [
        ({"submissions": [{"player": "p"}], "text": '"comment":"', "extras": {"note": "x"}}, False),
        ({"submissions": [{"player": "p"}, {"comment": "Ask Ottoline"}]}, True),
        ({"rulings": [{"note": "Ottoline is right"}]}, True),
        ({"exclusions": [{"note": "Ottoline"}]}, True),
        ({"edits": [{"note": "As Ottoline asked"}]}, True),
    ],
)
def test_the_upgrade_finds_stored_releases_with_comments_and_the_desk_points_them_out(
    desk, line, holds_comments
):
    make_document(desk.project)
    desk.release("corefud")
    with zipfile.ZipFile(desk.project.releases.get().path, "w") as archive:
        archive.writestr("mill-1/judgments.jsonl", b"{}\n" + msgspec.json.encode(line) + b"\n")
    (migration,) = Path(migrations.__file__).parent.glob("*_find_releases_with_comments.py")

    import_module(f"curation.migrations.{migration.stem}").find_comments(apps, None)

    assert desk.rows("releases/")[0]["holds_comments"] == holds_comments
    assert ("This release holds" in desk.page("releases/")) == holds_comments
    assert ("Release 1 holds comments" in desk.page()) == holds_comments
