import json

import httpx
import pytest

from anaphora.detection import DetectionError, detect
from anaphora.detection.registry import load_detector
from anaphora.detection.stanza_models import model_code
from anaphora.documents import Document

# As Stanza lists them: Bengali has word vectors and a tagger of names, but no parser.
LISTED = {
    "url": "https://models.invalid/{lang}/{filename}",
    "bn": {"pretrain": {"fasttext": {"md5": "0"}}, "packages": {"default": {}}},
    "fr": {
        **{name: {"gsd": {"md5": "0"}} for name in ("tokenize", "pos", "lemma", "depparse")},
        "packages": {"default": dict.fromkeys(("tokenize", "pos", "lemma", "depparse"), "gsd")},
    },
}


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """The message for a language, where every download ends in `failure`."""
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path))
    load_detector.cache_clear()

    def refuse(language, failure, listing=None):
        def download(*args, **kwargs):
            raise failure

        monkeypatch.setattr("stanza.resources.common.download_file", download)
        if listing:
            (tmp_path / "resources.json").write_text(listing)
        with pytest.raises(DetectionError) as raised:
            detect([Document("d", "Il pleut.", language=language)], "stanza")
        assert str(tmp_path) not in str(raised.value)
        return str(raised.value)

    return refuse


@pytest.mark.parametrize("language", ["bn", "xx"])
def test_a_language_without_a_parser_is_named(refusal, language):
    message = refusal(language, ConnectionError(), json.dumps(LISTED))
    assert f"no parser for the language {language!r}" in message


@pytest.mark.parametrize(
    ("failure", "listing"),
    [
        (ConnectionError(), None),
        (httpx.RemoteProtocolError("peer closed connection"), json.dumps(LISTED)),
        (RuntimeError("CAS service error"), json.dumps(LISTED)),
        (ConnectionError(), '{"fr": {"tok'),
    ],
)
def test_a_failed_download_says_what_to_do(refusal, failure, listing):
    message = refusal("fr-CA", failure, listing)
    assert "'fr' could not be downloaded" in message and "STANZA_RESOURCES_DIR" in message


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("zh", "zh-hans"),
        ("zh-CN", "zh-hans"),
        ("zh-TW", "zh-hant"),
        ("zh_HK", "zh-hant"),
        ("zh-Hant-TW", "zh-hant"),
        ("zh-Hans-HK", "zh-hans"),
        ("PT-br", "pt"),
        ("ko-Hang", "ko"),
    ],
)
def test_a_language_tag_picks_its_model(language, code):
    assert model_code(language) == code
