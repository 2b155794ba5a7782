import io

import pytest

from anaphora.resolver import adapting
from anaphora.resolver.bundle import read_folder
from anaphora.resolver.training_texts import is_training_text
from tests.encoders import document_of, story
from tests.training_texts import KNOWN, OTHER


@pytest.mark.parametrize(
    ("text", "is_known"),
    [
        (KNOWN, True),
        (KNOWN.replace("’s", " 's").replace(".", " .").upper(), True),
        (KNOWN.replace(" ", "\r\n").replace("é", "e\u0301"), True),
        (f"{OTHER[0]} {KNOWN}", True),
        (" ".join([*OTHER, KNOWN]), False),
        (OTHER[0], False),
        ("Yes.", False),
        ("", False),
    ],
)
def test_a_text_is_known_by_its_sentences_however_it_is_typed(trained_on, text, is_known):
    trained_on(f"Yes. {KNOWN}")
    assert is_training_text(text) is is_known


@pytest.mark.parametrize("are_known", [True, False])
def test_gold_that_it_was_trained_on_leaves_the_temperature_alone(
    untrained, trained_on, monkeypatch, are_known
):
    monkeypatch.setattr("anaphora.resolver.FEWEST_GOLD_LABELS", 14)
    monkeypatch.setattr(adapting, "FROM_NOTHING", adapting.Regime(epochs=2, rate=2e-3))
    trained_on(KNOWN if are_known else OTHER[0])
    scratch, documents = io.BytesIO(), [document_of(f"{story(n)} {KNOWN}") for n in range(2)]
    gold = [
        adapting.labelled(untrained, scratch, each, [m.label for m in each.markables])
        for each in documents
    ]
    tuned, judged = adapting.tune_on_gold(untrained, gold)
    assert len(judged) == 2
    assert (tuned.temperature == untrained.temperature) is are_known


@pytest.mark.slow
def test_the_bundled_checksums_know_every_training_text_and_no_other(shared_data):
    for split, expected in (("train", True), ("dev", False)):
        folders = [*shared_data.glob(f"*/{split}"), *shared_data.glob(f"languages/*/{split}")]
        texts = [each.text for folder in folders for each in read_folder(folder)]
        assert set(map(is_training_text, texts)) == {expected}
