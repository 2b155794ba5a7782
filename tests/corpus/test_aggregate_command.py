import csv
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

HEADER = "mention_id,annotator_id,gold,annotation\n"
CLEAN = HEADER + "007,Zoë,,DN()\n007,Bo,,DN()\nm2,Zoë,,DO(007)\nm2,Bo,,DN()\nm2,Cy,,DO(007)\n"


def rows(path):
    with path.open(encoding="utf-8", newline="") as lines:
        return list(csv.reader(lines))[1:]


@pytest.fixture
def aggregate(tmp_path):
    def run(content):
        source, out = tmp_path / "judgments.csv", tmp_path / "posteriors.csv"
        source.write_bytes(content if isinstance(content, bytes) else content.encode())
        call_command("aggregate", source, "--method", "mpa", "--out", out, stdout=StringIO())
        return rows(out)

    return run


def test_posteriors_match_the_authors_program(aggregate, shared_data):
    ours = aggregate((shared_data / "mpa/judgments.csv").read_bytes())
    theirs = rows(shared_data / "mpa/reference-posteriors.csv")
    assert {(m, label): float(p) for m, label, p in ours} == pytest.approx(
        {(m, label): float(p) for m, label, p in theirs}, abs=0.001
    )


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN + "m2,Cy,,DO(007)\n",
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("DN()", "dn").replace("mention_id", "Mention ID"),
        "My study\n\n" + CLEAN.replace("\nm2", "\n\nm2") + ",,,\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(aggregate, content):
    assert aggregate(content) == aggregate(CLEAN)


def test_names_stay_text(aggregate):
    names = [row[0] for row in aggregate(HEADER + "007,a,,DN()\n=1+1,a,,DN()\nNA,a,,NR()\n")]
    assert names == ["007", "'=1+1", "NA"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "needs a header"),
        ("a,b,c\n1,2,3\n", "needs a header"),
        (HEADER, "no judgments"),
        (CLEAN + "m3,Bo,,maybe\n", "line 7: 'maybe' is not an annotation"),
        (CLEAN + "m3,,,DN()\n", "line 7: annotator_id is empty"),
        (CLEAN + "m3,Bo,,DO(m1,m2)\n", "line 7|not well-formed"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(aggregate, tmp_path, content, message):
    with pytest.raises(CommandError, match=message):
        aggregate(content)
    assert not (tmp_path / "posteriors.csv").exists()


def test_the_judgments_are_never_overwritten(tmp_path):
    source = tmp_path / "judgments.csv"
    source.write_text(CLEAN, encoding="utf-8")
    with pytest.raises(CommandError, match="choose another file"):
        call_command("aggregate", source, "--out", source)
