import pytest

from benchmarks.replay.records import read_lines, read_records
from benchmarks.replay.report import baselines
from benchmarks.replay.scoring import measures


@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("ezcoref", {"3 of 5": [5.0, 86.7, 92.0, 77.1], "2 of 5": [5.0, 85.5, 92.4, 81.4]}),
        ("detectives", {"published MPA": [12.2, 91.5, 89.7, 79.6]}),
    ],
)
def test_the_baselines_score_as_the_data_s_own_scorer_says(shared_data, name, published):
    path = shared_data / f"replay/{name}.jsonl"
    marks = baselines(list(read_lines(path)), read_records(path))
    assert {row: measures(marks[row]).round(1).tolist() for row in published} == published
