"""Resolve-and-aggregate (Yu et al. 2023): the resolver and the aggregator teach each other."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import IO, Literal, NamedTuple

from anaphora.aggregation import Method, Verdict
from anaphora.evidence import Distribution, Evidence
from anaphora.labels import Entities, Label
from anaphora.resolver import gold_level
from anaphora.resolver.adapting import Labelled, adapt, tune_on_gold
from anaphora.resolver.calibration import Judged, best_temperature
from anaphora.resolver.encodings import Encoding
from anaphora.resolver.model import Resolver
from anaphora.resolver.rounds import (
    BUNDLED_ROUND,
    LONG_DOCUMENT,
    GoldScores,
    Round,
    best_round,
    gold_scores,
    is_finished,
)
from anaphora.resolver.words import Words

# A document is judged by a resolver that learnt from the other folds, never from the document.
FOLDS = 3

Stage = Literal["encoding", "training", "judging", "aggregating"]
# For each document, in the order of `Loop.items`.
Predictions = Sequence[Sequence[Distribution]]
# For some of them, by index.
Judgments = dict[int, list[Distribution]]
Verdicts = Sequence[Sequence[Verdict]]


class NothingToLearn(Exception):
    """The resolver starts from nothing, and no document that it may train on has labels."""


class Item(NamedTuple):
    """One document, and the part that it plays."""

    evidence: Evidence
    complete: bool = False
    # Its known labels measure the resolver, which is never trained on it.
    gold: bool = False


class Outcome(NamedTuple):
    round: Round
    resolver: Resolver
    predictions: Predictions
    verdicts: Verdicts


@dataclass
class Loop:
    start: Resolver
    items: Sequence[Item]
    method: Method
    # An empty binary file, which takes 1.5 kB for each token.
    scratch: IO[bytes]
    genre: str = ""
    link_appositions: bool = False
    # Told the stage, and how much of it is done out of how much. It may raise to stop the loop.
    progress: Callable[[Stage, int, int], object] = lambda *_: None
    # The gold items that the bundled weights are tuned on in everyday use. The first round tunes
    # them in the same way, so that later rounds must beat what the project already has.
    tuning: Sequence[int] = ()

    def __post_init__(self) -> None:
        self.players_only = self.aggregate(None)
        self.teachable = [
            index
            for index, (evidence, _, gold) in enumerate(self.items)
            if not gold and self.genre in ("", evidence.document.genre)
            # Where people have said nothing, the resolver would only repeat itself.
            if evidence.judgments or evidence.known
        ]
        self.measuring = [
            n for n, item in enumerate(self.items) if item.gold and item.evidence.known
        ]
        if not self.teachable and not self.start.is_trained:
            raise NothingToLearn
        self.encodings = [Encoding(self.scratch, self._read(n)) for n in range(len(self.items))]

    def _read(self, index: int) -> Iterator:
        for states in self.start.encoder.read(Words.of(self.items[index].evidence.document)):
            self.progress("encoding", index, len(self.items))
            yield states

    def run(self, done: Sequence[Round] = (), best: Predictions | None = None) -> Iterator[Outcome]:
        """Each round as it ends. To resume, pass the rounds done and the best one's predictions."""
        rounds = list(done)
        verdicts = self.aggregate(best) if best else self.players_only
        while not is_finished(rounds):
            first = BUNDLED_ROUND if self.start.is_trained else 0
            number = rounds[-1]["number"] + 1 if rounds else first
            taught = self._syllabus(number)
            if rounds and not taught:
                return
            outcome = self._round(number, taught, verdicts if number > 0 else self.players_only)
            rounds.append(outcome.round)
            if best_round(rounds) is outcome.round:
                verdicts = outcome.verdicts
            yield outcome

    def _syllabus(self, number: int) -> list[int]:
        """Round 0 learns from the complete documents; until there are any, from the others."""
        if number == BUNDLED_ROUND:
            return []
        complete = [index for index in self.teachable if self.items[index].complete]
        return complete if number == 0 and complete else self.teachable

    def _round(self, number: int, taught: list[int], verdicts: Verdicts) -> Outcome:
        if number == BUNDLED_ROUND:
            resolver, judged = self._tuned()
            taught = list(judged)
        else:
            resolver, judged = self._taught(taught, verdicts)
        judged |= self.judge(resolver, set(range(len(self.items))).difference(taught))
        predictions = [
            judged.get(index) or [{} for _ in item.evidence.document.markables]
            for index, item in enumerate(self.items)
        ]
        together = self.aggregate(predictions)
        report = Round(
            number=number,
            trained_on=len(taught),
            scores=self._scores(judged),
            changed_complete=self._changed(together, complete=True),
            changed_incomplete=self._changed(together, complete=False),
        )
        return Outcome(report, resolver, predictions, together)

    def _tuned(self) -> tuple[Resolver, Judgments]:
        gold = [
            Labelled(self.items[index].evidence.document, self.encodings[index], self._known(index))
            for index in self.tuning
        ]
        resolver, judged = tune_on_gold(
            self.start,
            gold,
            link_appositions=self.link_appositions,
            progress=partial(self.progress, "training"),
        )
        return resolver, {self.tuning[n]: distributions for n, distributions in judged.items()}

    def _taught(self, taught: list[int], verdicts: Verdicts) -> tuple[Resolver, Judgments]:
        resolver = self.train(taught, verdicts)
        judged: Judgments = {}
        for fold in filter(None, (taught[first::FOLDS] for first in range(FOLDS))):
            stranger = self._adapt(sorted(set(taught).difference(fold)), verdicts)
            if stranger.is_trained:
                judged |= self.judge(replace(stranger, temperature=resolver.temperature), fold)
        return resolver, judged

    def aggregate(self, predictions: Predictions | None) -> Verdicts:
        project = [
            replace(item.evidence, machine=predictions[index] if predictions else None)
            for index, item in enumerate(self.items)
        ]
        reliability = self.method.fit(evidence for evidence in project if evidence.judgments)
        verdicts = []
        for index, evidence in enumerate(project):
            self.progress("aggregating", index, len(project))
            verdicts.append(self.method.decide(evidence, reliability))
        return verdicts

    def train(self, taught: Sequence[int], verdicts: Verdicts) -> Resolver:
        """From the starting weights, and then calibrated on gold if there is enough."""
        resolver = self._adapt(taught, verdicts)
        known = sum(len(item.evidence.known) for item in self.items if item.gold)
        if taught and gold_level(known):
            resolver.temperature = best_temperature(
                lambda temperature: self._on_gold(replace(resolver, temperature=temperature))
            )
        return resolver

    def _adapt(self, taught: Sequence[int], verdicts: Verdicts) -> Resolver:
        material = [
            Labelled(
                self.items[index].evidence.document,
                self.encodings[index],
                [verdict.label for verdict in verdicts[index]],
                [verdict.confidence for verdict in verdicts[index]],
            )
            for index in taught
        ]
        return adapt(
            self.start,
            material,
            link_appositions=self.link_appositions,
            progress=partial(self.progress, "training"),
        )

    def judge(self, resolver: Resolver, indices: Collection[int]) -> Judgments:
        judged: Judgments = {}
        for index in indices:
            judged[index] = resolver.judge(
                self.items[index].evidence.document,
                link_appositions=self.link_appositions,
                encoded=self.encodings[index],
                progress=lambda *_: self.progress("judging", len(judged), len(indices)),
            )
        return judged

    def _known(self, index: int) -> list[Label | None]:
        evidence = self.items[index].evidence
        return list(map(evidence.known.get, range(len(evidence.document.markables))))

    def _on_gold(self, resolver: Resolver) -> list[Judged]:
        return [(self._known(n), each) for n, each in self.judge(resolver, self.measuring).items()]

    def score(self, resolver: Resolver) -> dict[str, GoldScores]:
        return self._scores(self.judge(resolver, self.measuring))

    def _scores(self, judged: Judgments) -> dict[str, GoldScores]:
        groups: dict[str, list[Judged]] = {}
        for index in self.measuring:
            is_long = len(self.items[index].evidence.document.tokens) > LONG_DOCUMENT
            for name in ("all", "long" if is_long else "short"):
                groups.setdefault(name, []).append((self._known(index), judged[index]))
        return {name: gold_scores(group) for name, group in groups.items()}

    def _changed(self, verdicts: Verdicts, complete: bool) -> float | None:
        changes = [
            change
            for item, before, after in zip(self.items, self.players_only, verdicts, strict=True)
            if not item.gold and item.complete == complete
            for change in _changes([v.label for v in before], [v.label for v in after])
        ]
        return sum(changes) / len(changes) if changes else None


def _changes(before: list[Label | None], after: list[Label | None]) -> Iterable[bool]:
    entities = Entities(after)
    pairs = zip(before, after, strict=True)
    return (not (new and entities.agree(old, new)) for old, new in pairs if old)
