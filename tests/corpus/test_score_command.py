import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command


def score(*arguments):
    out, err = StringIO(), StringIO()
    call_command("score", *map(str, arguments), stdout=out, stderr=err)
    return (json.loads(out.getvalue()) if "--json" in arguments else out.getvalue()), err.getvalue()


@pytest.fixture
def conll(tmp_path):
    def write(name, **documents):
        lines = []
        for title, tokens in documents.items():
            rows = [token.replace("/", "\t") for token in tokens.split()]
            lines += [f"#begin document ({title});"]
            lines += [f"{title}\t0\t{i}\t{row}" for i, row in enumerate(rows)]
            lines += ["", "#end document"]
        (tmp_path / name).write_text("\n".join(lines) + "\n")
        return tmp_path / name

    return write


def test_scores_equal_the_reference_scorers_on_all_its_cases(shared_data):
    folder = shared_data / "scorer-cases"
    cases = json.loads((folder / "expected.json").read_text())
    assert len(cases) == 36
    for name, expected in cases.items():
        found, _ = score(folder / expected.pop("key"), folder / name, "--json")
        for measure, figures in expected.items():
            ours = {figure: found[measure][figure] for figure in figures}
            assert ours == pytest.approx(figures, abs=1e-5), (name, measure)


def test_singletons_count_unless_left_out(conll):
    key = conll("key", a="Ann/(1) met/- Bo/(2) herself/(1)")
    response = conll("response", a="Ann/(7) met/- Bo/- herself/(7)")
    assert score(key, response, "--json")[0]["ceafe"]["recall"] == 0.5
    assert score(key, response, "--no-singletons")[0].split()[-2:] == ["CoNLL", "100.00"]


def test_documents_pair_by_words_and_a_missing_one_costs_recall(conll):
    key = conll("key", a="Ann/(1) herself/(1)", b="Bo/(1) himself/(1)")
    response = conll("response", stray="Cy/(1)", renamed="Bo/(1) himself/(1)")
    found, warnings = score(key, response, "--json")
    assert (found["muc"]["recall"], found["muc"]["precision"]) == (0.5, 1)
    assert "a is not in the response" in warnings
    assert "stray is not in the key" in warnings


def test_a_folder_stands_for_its_files(conll, tmp_path):
    (tmp_path / "key").mkdir()
    conll("key/a", a="Ann/(1) herself/(1)")
    conll("key/b", b="Bo/(1) himself/(1)")
    response = conll("response", a="Ann/(1) herself/(1)", b="Bo/(1) himself/(2)")
    assert score(tmp_path / "key", response, "--json")[0]["muc"]["recall"] == 0.5


def test_what_cannot_be_scored_is_refused_with_the_cause(conll, tmp_path):
    key = conll("key", a="Ann/(1) herself/(1)")
    for arguments, cause in [
        ((key, tmp_path / "absent"), "absent"),
        ((key, conll("open", a="Ann/(1 herself/-")), "line 2"),
        ((key, conll("other", a="Bo/(1)")), "other words"),
        ((conll("bare", a="Ann/- herself/-"), key), "no mentions"),
        ((key, key, "--match", "head"), "heads or trees"),
    ]:
        with pytest.raises(CommandError, match=cause):
            score(*arguments)
