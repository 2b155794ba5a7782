"""Speakers and zeros that the first release stored, through the migrations since."""

import pytest

from corpus.layout import load_layout
from corpus.models import Document
from games.invariants import violations
from games.models import Question
from tests.players import run_workers

TEXT = "Llegó Rió Ana"
ZERO = "0.1\t_\t_\tPRON\t_\t_\t_\t_\t1:nsubj\t_\n"
WORD = "1\t{}\t_\tVERB\t_\t_\t0\troot\t_\t_"
BLOCKS = ["# speaker = Bo\n" + ZERO + WORD.format("Llegó"), ZERO + WORD.format("Rió")]


def store(apps, project, role):
    """One entity, whose every mention the release called new."""
    document = apps.get_model("corpus", "Document").objects.create(
        project=project,
        name=role,
        digest=role,
        role=role,
        is_ready=True,
        text=TEXT,
        tokens=[[0, 5], [6, 9], [10, 13]],
        sentence_starts=[0, 1, 2],
        passages=[[0, 13]],
        extras={"conllu": [*BLOCKS, WORD.format("Ana")]},
        markable_count=1,
        completed_at="2026-01-01T00:00Z" if role == "work" else None,
    )
    gold = {} if role == "work" else {"gold": "DN", "gold_entity": 0}
    for number, (at, node) in enumerate([(0, 0), (6, 2)]):
        place = {"nodes": [[node, node]], "head_node": node}
        document.markables.create(number=number, start=at, end=at, extras=place, **gold)
    document.markables.create(number=2, start=10, end=13, **gold)
    return document.pk


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_stored_zeros_come_into_play_and_speakers_get_their_turns(models_at):
    apps = models_at("corpus", "0002_trust")
    project = apps.get_model("corpus", "Project").objects.create(slug="old", language="es")
    work, gold = store(apps, project, "work"), store(apps, project, "training")
    apps.upgrade()

    layout = load_layout(gold)
    assert [layout.words_at(index) for index in range(3)] == ["___ Llegó", "___ Rió", "Ana"]
    assert [str(markable.label) for markable in layout.document.markables] == ["DN", "DO:0", "DO:1"]
    assert layout.document.turns == [(0, 5, "Bo")]
    assert set(Document.objects.values_list("markable_count", "completed_at")) == {(3, None)}
    run_workers()
    asked = Question.objects.filter(document=work, game="annotate")
    assert sorted(asked.values_list("subject", flat=True)) == [0, 1, 2]
    assert violations() == []
