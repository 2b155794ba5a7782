"""The `doubts` policy on Phrase Detectives' recorded judgments, with the real resolver."""

import os
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from anaphora.aggregation import METHODS
from anaphora.aggregation.doubts import Doubts
from benchmarks.replay.judges import replay_with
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
    unchecked = replay(records, gold, METHODS["entity"], Doubts(), budget=0)
    assert measures(marked(lines, unchecked))[1] < 76
    judgments, accuracy, _, conll = measures(
        marked(lines, replay(records, gold, METHODS["entity"], Doubts()))
    )
    # About what these people reach with no machine at all.
    assert 2.5 < judgments < 7 and accuracy >= 90 and conll >= 77


def test_a_tenth_of_a_judgment_a_markable_is_enough_to_notice_it(detectives):
    _, records, gold = detectives

    def shortfall(share):
        given = list(map(replace, records))
        for record in given:
            spoil_machine(record, share)
        outcomes = replay(given, gold, METHODS["entity"], Doubts(), budget=300)
        for record, (_, used) in zip(given, outcomes, strict=True):
            held = zip(record.by_markable(), used, strict=True)
            record.judgments = [j for judgments, count in held for j in judgments[:count]]
        return METHODS["entity"].fit([*gold, *given]).machine.shortfall

    assert shortfall(0) < 0.07 and shortfall(0.2) > 0.12


@pytest.fixture(scope="module")
def with_judges(detectives, shared_data):
    """Replays half of the documents with these simulated judges beside the resolver."""
    lines, records, gold = detectives
    lines = [*lines[::2], *read_lines(shared_data / "replay/detectives-gold.jsonl")]
    return cache(lambda *judges: replay_with(judges, lines, records[::2], gold, Doubts()))


def test_a_judge_that_is_right_19_times_in_20_lowers_the_cost(with_judges):
    alone, helped = with_judges(), with_judges("good")
    assert helped.judgments < 0.75 * alone.judgments
    assert helped.accuracy > alone.accuracy and helped.calibration_error < 0.05


def test_a_random_judge_and_copies_of_the_resolver_do_no_harm(with_judges):
    alone, crowded = with_judges(), with_judges("random", "copy", "copy-as-a-file")
    assert crowded.heard == set()
    assert abs(crowded.accuracy - alone.accuracy) < 0.3 and crowded.calibration_error < 0.05
