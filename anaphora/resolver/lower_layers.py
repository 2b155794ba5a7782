"""The output of an encoder's lower layers kept on disk, so that training runs only the rest."""

from __future__ import annotations

from collections.abc import Sequence
from hashlib import sha1
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from anaphora.resolver.encoder import Encoder, Window


class LowerLayers:
    """The folder serves one encoder. It takes 1.5 kB for each word piece and depth."""

    def __init__(self, encoder: Encoder, folder: Path) -> None:
        self.encoder, self.folder = encoder, folder
        folder.mkdir(parents=True, exist_ok=True)

    def read(self, windows: Sequence[Window], depth: int) -> list[Tensor]:
        """As the encoder reads each window. Its first `depth` layers must never have changed."""
        upper = self.encoder.model.encoder.layer[depth:]
        with self.encoder.mixed_precision():
            read = [_through(upper, self._lower(window, depth))[0] for window in windows]
        return list(map(self.encoder.by_token, windows, read))

    def _lower(self, window: Window, depth: int) -> Tensor:
        name = sha1(window.pieces.tobytes(), usedforsecurity=False).hexdigest()
        path, model = self.folder / f"{name}.{depth}.npy", self.encoder.model
        if not path.exists():
            with torch.no_grad():
                pieces = torch.from_numpy(window.pieces)[None].to(model.device)
                states = _through(model.encoder.layer[:depth], model.embeddings(pieces))
            np.save(path, states[0].half().cpu().numpy())
        return torch.from_numpy(np.load(path))[None].to(model.device, model.dtype)


def _through(layers: Sequence[torch.nn.Module], states: Tensor) -> Tensor:
    for layer in layers:
        states = layer(states)
    return states
