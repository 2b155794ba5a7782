import json
from dataclasses import replace

import pytest

from anaphora.aggregation import METHODS
from anaphora.aggregation.routing import Rule
from anaphora.labels import NON_REFERRING
from benchmarks.replay.__main__ import main
from benchmarks.replay.records import read_records
from benchmarks.replay.run import is_passage, replay
from tests.anaphora.aggregation.crowds import simulated

PLAYERS = [f"fair{number}" for number in range(10)]


def with_unread_spoilt(record, used):
    judgments = [
        judgment if turn < count else judgment._replace(label=NON_REFERRING)
        for recorded, count in zip(record.by_markable(), used, strict=True)
        for turn, judgment in enumerate(recorded)
    ]
    return replace(record, judgments=judgments)


@pytest.mark.parametrize("passages", [False, True])
def test_a_judgment_that_was_not_asked_for_changes_nothing(passages):
    records = [simulated(PLAYERS[:8], size=40, each=8, seed=seed)[0] for seed in range(3)]
    for record in records if passages else []:
        record.judgments.sort(key=lambda judgment: judgment.player)
    assert is_passage(records[0]) == passages
    outcomes = replay(records, [], METHODS["entity"], Rule())
    assert 40 <= sum(outcomes[0].used) < 40 * 6
    spoilt = [with_unread_spoilt(r, o.used) for r, o in zip(records, outcomes, strict=True)]
    assert replay(spoilt, [], METHODS["entity"], Rule()) == outcomes


def test_with_no_rule_every_judgment_is_read():
    record, _ = simulated(PLAYERS, size=10, each=4)
    assert replay([record], [], METHODS["entity"], None)[0].used == [4] * 10


@pytest.mark.parametrize("name", ["detectives", "ezcoref"])
def test_the_replay_reads_neither_gold_nor_published_labels_nor_source(shared_data, tmp_path, name):
    lines = (shared_data / f"replay/{name}.jsonl").read_text(encoding="utf-8").splitlines()[1:3]
    whole = [json.loads(line) for line in lines]
    bare = [{k: r[k] for k in ("id", "sentences", "markables", "judgments")} for r in whole]
    predictions = []
    for records in (whole, bare):
        source, out = tmp_path / "records.jsonl", tmp_path / "predictions.jsonl"
        source.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
        main([str(source), "--out", str(out), "--no-resolver"])
        predictions.append([json.loads(line) for line in out.read_text().splitlines()])
    assert predictions[0] == predictions[1]
    assert [len(p["labels"]) for p in predictions[0]] == [len(r["markables"]) for r in whole]
    assert is_passage(read_records(source)[0]) == (name == "ezcoref")
