"""The `doubts` policy on Phrase Detectives' recorded judgments, with the real resolver."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from anaphora.aggregation import METHODS
from anaphora.aggregation.doubts import Doubts
from benchmarks.replay.predictions import give_machine
from benchmarks.replay.records import read_gold_records, read_lines, read_records
from benchmarks.replay.report import confidences, marked
from benchmarks.replay.run import replay
from benchmarks.replay.scoring import calibration_error, measures
from benchmarks.replay.spoiling import spoil_machine

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def detectives(shared_data):
    """GWAP_TEST_PREDICTIONS may name a file that keeps the resolver's predictions between runs."""
    source, kept = shared_data / "replay/detectives.jsonl", os.environ.get("GWAP_TEST_PREDICTIONS")
    records = read_records(source)
    gold = read_gold_records(shared_data / "replay/detectives-gold.jsonl")
    give_machine(records, gold, Path(kept) if kept else None)
    return list(read_lines(source)), records, gold


def test_it_beats_the_published_labels_with_an_eighth_of_their_judgments(detectives):
    lines, records, gold = detectives
    outcomes = replay(records, gold, METHODS["entity"], Doubts())
    marks = marked(lines, outcomes)
    judgments, accuracy, _, conll = measures(marks)
    assert judgments <= 1.5 and accuracy >= 92 and conll >= 82
    assert calibration_error(*confidences(marks, outcomes)) < 0.05


def test_the_corpus_recovers_from_a_resolver_that_is_confidently_wrong_on_a_fifth(detectives):
    lines, records, gold = detectives
    records = list(map(replace, records))
    for record in records:
        spoil_machine(record, 0.2)
    unchecked, checked = (
        measures(marked(lines, replay(records, gold, METHODS["entity"], Doubts(), **budget)))
        for budget in ({"budget": 0}, {})
    )
    assert unchecked[1] < 76
    assert checked[0] > 2.5 and checked[1] >= 90
