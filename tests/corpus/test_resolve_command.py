import io
import re
import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from anaphora.formats import read_documents, read_records, write_records
from anaphora.resolver import ENGLISH_BUNDLE, MULTILINGUAL_BUNDLE
from corpus.judges import resolver
from tests.desk import Desk
from tests.encoders import document_of, save_tiny_encoder, story

SPANISH = ("--language", "es")


def run(tmp_path, content, *options, name="in.conllu", format="jsonl"):
    (tmp_path / name).write_bytes(content)
    out = tmp_path / "out"
    where = ("--format", format, "--out", out)
    call_command("resolve", tmp_path / name, *where, *options, stdout=io.StringIO())
    return out


def conllu(written):
    return b"".join(write_records([document_of(written)], "corefud"))


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    from anaphora.resolver.encoder import Encoder
    from anaphora.resolver.model import Resolver

    folder = tmp_path_factory.mktemp("weights")
    Resolver.untrained(Encoder(save_tiny_encoder(folder))).save(folder / "tiny.safetensors")
    return folder / "tiny.safetensors"


@pytest.mark.slow
def test_the_manuals_lines_print_what_it_says(capsys):
    page = (Path(__file__).parents[2] / "docs" / "resolver.md").read_text()
    lines = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    exec(lines)
    assert capsys.readouterr().out == lines.rpartition("# ")[2]


@pytest.mark.slow
def test_raw_text_gets_markables_and_chains_with_no_database(tmp_path):
    out = run(tmp_path, b"Ann lost her key. She found it.", name="in.txt", format="corefud")
    (document,) = read_documents(out)
    chains = {}
    for markable in document.markables:
        chains.setdefault(markable.entity, []).append(document.text[markable.start : markable.end])
    assert list(chains.values()) == [["Ann", "her", "She"], ["her key", "it"]]


@pytest.mark.slow
def test_a_files_markables_are_kept_and_its_chains_ignored(tmp_path, weights):
    def resolved(written):
        (record,) = read_records(run(tmp_path, conllu(written), "--weights", weights, *SPANISH))
        assert {record.source_of(i) for i in range(len(record.document.markables))} == {"machine"}
        return [(m.start, m.end, m.label) for m in record.document.markables]

    linked = resolved("[Ann] met [Bo]. [Ann|DO:0] left.")
    assert [place[:2] for place in linked] == [(0, 3), (8, 10), (12, 15)]
    assert resolved("[Ann] met [Bo]. [Ann|DO:1] left.") == linked


@pytest.mark.slow
def test_another_language_needs_nothing_but_its_code(tmp_path):
    text = conllu("[La maestra] vio [un gato]. [La maestra] sonrió.")
    (document,) = read_documents(run(tmp_path, text, *SPANISH))
    assert [str(markable.label) for markable in document.markables] == ["DN", "DN", "DO:0"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["missing.safetensors", "in.conllu"])
def test_a_file_that_is_no_resolver_is_refused(tmp_path, name):
    with pytest.raises(CommandError, match="not a resolver's weights"):
        run(tmp_path, conllu(story(0)), "--weights", tmp_path / name)
    assert not (tmp_path / "out").exists()


def download(desk):
    response = desk.client.get(f"/api/desk/projects/{desk.project.slug}/resolver-runs/weights/")
    return zipfile.ZipFile(io.BytesIO(response.getvalue())) if response.status_code == 200 else None


@pytest.mark.slow
def test_a_projects_weights_serve_the_command_and_download_with_a_card(
    db, settings, tmp_path, weights
):
    settings.DATA_DIR = tmp_path
    desk = Desk(language="es", encoder="distilbert/distilroberta-base")
    assert download(desk) is None
    own = resolver.weights_of(desk.project)
    own.parent.mkdir(parents=True)
    own.write_bytes(weights.read_bytes())

    (document,) = read_documents(run(tmp_path, conllu(story(0)), "--project", desk.project.slug))
    assert document.language == "es"
    assert all(markable.label for markable in document.markables)
    archive = download(desk)
    assert archive.read("resolver.safetensors") == weights.read_bytes()
    assert b"began from nothing" in archive.read("README.md")


@pytest.mark.parametrize(
    ("language", "bundle"), [("en", ENGLISH_BUNDLE), ("he", MULTILINGUAL_BUNDLE)]
)
def test_a_new_project_downloads_the_bundled_weights_with_their_terms(
    db, settings, tmp_path, language, bundle
):
    settings.DATA_DIR = tmp_path
    archive = download(Desk(language=language))
    assert archive.read("resolver.safetensors") == bundle.weights.read_bytes()
    assert b"CC BY-SA 4.0" in archive.read("README.md")
    assert b"GUM" in archive.read("BUNDLED.md")
