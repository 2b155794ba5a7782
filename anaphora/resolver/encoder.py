"""A pretrained transformer, read in windows, that gives one vector for each token."""

from __future__ import annotations

import logging
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import regex
import torch
import transformers
from torch import Tensor, nn

from anaphora.resolver import ENCODER_REVISIONS
from anaphora.resolver.errors import EncoderUnavailable
from anaphora.resolver.quantising import SAMPLE, quantise
from anaphora.resolver.words import Words

logger = logging.getLogger(__name__)

LONGEST_WINDOW = 2048
# The share of a window that repeats the text before it.
CONTEXT_SHARE = 0.1
MOST_PIECES_A_WORD = 12
# The last layers of a masked language model serve its own task more than ours.
DEPTH_SHARE = 0.75
NARROWEST_TO_QUANTISE = 256
_SENTENCE_ENDS = regex.compile(r"[\p{Sentence_Terminal}\"'):;]")


class Window(NamedTuple):
    """The tokens from `start` to `end`, read after some context."""

    start: int
    end: int
    pieces: np.ndarray
    # For each piece its token, counted from `start`; `end - start` for context and separators.
    owners: np.ndarray


class Encoder(nn.Module):
    def __init__(
        self,
        name: str,
        layers: int | None = None,
        device: str | None = None,
        revision: str | None = None,
        centred: bool = False,
    ) -> None:
        """Load the first `layers` of a hub model or folder: safetensors only, no remote code.

        `centred` takes each window's mean from its vectors, and with it most of what tells one
        language from another.
        """
        super().__init__()
        self.centred = centred
        self.name, self.revision = name, revision or ENCODER_REVISIONS.get(name)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            try:  # a cached encoder must not wait for the network
                self._load(layers, local_files_only=True)
            except (OSError, ValueError):
                self._load(layers, local_files_only=False)
        except (OSError, ValueError) as error:
            # Curators see the message, so the server's paths go only to the log.
            logger.warning("The encoder %s could not be loaded: %s", name, error)
            raise EncoderUnavailable(
                f"The encoder {Path(name).name} could not be loaded. Connect the server to the "
                "Hugging Face hub once, or copy the model into its cache (HF_HOME). "
                "The server's log has the cause."
            ) from error
        self.layers: int = self.model.config.num_hidden_layers
        self.width: int = self.model.config.hidden_size
        positions = getattr(self.model.config, "max_position_embeddings", LONGEST_WINDOW)
        # Two are for the opening and closing pieces, and RoBERTa reserves two more.
        self.capacity = min(self.tokenizer.model_max_length, positions - 2, LONGEST_WINDOW) - 2
        self.requires_grad_(False).eval().to(
            device or ("cuda" if torch.cuda.is_available() else "cpu")
        )

    def _load(self, layers: int | None, local_files_only: bool) -> None:
        name = self.name
        options: dict[str, Any] = {
            "revision": self.revision or "main",
            "trust_remote_code": False,
            "local_files_only": local_files_only,
        }
        config = transformers.AutoConfig.from_pretrained(name, **options)
        config.num_hidden_layers = layers or math.ceil(config.num_hidden_layers * DEPTH_SHARE)
        self.model = transformers.AutoModel.from_pretrained(
            name, config=config, use_safetensors=True, dtype=torch.float32, **options
        )
        self.model.pooler = None
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(name, **options)
        # After a broken download transformers makes up an empty tokeniser, and says nothing.
        if len(self.tokenizer) < config.vocab_size / 2:
            raise ValueError("its vocabulary is missing")

    @property
    def device(self) -> torch.device:
        return self.model.device

    @property
    def has_bfloat16(self) -> bool:
        """Whether the hardware multiplies 16-bit floats itself; emulating it is slower."""
        if self.device.type == "cuda":
            return torch.cuda.is_bf16_supported()
        return bool(torch.cpu.get_capabilities().get("avx512_bf16"))

    def mixed_precision(self) -> torch.autocast:
        """For training, while the weights must stay 32 bits wide."""
        return torch.autocast(self.device.type, torch.bfloat16, enabled=self.has_bfloat16)

    def freeze(self) -> None:
        """End its training, and make it as quick as the hardware allows."""
        self.requires_grad_(False).eval()
        if self.has_bfloat16:
            self.model.to(torch.bfloat16)
        elif self._gains_from_integers:
            sample = self.tokenizer(SAMPLE, return_tensors="pt", truncation=True)["input_ids"]
            quantise(self.model, sample)

    @property
    def _gains_from_integers(self) -> bool:
        has_avx2 = self.device.type == "cpu" and torch.cpu.get_capabilities().get("avx2")
        return bool(has_avx2) and self.width >= NARROWEST_TO_QUANTISE

    def windows(self, words: Words, first_share: float = 1.0) -> Iterator[Window]:
        """Cut at sentence ends, into windows of about equal size. Training varies the first."""
        pieces = self._pieces(words)
        offsets = np.cumsum([0, *map(len, pieces)])
        cuts = np.append(words.sentence_starts(), len(words))
        cut_offsets = offsets[cuts]
        context = int(self.capacity * CONTEXT_SHARE)
        start = 0
        while start < len(words):
            first = int(np.searchsorted(offsets, offsets[start] - context))
            limit = offsets[first] + self.capacity
            if start == 0:
                limit = max(limit * first_share, offsets[1])
            left = offsets[-1] - offsets[start]
            if offsets[-1] > limit and left < self.capacity * 1.2:
                limit = min(limit, max(offsets[start] + left * 0.6, offsets[start + 1]))
            end = int(cuts[np.searchsorted(cut_offsets, limit, side="right") - 1])
            if end <= start:  # one sentence fills the window
                end = int(np.searchsorted(offsets, limit, side="right")) - 1
            if end == len(words):  # the last window has room for more context
                first = int(np.searchsorted(offsets, offsets[end] - self.capacity))
                first = max(first, int(np.searchsorted(offsets, offsets[start] - 4 * context)))
            yield self._window(pieces, first, start, end)
            start = end

    def _pieces(self, words: Words) -> list[list[int]]:
        """Each token is spelt alone, so tokenised and raw text look the same to the model."""
        distinct = list(set(words.forms))
        if not distinct:
            return []
        spaced = [" " + form[:100] for form in distinct]
        spelt = self.tokenizer(spaced, add_special_tokens=False)["input_ids"]
        spelling = {
            form: ids[:MOST_PIECES_A_WORD] or [self.tokenizer.unk_token_id]
            for form, ids in zip(distinct, spelt, strict=True)
        }
        pieces = [spelling[form] for form in words.forms]
        # Mark the breaks that punctuation does not show: a heading's end, a change of speaker.
        for start in words.sentence_starts()[1:]:
            new_speaker = words.speakers[start] != words.speakers[start - 1]
            if new_speaker or not _SENTENCE_ENDS.match(words.forms[start - 1][-1:]):
                pieces[start - 1] = [*pieces[start - 1], self.tokenizer.sep_token_id]
        return pieces

    def _window(self, pieces: list[list[int]], first: int, start: int, end: int) -> Window:
        opening, closing = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id
        ids = np.array([opening, *(id_ for word in pieces[first:end] for id_ in word), closing])
        lengths = [1, *map(len, pieces[first:end]), 1]
        owners = np.repeat(np.arange(first - 1, end + 1) - start, lengths)
        owners[(owners < 0) | (ids == closing) & (owners == np.roll(owners, 1))] = end - start
        return Window(start, end, ids, owners)

    def forward(self, windows: Sequence[Window]) -> Tensor:
        """The mean of each token's pieces, for consecutive windows."""
        lengths = torch.tensor([len(window.pieces) for window in windows])
        ids = nn.utils.rnn.pad_sequence(
            [torch.from_numpy(window.pieces) for window in windows],
            batch_first=True,
            padding_value=self.tokenizer.pad_token_id,
        ).to(self.device)
        mask = (torch.arange(ids.shape[1]) < lengths[:, None]).to(self.device)
        states = self.model(ids, attention_mask=mask if len(windows) > 1 else None)[0].float()
        return torch.cat(list(map(self.by_token, windows, states)))

    def by_token(self, window: Window, pieces: Tensor) -> Tensor:
        counts = torch.from_numpy(np.bincount(window.owners)).to(self.device)
        owners = torch.from_numpy(window.owners).to(self.device)
        pieces = pieces[: len(owners)].float()
        sums = pieces.new_zeros(len(counts), self.width).index_add(0, owners, pieces)
        means = (sums / counts[:, None])[:-1]
        return means - means.mean(0) if self.centred else means

    @torch.no_grad()
    def read(self, words: Words) -> Iterator[Tensor]:
        """The tokens' vectors, a window at a time."""
        for window in self.windows(words):
            yield self([window])
