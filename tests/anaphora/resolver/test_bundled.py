"""The few tests that load the real encoder. They fetch it from the hub the first time."""

import pytest
import torch

from anaphora.detection import detect
from anaphora.documents import Document
from anaphora.formats import read_documents
from anaphora.labels import Kind, close_chains
from anaphora.resolver import (
    ENCODER_REVISIONS,
    ENGLISH_BUNDLE,
    MULTILINGUAL_BUNDLE,
    bundle,
    bundle_multilingual,
)
from anaphora.resolver.calibration import likeliest
from anaphora.resolver.evaluation import evaluate, with_labels
from anaphora.resolver.lexicon import Lexicon
from anaphora.resolver.model import Resolver
from anaphora.resolver.quantising import quantise
from anaphora.resolver.resolving import chains_of
from benchmarks.languages import dev_of
from tests.encoders import document_of


@pytest.mark.parametrize("weights", [ENGLISH_BUNDLE, MULTILINGUAL_BUNDLE])
def test_the_bundled_weights_are_small_and_for_the_default_encoder(weights):
    assert weights.weights.stat().st_size < 12_000_000
    assert weights.encoder in weights.card.read_text()
    encoder = Resolver.bundled(weights).encoder
    assert (encoder.name, encoder.revision) == (weights.encoder, ENCODER_REVISIONS[weights.encoder])


def test_the_learned_detector_finds_and_judges_nested_markables_in_wrapped_text():
    text = "Mary Finch is a baker. She sold her\r\nold cart to Tom. It was raining, but he took it."
    document = Document("tale", text)
    detect([document], "learned")
    labels = [likeliest(guesses) for guesses in document.machine]
    phrases = [" ".join(text[m.start : m.end].split()) for m in document.markables]
    entities = [phrases[first] for first in close_chains(labels)]
    assert list(zip(phrases, (label.kind for label in labels), entities, strict=True)) == [
        ("Mary Finch", Kind.DN, "Mary Finch"),
        ("a baker", Kind.PR, "a baker"),
        ("She", Kind.DO, "Mary Finch"),
        ("her old cart", Kind.DN, "her old cart"),
        ("her", Kind.DO, "Mary Finch"),
        ("Tom", Kind.DN, "Tom"),
        ("It", Kind.NR, "It"),
        ("he", Kind.DO, "Tom"),
        ("it", Kind.DO, "her old cart"),
    ]


def test_an_apposition_is_predicative_unless_the_project_links_it():
    document = document_of("Yesterday [Tom Finch], [the baker], went away.")
    judged = (Resolver.bundled().judge(document, link_appositions=link) for link in (False, True))
    assert [str(likeliest(distributions[1])) for distributions in judged] == ["PR:0", "DO:0"]


def test_the_multilingual_weights_find_and_link_a_dropped_pronoun():
    text = "La maestra abrió su armario y buscó las llaves. Estaba muy cansada."
    raw = Document("cuento", text, language="es-MX")
    detect([raw], "learned", proposes_zeros=True)
    assert chains_of(with_labels(raw, raw.machine)) == [["La maestra", "su", "___ Estaba"]]


def test_the_multilingual_weights_have_no_word_list():
    assert Resolver.bundled(MULTILINGUAL_BUNDLE).ranker.lexicon == Lexicon()


@pytest.mark.parametrize(("language", "least"), [("es", 75), ("ko", 62), ("he", 50)])
def test_the_multilingual_weights_resolve_real_documents(shared_data, language, least):
    documents = dev_of(shared_data, language)[::4]
    figures = evaluate(Resolver.bundled(MULTILINGUAL_BUNDLE), documents, join=True)
    assert figures["CoNLL F1 without singletons"] >= least


def test_integer_layers_read_nearly_as_floating_point_ones_do():
    if not torch.cpu.get_capabilities().get("avx2"):
        pytest.skip("Integers are used only with AVX2.")
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(64, 32))
    sample, inputs = torch.randn(2, 1, 50, 64) * torch.tensor([40.0] + [1.0] * 63) + 3
    exact = model(inputs)
    quantise(model, sample)
    assert 0 < (model(inputs) - exact).norm() < 0.03 * exact.norm()


def test_the_bundled_weights_resolve_real_documents(shared_data):
    documents = bundle.read_folder(shared_data / "gum" / "dev")[::8]
    figures = evaluate(Resolver.bundled(), documents, join=True)
    assert figures["CoNLL F1 without singletons"] >= 70
    assert figures["calibration error"] <= 6


def test_the_bundling_command_trains_weights_that_load(shared_data, encoder_folder, tmp_path):
    for corpus, pattern in (("gum", "*voyage*"), ("litbank", "*")):
        (tmp_path / corpus).mkdir()
        paths = (shared_data / corpus / "train").glob(pattern)
        for path in sorted(paths, key=lambda path: path.stat().st_size)[:2]:
            (tmp_path / corpus / path.name).write_bytes(path.read_bytes())
    folders = [str(tmp_path / "gum"), str(tmp_path / "litbank")]
    small = ["--encoder", encoder_folder, "--layers", "1", "--epochs", "1"]
    trained = bundle.main([*folders, *small, "--out", str(tmp_path / "weights")])
    loaded = Resolver.load(tmp_path / "weights")
    assert loaded.temperature == trained.temperature
    assert loaded.roles is not None
    assert loaded.adapters.keys() == trained.adapters.keys() != set()


def test_the_multilingual_command_trains_weights_that_load(
    shared_data, encoder_folder, tmp_path, monkeypatch
):
    def two_openings(folder):
        first = bundle.read_folder(folder)[0] if "fr" in folder.parts else None
        return [first or next(read_documents(min(folder.iterdir())))] * 2

    monkeypatch.setattr(bundle_multilingual, "read_folder", two_openings)
    monkeypatch.setattr(bundle_multilingual, "HOLD_OUT", 2)
    monkeypatch.setattr(bundle_multilingual, "best_temperature", lambda judge: 1.5)
    files = ["--out", tmp_path / "weights", "--without-english", tmp_path / "first"]
    small = ["--encoder", encoder_folder, "--effort", 0.002]
    bundle_multilingual.main(list(map(str, [shared_data, tmp_path / "cache", *files, *small])))
    first, last = Resolver.load(tmp_path / "first"), Resolver.load(tmp_path / "weights")
    assert (bool(first.adapters), bool(last.adapters)) == (False, True)
    assert last.encoder.centred and last.temperature == 1.5
