import subprocess
import sys

import pytest

from anaphora.detection import DetectionError, detect
from anaphora.detection.registry import load_detector
from anaphora.documents import Document
from anaphora.formats.tokenized import document_from_words
from anaphora.formats.trees import trees_of

STORY = "Ann didn't find  her\nbrother in the garden.\n\nThe dog saw him."
PHRASES = ["Ann", "her brother", "her", "the garden", "The dog", "him"]


@pytest.fixture
def compact_model(shared_data, monkeypatch):
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(shared_data / "stanza-en-compact"))


def detected(text):
    document = Document("d", text)
    detect([document], "stanza")
    return document


def phrases(document):
    return [" ".join(document.text[m.start : m.end].split()) for m in document.markables]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_raw_text_gets_tokens_sentences_trees_and_markables(compact_model, newline):
    document = detected(STORY.replace("\n", newline))
    assert phrases(document) == PHRASES
    assert [document.text[a:b] for a, b in document.tokens[:3]] == ["Ann", "did", "n't"]
    assert [len(tree) for tree in trees_of(document)] == [10, 5]


def test_offsets_hold_after_emoji_and_right_to_left_text(compact_model):
    document = detected("👩‍👩‍👧 שלום עולם.\n\n" + STORY)
    assert phrases(document)[-6:] == PHRASES


def test_windows_cut_no_sentence_and_report_progress(compact_model, monkeypatch):
    monkeypatch.setattr("anaphora.detection.parser.CHARACTERS_AT_A_TIME", 100)
    document, reports = Document("d", "\n\n".join([STORY] * 4)), []
    detect([document], "stanza", lambda done, total: reports.append(done / total))
    assert phrases(document) == PHRASES * 4
    assert len(reports) > 3 and reports == sorted(reports) and reports[-1] == 1


def test_a_sentence_without_an_end_is_cut_before_parsing(compact_model, monkeypatch):
    monkeypatch.setattr("anaphora.detection.parser.LONGEST_SENTENCE", 20)
    document = detected("the dog and " * 30)
    assert len(document.tokens) == 90
    assert max(map(len, document.sentences())) == 20


def test_given_tokens_are_kept(compact_model):
    document = document_from_words("d", [["The", "guard-dog", "saw", "him"]])
    tokens = document.tokens.copy()
    detect([document], "stanza")
    assert (document.tokens, phrases(document)) == (tokens, ["The guard-dog", "him"])


def test_a_failed_download_says_what_to_do(tmp_path, monkeypatch):
    def offline(*args, **kwargs):
        raise ConnectionError

    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    monkeypatch.setattr("stanza.pipeline.core.download_resources_json", offline)
    load_detector.cache_clear()
    with pytest.raises(DetectionError, match=r"'fr'.*set STANZA_RESOURCES_DIR"):
        detect([Document("d", "Il pleut.", language="fr-CA")], "stanza")


def test_stanza_parses_without_udtools_which_is_under_the_gpl(compact_model):
    code = """
import sys
from anaphora.detection import detect
from anaphora.documents import Document
detect([document := Document("d", "The dog saw him.")], "stanza")
print(len(document.markables), [name for name in sys.modules if name.startswith(("udt", "uda"))])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "2 []\n"
