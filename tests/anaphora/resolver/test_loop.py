import io
from dataclasses import replace

import pytest

from anaphora.aggregation import METHODS
from anaphora.evidence import Act, Evidence, Judgment
from anaphora.labels import NEW, Kind
from anaphora.resolver import adapting
from anaphora.resolver import loop as loop_module
from anaphora.resolver.loop import Item, Loop, NothingToLearn
from anaphora.resolver.model import Resolver
from anaphora.resolver.rounds import BUNDLED_ROUND, as_table, best_round, is_finished
from tests.encoders import document_of, story


@pytest.fixture(autouse=True)
def quick_training(monkeypatch):
    monkeypatch.setattr(adapting, "FROM_NOTHING", adapting.Regime(epochs=6, rate=2e-3))


def item(seed, players=0, gold=False, genre=""):
    document = document_of(story(seed), genre=genre)
    labels = dict(enumerate(markable.label for markable in document.markables))
    judgments = [
        Judgment(index, player, Act.ANNOTATE, label)
        for index, label in labels.items()
        for player in range(players)
    ]
    return Item(Evidence(document, judgments, labels if gold else {}), players >= 3, gold)


def loop_over(start, items, **options):
    return Loop(start, items, METHODS["mpa"], io.BytesIO(), **options)


def test_a_resolver_from_nothing_labels_the_unplayed_and_corrects_a_careless_player(untrained):
    careless = item(20)
    careless.evidence.judgments += [Judgment(m, "lazy", Act.ANNOTATE, NEW) for m in range(7)]
    items = [*(item(seed, players=3) for seed in range(6)), careless, item(21), item(22, gold=True)]
    for played in items[:6]:
        played.evidence.judgments += careless.evidence.judgments

    outcome = next(loop_over(untrained, items).run())

    kinds = [Kind.DN, Kind.DN, Kind.NR, Kind.DO, Kind.PR, Kind.DO, Kind.DO]
    assert [[verdict.label.kind for verdict in v] for v in outcome.verdicts[6:8]] == [kinds, kinds]
    perfect = {"documents": 1, "conll": 1, "conll_without_singletons": 1, "non_referring": 1}
    assert outcome.round == {
        "number": 0,
        "trained_on": 6,
        "scores": {"all": perfect, "short": perfect},
        "changed_complete": 0,
        "changed_incomplete": 5 / 7,
    }


def test_no_document_is_judged_by_a_resolver_that_was_trained_on_it(untrained, monkeypatch):
    items = [item(0, 3), item(1, 3), item(2, 1), item(3, 1), item(4, gold=True)]
    taught, judged, judge = {}, [], Loop.judge

    def adapt(start, material, **_):
        resolver = start.with_own_ranker()
        resolver.is_trained = True
        taught[resolver.ranker] = {id(labelled.document) for labelled in material}
        return resolver

    def watched(self, resolver, indices):
        judged.extend((resolver.ranker, id(items[index].evidence.document)) for index in indices)
        return judge(self, resolver, indices)

    monkeypatch.setattr(loop_module, "adapt", adapt)
    monkeypatch.setattr(Loop, "judge", watched)
    outcomes = list(loop_over(untrained, items).run())

    assert [(o.round["number"], o.round["trained_on"]) for o in outcomes] == [(0, 2), (1, 4)]
    assert all(all(document) for outcome in outcomes for document in outcome.predictions)
    assert not any(document in taught[ranker] for ranker, document in judged)
    assert not any(id(items[4].evidence.document) in documents for documents in taught.values())


def test_a_genre_limits_training_and_nothing_to_learn_is_said(untrained):
    items = [item(0, 3, genre="news"), item(1, 3, genre="tale"), item(2, genre="poem")]
    assert loop_over(untrained, items, genre="tale").teachable == [1]
    with pytest.raises(NothingToLearn):
        loop_over(untrained, items, genre="poem")


def test_long_and_short_gold_documents_are_scored_apart(untrained, monkeypatch):
    monkeypatch.setattr(loop_module, "LONG_DOCUMENT", 10)
    short = Item(Evidence(document_of("[Ann] left."), [], {0: NEW}), gold=True)
    scores = loop_over(untrained, [item(0, 3), item(1, gold=True), short]).score(untrained)
    assert {name: s["documents"] for name, s in scores.items()} == {"all": 2, "long": 1, "short": 1}


def rounds_scoring(*figures):
    names = ("conll", "conll_without_singletons", "non_referring")
    return [
        {
            "number": number,
            "trained_on": 1,
            "scores": {"all": dict.fromkeys(names, figure)} if figure else {},
            "changed_complete": 0.012,
            "changed_incomplete": None,
        }
        for number, figure in enumerate(figures, start=BUNDLED_ROUND)
    ]


@pytest.mark.parametrize(
    ("figures", "finished", "best"),
    [
        ((0.7,), False, -1),
        ((0.7, 0.6), False, -1),
        ((0.7, 0.6, 0.65), True, -1),
        ((0.7, 0.72, 0.74), False, 1),
        ((0.7, 0.72, 0.74, 0.74), True, 1),
        ((None, None), True, 0),
    ],
)
def test_the_loop_stops_when_gold_stops_rising_and_keeps_the_best(figures, finished, best):
    rounds = rounds_scoring(*figures)
    assert (is_finished(rounds), best_round(rounds)["number"]) == (finished, best)


def test_the_table_marks_the_round_that_is_kept():
    lines = as_table(rounds_scoring(0.7, 0.75)).splitlines()
    assert lines[2].split() == ["0", "*", "1", "all", "75.0", "75.0", "75.0", "1.2", "-"]


def test_the_round_to_beat_is_tuned_on_gold_and_scored_on_gold_that_did_not_teach_it(
    untrained, monkeypatch
):
    items = [item(0, 3), item(1, gold=True), item(2, gold=True)]
    taught, judged, judge = {}, [], Resolver.judge

    def adapt(start, material, **_):
        resolver = start.with_own_ranker()
        taught[resolver.ranker] = {id(labelled.document) for labelled in material}
        return resolver

    def watched(self, document, **options):
        judged.append((len(taught[self.ranker]), id(document) in taught[self.ranker]))
        return judge(self, document, **options)

    monkeypatch.setattr(adapting, "adapt", adapt)
    monkeypatch.setattr(Resolver, "judge", watched)
    monkeypatch.setattr("anaphora.resolver.FEWEST_GOLD_LABELS", 14)
    start = replace(untrained, is_trained=True)
    report = next(loop_over(start, items, tuning=[1, 2]).run()).round

    assert (report["trained_on"], report["scores"]["all"]["documents"]) == (2, 2)
    # The halves of the gold are judged once for each temperature that is tried.
    assert set(judged[:-1]) == {(1, False)}
    assert judged[-1] == (2, False)
