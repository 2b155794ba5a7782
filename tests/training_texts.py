"""Stands in for the corpora that the bundled weights were trained on."""

import pytest

from anaphora.resolver import training_texts

KNOWN = "The miller’s daughter kept a café beside the old stone bridge."
OTHER = [f"On day {n} of the fair, nobody came to buy the pedlar’s ribbons." for n in range(4)]


@pytest.fixture
def trained_on(monkeypatch, tmp_path):
    def train(*texts):
        training_texts.save_checksums(texts, path := tmp_path / "sentences.npy")
        monkeypatch.setattr(training_texts, "TRAINING_SENTENCES", path)
        training_texts._known.cache_clear()

    yield train
    training_texts._known.cache_clear()
