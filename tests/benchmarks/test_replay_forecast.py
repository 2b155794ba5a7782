from dataclasses import replace

import pytest

from anaphora.aggregation.routing import Rule
from anaphora.labels import NON_REFERRING
from benchmarks.replay.forecast import forecast_after, trials
from benchmarks.replay.records import read_gold_records, read_lines, read_records
from tests.anaphora.aggregation.crowds import simulated


@pytest.mark.slow
def test_the_forecast_after_a_fifth_of_a_replay_is_within_two_points_of_its_end(shared_data):
    path = shared_data / "replay/detectives.jsonl"
    gold = read_gold_records(shared_data / "replay/detectives-gold.jsonl")
    (trial,) = trials(list(read_lines(path)), read_records(path), gold, Rule(), shuffles=0)
    assert abs(trial.miss) < 2 and trial.is_covered


def test_the_forecast_sees_no_judgment_that_has_not_been_read():
    record, _ = simulated([f"fair{number}" for number in range(8)], size=40, each=4)
    spoilt = [
        judgment._replace(label=NON_REFERRING) if turn else judgment
        for recorded in record.by_markable()
        for turn, judgment in enumerate(recorded)
    ]
    first_round = [(0, markable) for markable in range(40)]
    whole, blind = (
        forecast_after(first_round, [each], [], Rule(), None)
        for each in (record, replace(record, judgments=spoilt))
    )
    assert whole == blind and whole[-1].judgments > 0
