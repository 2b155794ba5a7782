"""The encoder's output kept on disk, so that each round of training need not compute it again."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import IO

import numpy as np
import torch
from torch import Tensor


class Encoding:
    """One document's vectors, appended to a file that other documents share."""

    def __init__(self, file: IO[bytes], windows: Iterable[Tensor]) -> None:
        self._file, self._position, self._width = file, file.seek(0, 2), 0
        self._lengths = []
        for states in windows:
            file.write(states.half().cpu().numpy().tobytes())
            self._lengths.append(len(states))
            self._width = states.shape[1]

    def between(self, start: int, end: int) -> Tensor:
        states = np.empty((end - start, self._width), np.float16)
        self._file.seek(self._position + start * self._width * states.itemsize)
        self._file.readinto(states)  # type: ignore[attr-defined]
        return torch.from_numpy(states)

    def __iter__(self) -> Iterator[Tensor]:
        """A window at a time, as `Encoder.read` gave them."""
        for length, end in zip(self._lengths, accumulate(self._lengths), strict=True):
            yield self.between(end - length, end)
