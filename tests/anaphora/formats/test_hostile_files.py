"""Whatever a file holds, it is refused with a message or read into something that exports."""

import io
import json
import os
import re
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from anaphora.formats import FORMATS, FormatError, limits, read_documents
from anaphora.formats.sources import gather
from tests.anaphora.formats.test_standoff_json import TOOLS
from tests.anaphora.formats.test_webanno import related
from tests.formats import CONLL2012, CONLLU, MASXML, WEBANNO, read, read_one, written

EXAMPLES = int(os.environ.get("GWAP_FUZZ_EXAMPLES", "60"))
BRAT_TEXT = read_one(CONLLU).text.encode()
SAMPLES = {
    "corefud": CONLLU,
    "conll2012": CONLL2012,
    "masxml": MASXML,
    "webanno": WEBANNO,
    "conll-ua": written(read(CONLLU), "conll-ua")[0].decode(),
    "jsonlines": written(read(CONLLU), "jsonlines")[0].decode(),
    "jsonl": written(read(CONLLU) + read(MASXML), "jsonl")[0].decode(),
    "brat": "T1\tP 0 3\tZoë\nT2\tP 5 6;18 20\ta Bo\nT3\tP 28 32\n"
    "R1\tCoref Arg1:T3 Arg2:T1\n*\tA T1 T2\nE1\tP:T1 next:T3\nN1\tR T1 D:1\nA1\tChain T2 4\n",
    "fastcoref": '{"text": "Ida hid. She ran.", "clusters": [[[0, 3], [9, 12]]], '
    '"clusters_strings": [["Ida", "She"]]}',
    "wl-coref": '{"cased_words": ["a", "b"], "sent_id": [0, 1], "speaker": ["x", "y"], '
    '"span_clusters": [[[0, 1], [1, 0, 1]]]}',
    "stanza": "1\ta"
    + "\t_" * 7
    + "\tcoref_chains=start-id0\n2\tb"
    + "\t_" * 7
    + "\tcoref_chains=end-id0",
    "conllu-plus": "# global.columns = FORM ID HEAD COREF\na\t1\t0\t(1\nb\t2\t1\t1)|(2)\n",
    "webanno-relations": related("Coref", "ana"),
    **{tool: export("coref") for tool, export in TOOLS.items()},
}
JUNK = [
    *'0129()[]{}|-_.,:;=<>#"/\\ \t\n²٣😀\0',
    "",
    "-1",
    "9" * 30,
    "1.1",
    "1-2",
    "[1/2]",
    "null",
    "[]",
]


@st.composite
def mutations(draw, sample):
    pieces = re.findall(r"\w+|\W", sample)
    places = st.integers(0, len(pieces) - 1)
    for at in draw(st.lists(places, min_size=1, max_size=3)):
        pieces[at] = draw(st.sampled_from(JUNK) | places.map(pieces.__getitem__))
    return "".join(pieces)


@pytest.mark.parametrize("sample", SAMPLES)
@settings(max_examples=EXAMPLES)
@given(data=st.data())
def test_a_damaged_file_is_refused_or_read_soundly(sample, data):
    content = data.draw(mutations(SAMPLES[sample]))
    try:
        records = read(content, brat_text=BRAT_TEXT if sample == "brat" else None)
    except FormatError as error:
        assert error.cause
        return
    records = [record for record in records if record.document.tokens]
    for format in FORMATS:
        written(records, format)
    # Our own format checks every offset and label, so reading it back shows that they are sound.
    assert not records or len(read(written(records, "jsonl")[0])) == len(records)


@settings(max_examples=EXAMPLES)
@given(st.binary(max_size=200), st.sampled_from(["a.txt", "a.conllu", "a.jsonl", "a.zip"]))
def test_random_bytes_are_text_or_are_refused(content, name):
    try:
        assert all(read(file.load(), name)[0].document.text for file in gather([(name, content)]))
    except FormatError as error:
        assert error.name == name


ROW = "{}\tw\t_\t_\t_\t_\t_\t_\t_\t{}\n"
LAUGHS = '<?xml version="1.0"?><!DOCTYPE gnomedoc [<!ENTITY a {}>]><gnomedoc><W>&a;</W></gnomedoc>'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("".join(ROW.format(n, "_") for n in range(1, 2_002)), "more than 2,000 tokens"),
        (json.dumps({"sentences": [["w"] * 2_001]}), "more than 2,000 tokens"),
        (ROW.format(1, "Entity=" + "(e1" * 101), "nested more than 100"),
        (json.dumps({"sentences": [["w"]], "clusters": [[[0, 0]]] * 101}), "nested more than 100"),
        ("<gnomedoc>" + "<unit>" * 500, "nested more than 400"),
        (LAUGHS.format('"ha"'), "entities may not be declared"),
        (LAUGHS.format('SYSTEM "secret.txt"'), "entities may not be declared"),
        ('{"text": "a", "extras": {"a": ' + "[" * 100_000 + "}", "nested too deeply"),
        ('{"text": "a\\u0000"}', "NUL"),
        ("word " * 1_000_001, "more than 5,000,000 characters"),
        (WEBANNO.replace("29-33", "999999990-999999994"), "do not fit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_past_a_limit_is_refused(content, cause):
    with pytest.raises(FormatError, match=cause):
        read(content)


def test_only_our_own_jsonl_may_be_larger_than_the_file_limit(tmp_path, monkeypatch):
    line = written(read(CONLL2012), "jsonl")[0]
    (tmp_path / "ours").write_bytes(line * 3)
    (tmp_path / "other").write_bytes(b"a\n" * len(line))
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", len(line))

    assert len(list(read_documents(tmp_path / "ours"))) == 3
    with pytest.raises(FormatError, match="larger than"):
        next(read_documents(tmp_path / "other"))


def test_our_own_jsonl_is_refused_if_its_text_has_moved_under_its_offsets():
    words = ["Zoë", "met", "the", "miller", "and", "she", "paid"]
    source = json.dumps({"sentences": [words], "clusters": [[[0, 0], [5, 5]]]})
    line = written(read(source), "jsonl")[0]
    assert len(read(line)) == 1
    with pytest.raises(FormatError, match="has the text been edited"):
        read(line.replace("ë".encode(), "e\u0308".encode()))


def archive(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in members.items():
            file.writestr(name, text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MAX_UNPACKED_BYTES", "unpacks to more"),
        ("MAX_ARCHIVE_FILES", "holds more"),
        ("MAX_FILE_BYTES", "larger"),
    ],
)
def test_an_archive_past_a_limit_is_refused_unopened(limit, cause, monkeypatch):
    monkeypatch.setattr(limits, limit, 1)

    with pytest.raises(FormatError, match=cause):
        gather([("a.zip", archive({"a.txt": "Hello", "b.txt": "There"}))])[0].load()


def test_an_archives_clutter_is_skipped_and_brat_files_are_paired():
    names = [
        "__MACOSX/._a.txt",
        ".DS_Store",
        "README.md",
        "annotation.conf",
        "x/a.txt",
        "x/a.ann",
        "b.txt",
    ]

    files = gather([("up.zip", archive(dict.fromkeys(names, "Hello")))])

    assert [(file.name, file.brat_text and file.brat_text.name) for file in files] == [
        ("up.zip/b.txt", None),
        ("up.zip/x/a.ann", "up.zip/x/a.txt"),
    ]
