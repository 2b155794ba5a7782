from types import SimpleNamespace

import pytest

from anaphora.detection import DetectionError, detect
from anaphora.documents import Document, Markable


@pytest.fixture
def used(monkeypatch):
    """The detectors that ran. Those named in `used.offline` cannot be loaded."""
    log = SimpleNamespace(names=[], offline=set(), tried=[])

    def load(name, language):
        log.tried.append(name)
        if name in log.offline:
            raise DetectionError(f"No {name} model.")
        return SimpleNamespace(detect=lambda *_: log.names.append(name))

    monkeypatch.setattr("anaphora.detection.registry.load_detector", load)
    monkeypatch.setattr("anaphora.detection.registry._failed_at", {})
    return log


def test_english_gets_the_learned_detector_and_other_languages_stanza(used):
    marked = Document("marked", "Rain.", markables=[Markable(0, 4)])
    detect([Document("a", "Rain."), marked, Document("b", "Pluie.", language="fr")])
    assert used.names == ["learned", "stanza"]


def test_stanza_stands_in_for_the_default_but_not_for_a_choice(used):
    used.offline = {"learned"}
    detect([Document("a", "Rain.")])
    assert used.names == ["stanza"]
    with pytest.raises(DetectionError, match="No learned model"):
        detect([Document("a", "Rain.")], "learned")


def test_with_neither_model_the_message_covers_both(used):
    used.offline = {"learned", "stanza"}
    with pytest.raises(DetectionError, match=r"No learned model.*No stanza model"):
        detect([Document("a", "Rain.")])


def test_the_learned_detector_stands_in_for_stanza_which_is_not_tried_for_each_text(used):
    used.offline, notes = {"stanza"}, []
    for name in "ab":
        detect([Document(name, "বৃষ্টি।", language="bn")], note=notes.append)
    assert (used.names, used.tried.count("stanza")) == (["learned", "learned"], 1)
    assert "no model here for the language 'bn'" in notes[1]
