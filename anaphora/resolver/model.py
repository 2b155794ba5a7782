"""The resolver as its users meet it: load it, and let it judge or read a document."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from anaphora.documents import Document, Markable, Span
from anaphora.evidence import Distribution
from anaphora.labels import NEW, Label
from anaphora.resolver import ENGLISH_BUNDLE, Bundle, adapters
from anaphora.resolver.encoder import Encoder
from anaphora.resolver.errors import BadWeights
from anaphora.resolver.finder import Finder, Found
from anaphora.resolver.lexicon import ENGLISH, Lexicon
from anaphora.resolver.linking import Linker
from anaphora.resolver.ranker import Ranker
from anaphora.resolver.roles import RoleReader
from anaphora.resolver.words import Words, verbs_of_zeros, word_spans

# Told the tokens done and the tokens in all.
Progress = Callable[[int, int], object]
# What holds of a file that does not say. With no revision it gets the pinned one, if there is one.
_UNSTATED = {"revision": None, "centred": False, "lexicon": ENGLISH}


@dataclass(slots=True)
class Resolver:
    encoder: Encoder
    ranker: Ranker
    finder: Finder
    # Only a resolver that began as a bundled one has a role reader.
    roles: RoleReader | None = None
    # Already merged into the encoder, and kept to be saved again.
    adapters: adapters.Adapters = field(default_factory=dict)
    temperature: float = 1.0
    is_trained: bool = False

    @classmethod
    def untrained(cls, encoder: Encoder, lexicon: Lexicon | None = None) -> Resolver:
        ranker, finder = Ranker(encoder.width, lexicon or Lexicon()), Finder(encoder.width)
        return cls(encoder, ranker.to(encoder.device).eval(), finder.to(encoder.device).eval())

    @staticmethod
    def bundled(bundle: Bundle = ENGLISH_BUNDLE) -> Resolver:
        """A resolver that ships with the package, loaded once in a process."""
        return _loaded(bundle.weights)

    @classmethod
    def load(cls, path: Path, device: str | None = None) -> Resolver:
        """On a GPU if the machine has one, unless `device` says otherwise."""
        try:
            with safe_open(path, "pt") as file:
                facts = _UNSTATED | json.loads((file.metadata() or {})["resolver"])
        except (OSError, SafetensorError, KeyError, ValueError) as error:
            raise BadWeights(f"{path.name} is missing, or is not a resolver's weights.") from error
        encoder = Encoder(
            facts["encoder"], facts["layers"], device, facts["revision"], facts["centred"]
        )
        function_words, plural = facts["lexicon"]
        resolver = cls.untrained(encoder, Lexicon(tuple(function_words), plural))
        resolver._take(load_file(path), path)
        resolver.temperature, resolver.is_trained = facts["temperature"], True
        adapters.merge(encoder, resolver.adapters)
        encoder.freeze()
        return resolver

    def _take(self, weights: dict[str, Tensor], path: Path) -> None:
        self.adapters = {k: v for k, v in weights.items() if k.endswith((".down", ".up"))}
        if any(name.startswith("roles.") for name in weights):
            self.roles = RoleReader(self.encoder.width).to(self.encoder.device).eval()
        # A file may lack only the parts that start at zero, and so change nothing.
        blank = {k: v for k, v in self._networks().state_dict().items() if not v.any()}
        own = {name: weight for name, weight in weights.items() if name not in self.adapters}
        try:
            self._networks().load_state_dict(blank | own)
        except RuntimeError as error:
            raise BadWeights(f"{path.name} does not fit this version's resolver.") from error

    def save_finder(self, path: Path) -> None:
        save_file(self.finder.state_dict(), path)

    def with_finder(self, path: Path) -> Resolver:
        finder = deepcopy(self.finder)
        finder.load_state_dict(load_file(path))
        return replace(self, finder=finder)

    def save(self, path: Path) -> None:
        weights = self._networks().state_dict() | self.adapters
        facts = {
            "encoder": self.encoder.name,
            "revision": self.encoder.revision,
            "layers": self.encoder.layers,
            "temperature": self.temperature,
            "centred": self.encoder.centred,
            "lexicon": self.ranker.lexicon,
        }
        halved = {name: weight.detach().half().cpu() for name, weight in weights.items()}
        save_file(halved, path, metadata={"resolver": json.dumps(facts)})

    def _networks(self) -> nn.Module:
        networks = {"ranker": self.ranker, "finder": self.finder, "roles": self.roles}
        return nn.ModuleDict({name: network for name, network in networks.items() if network})

    def standardise(self, sample: Tensor) -> None:
        """Before training, scale each of the encoder's dimensions alike: a few dwarf the rest."""
        spread = nn.functional.layer_norm(sample, sample.shape[1:]).std(0)
        for network in (self.ranker, self.finder):
            network.get_parameter("word.0.weight").data = 1 / spread

    def with_own_ranker(self) -> Resolver:
        """A copy to train further, which shares the encoder."""
        return replace(self, ranker=deepcopy(self.ranker), roles=deepcopy(self.roles))

    @torch.no_grad()
    def judge(
        self,
        document: Document,
        *,
        link_appositions: bool = False,
        encoded: Iterable[Tensor] | None = None,
        settled: Mapping[int, Label] | None = None,
        progress: Progress | None = None,
    ) -> list[Distribution]:
        """Probabilities for each markable, with one DO label for each likely entity.

        `encoded` is what `Encoder.read` gave for this document earlier. `settled` has labels that
        people have agreed on, each of which informs the markables after it.
        """
        if not document.tokens or not document.markables:
            return [{NEW: 1.0} for _ in document.markables]
        words, spans = Words.of(document), word_spans(document, document.markables)
        linker = self._linker(words, link_appositions, settled or {})
        firsts, verbs = np.ascontiguousarray(spans[:, 0]), verbs_of_zeros(document)
        for start, states in self._windows(words, encoded, progress):
            here = slice(*np.searchsorted(firsts, [start, start + len(states)]))
            linker.add(states, start, spans[here], verbs[here])
        return linker.distributions

    @torch.no_grad()
    def read(
        self,
        document: Document,
        *,
        link_appositions: bool = False,
        finds_zeros: bool = False,
        progress: Progress | None = None,
    ) -> Document:
        """Find a tokenised document's markables and judge them, in one pass of the encoder."""
        words, markables = Words.of(document), []
        linker = self._linker(words, link_appositions, {})
        for start, states in self._windows(words, None, progress):
            tokens = document.tokens[start : start + len(states)]
            sentences = words.sentences[start : start + len(states)]
            found = self.finder.find(states, sentences, finds_zeros)
            markables += [_markable(each, tokens) for each in found]
            spans = np.array([(it.first, it.last) for it in found], np.int64).reshape(-1, 2)
            verbs = np.array([it.head + start if it.is_zero else -1 for it in found], np.int64)
            linker.add(states, start, spans + start, verbs)
        return replace(document, markables=markables, machine=linker.distributions)

    def _linker(self, words: Words, link_appositions: bool, settled: Mapping[int, Label]) -> Linker:
        return Linker(self.ranker, self.roles, words, self.temperature, link_appositions, settled)

    def _windows(
        self, words: Words, encoded: Iterable[Tensor] | None, progress: Progress | None
    ) -> Iterator[tuple[int, Tensor]]:
        start = 0
        for states in self.encoder.read(words) if encoded is None else encoded:
            yield start, states.to(self.encoder.device, torch.float32)
            start += len(states)
            if progress:
                progress(start, len(words))


@cache
def _loaded(weights: Path) -> Resolver:
    return Resolver.load(weights)


def _markable(found: Found, tokens: list[Span]) -> Markable:
    start = tokens[found.first].start
    end = start if found.is_zero else tokens[found.last].end
    return Markable(start, end, tokens[found.head], doubtful=found.doubtful)
