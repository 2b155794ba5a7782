"""Train the English weights that ship with the package. Its model card gives the command."""

from __future__ import annotations

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from anaphora.documents import Document
from anaphora.formats import read_documents
from anaphora.resolver import ENGLISH_BUNDLE
from anaphora.resolver.calibration import Judged, best_temperature
from anaphora.resolver.encoder import Encoder
from anaphora.resolver.evaluation import evaluate
from anaphora.resolver.examples import Example
from anaphora.resolver.lexicon import ENGLISH
from anaphora.resolver.model import Resolver
from anaphora.resolver.roles import RoleReader
from anaphora.resolver.sources import GumSource, LitBankSource
from anaphora.resolver.training import Lesson, train_everything, train_roles
from anaphora.resolver.words import Words

ROLE_EPOCHS, ROLE_RATE = 5, 1e-3


def read_folder(folder: Path) -> list[Document]:
    # A brat file's text is read with its annotations.
    paths = [path for path in sorted(folder.iterdir()) if path.suffix != ".txt"]
    return [document for path in paths for document in read_documents(path)]


def _arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gum", type=Path, help="a folder of GUM's CoNLL-U files")
    parser.add_argument("litbank", type=Path, help="a folder of LitBank's CoNLL-2012 files")
    parser.add_argument("--out", type=Path, default=ENGLISH_BUNDLE.weights)
    parser.add_argument("--encoder", default=ENGLISH_BUNDLE.encoder)
    parser.add_argument("--layers", type=int, default=9, help="how many of its layers to use")
    parser.add_argument("--rank", type=int, default=16, help="of the encoder's adapters")
    parser.add_argument("--rate", type=float, default=4e-4)
    parser.add_argument("--adapter-rate", type=float, default=4e-4)
    parser.add_argument("--epochs", type=int, default=18)
    parser.add_argument(
        "--hold-out", type=int, default=12, metavar="N", help="calibrate on one document in N"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", default="cpu")
    return parser.parse_args(argv)


def add_role_reader(resolver: Resolver, sources: Sequence[GumSource]) -> None:
    """On the finished encoder, so that its mistakes are its own and not the ranker's."""

    def lesson(source: GumSource) -> Lesson:
        states = torch.cat(list(resolver.encoder.read(source.example.words))).half()
        return lambda: (source.redrawn(), states)

    resolver.roles = RoleReader(resolver.encoder.width).to(resolver.encoder.device)
    train_roles(resolver.roles, list(map(lesson, sources)), ROLE_EPOCHS, ROLE_RATE)


def calibrate(resolver: Resolver, documents: Sequence[Document]) -> None:
    held_out = [(d, list(resolver.encoder.read(Words.of(d)))) for d in documents]

    def judge(temperature: float) -> Iterator[Judged]:
        trial = replace(resolver, temperature=temperature)
        for document, encoded in held_out:
            yield [m.label for m in document.markables], trial.judge(document, encoded=encoded)

    resolver.temperature = best_temperature(judge)


def main(argv: Sequence[str] | None = None) -> Resolver:
    options = _arguments(argv)
    random.seed(options.seed)
    np.random.seed(options.seed)
    torch.manual_seed(options.seed)
    # cuDNN's attention would compile a kernel for each length of window.
    torch.backends.cuda.enable_cudnn_sdp(False)
    gum, litbank = read_folder(options.gum), read_folder(options.litbank)
    every = options.hold_out
    taught = [GumSource(d) for n, d in enumerate(gum) if n % every]
    sources: list[Callable[[], Example]] = [*taught]
    sources += [LitBankSource(d) for n, d in enumerate(litbank) if n % every]

    resolver = Resolver.untrained(Encoder(options.encoder, options.layers, options.device), ENGLISH)
    with tqdm(total=options.epochs * len(sources), mininterval=10) as bar:
        train_everything(
            resolver,
            sources,
            options.epochs,
            options.rank,
            options.rate,
            options.adapter_rate,
            progress=lambda *_: bar.update(),
        )
    add_role_reader(resolver, taught)
    calibrate(resolver, gum[::every])
    resolver.save(options.out)
    print("Temperature:", resolver.temperature)
    print("Held-out GUM:", evaluate(resolver, gum[::every], join=True))
    print("Held-out LitBank:", evaluate(resolver, litbank[::every], join=False))
    return resolver


if __name__ == "__main__":
    main()
