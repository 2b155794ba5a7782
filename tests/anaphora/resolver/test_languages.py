"""The parts of the resolver that must hold in any language, on a tiny encoder."""

import pytest
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from anaphora.documents import Span
from anaphora.labels import NEW, NON_REFERRING, Kind, Label, old
from anaphora.resolver.errors import BadWeights
from anaphora.resolver.finder_tuning import tune_finder
from anaphora.resolver.lexicon import ENGLISH, Lexicon
from anaphora.resolver.model import Resolver
from anaphora.resolver.words import Words
from tests.encoders import document_of, story


@pytest.mark.parametrize(
    "text",
    ["A “ B ” C", "A „B“ C", "A »B« C", "A « B » C", "A ”B” C", "A「B」C", 'A "B" C', "A 'B.' C"],
)
def test_quotations_are_found_whichever_way_the_marks_point(text):
    words = Words.of(document_of(text))
    inside = [form for form, count in zip(words.forms, words.quotes, strict=True) if count % 2]
    assert list(filter(str.isalpha, inside)) == ["B"]


@pytest.mark.parametrize(
    ("one", "inflected", "other"),
    [
        ("킬로그램은", "킬로그램의", "백금은"),
        ("כנסת", "הַכְּנֶסֶת", "ועדה"),
        ("Élève", "eleves", "maître"),
    ],
)
def test_inflected_words_share_most_of_their_trigrams(one, inflected, other):
    mine, near, far = (set(row[2:]) - {0} for row in Lexicon().spell([one, inflected, other]))
    assert len(mine & near) > len(mine) / 2 > len(mine & far)


def test_a_settled_label_informs_later_markables_and_never_its_own(untrained):
    document = document_of(story(0))
    told, other = (
        untrained.judge(document, settled={0: NEW, 1: label, 2: NEW}) for label in (old(0), NEW)
    )
    assert told[:2] == other[:2]
    assert not {old(0), old(1)} <= told[3].keys()
    assert {old(0), old(1)} <= other[3].keys()


@pytest.mark.parametrize("label", [old(0, 1), old(5), old(2), Label(Kind.PR), Label(Kind.PR, (2,))])
def test_any_settled_label_can_be_given(untrained, label):
    judged = untrained.judge(document_of(story(0)), settled={2: NON_REFERRING, 3: label})
    assert [round(sum(each.values()), 3) for each in judged] == [1] * 7


def rewritten(resolver, path, without):
    resolver.save(path)
    with safe_open(path, "pt") as file:
        facts = file.metadata()["resolver"]
    first_release = facts[: facts.index(', "centred"')] + "}"
    weights = {name: it for name, it in load_file(path).items() if not name.startswith(without)}
    save_file(weights, path, {"resolver": first_release})
    return path


def test_weights_without_the_later_parts_open_with_their_word_list(untrained, tmp_path):
    later = ("ranker.alike", "ranker.setting", "finder.dropped")
    loaded = Resolver.load(rewritten(untrained, tmp_path / "weights", later))
    assert (loaded.ranker.lexicon, loaded.encoder.centred) == (ENGLISH, False)
    assert not any(
        m.is_zero for m in loaded.read(document_of(story(0)), finds_zeros=True).markables
    )


def test_weights_that_lack_a_trained_part_are_refused(untrained, tmp_path):
    with pytest.raises(BadWeights, match="does not fit"):
        Resolver.load(rewritten(untrained, tmp_path / "weights", ("ranker.span",)))


def spans_found(resolver, written):
    document = document_of(written)
    return [document.text[m.start : m.end] for m in resolver.read(document).markables]


def test_gold_teaches_the_finder_and_a_fix_then_changes_its_mind(untrained, monkeypatch):
    monkeypatch.setattr("anaphora.resolver.finder_tuning.RATE", 3e-3)
    torch.manual_seed(0)
    gold = [document_of("[Ann] met [Bo]. [It|NR] rained. [Bo|DO:1] smiled.")] * 3
    tuned = tune_finder(untrained, gold, [])
    assert spans_found(tuned, gold[0].text) == ["Ann", "Bo", "It", "Bo"]
    assert tuned.finder is not untrained.finder

    without_it = document_of("[Ann] met [Bo]. It rained. [Bo] smiled.")
    fixed = tune_finder(tuned, [], [(without_it, [Span(12, 14)])])
    assert "It" not in spans_found(fixed, without_it.text)


def test_gold_without_singletons_does_not_teach_the_finder_to_miss_them(untrained, monkeypatch):
    monkeypatch.setattr("anaphora.resolver.finder_tuning.RATE", 3e-3)
    full = document_of("[Ann] met [Bo]. [Bo|DO:1] smiled.")
    start = tune_finder(untrained, [full] * 3, [])
    tuned = tune_finder(start, [document_of("Ann met [Bo]. [Bo|DO:0] smiled.")] * 3, [])
    assert spans_found(tuned, full.text) == ["Ann", "Bo", "Bo"]
