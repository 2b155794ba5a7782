"""Finding and judging a raw book's markables on one core, beside bare passes of encoders.

python -m benchmarks.book BOOK.txt [--copies N] [--language L] [--precision P]
    [--bare ENCODER[:bfloat16]...]
"""

from __future__ import annotations

import argparse
import resource
import time
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

from anaphora.detection import detect
from anaphora.documents import Document
from anaphora.formats import read_documents
from anaphora.resolver import ENCODER_REVISIONS, bundle_for
from anaphora.resolver.model import Resolver
from benchmarks.precision import add_precision_option, use_precision

BARE_WINDOW = 512


@torch.inference_mode()
def bare_pass(encoder: str, text: str) -> float:
    """All of the model's layers over the text, with no overlap and nothing on top."""
    name, _, precision = encoder.partition(":")
    revision = ENCODER_REVISIONS.get(name, "main")
    model = AutoModel.from_pretrained(name, revision=revision, dtype=precision or "float32")
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    started = time.process_time()
    for window in tokenizer(" ".join(text.split()), return_tensors="pt").input_ids.split(
        BARE_WINDOW, dim=1
    ):
        model(window)
    return time.process_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("--copies", type=int, default=1, help="make the book this much longer")
    add_precision_option(parser)
    parser.add_argument("--language", default="en")
    parser.add_argument("--bare", nargs="*", default=[])
    options = parser.parse_args()
    torch.set_num_threads(1)
    use_precision(options.precision)
    text = "\n\n".join([next(read_documents(options.book)).text] * options.copies)

    started = time.process_time()
    Resolver.bundled(bundle_for(options.language))
    loaded = time.process_time()
    document = Document("book", text, language=options.language)
    detect([document], "learned")
    seconds, words = time.process_time() - loaded, len(text.split())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{words:,} words, {len(document.markables):,} markables: {seconds:.1f} CPU seconds "
        f"({words / seconds:,.0f} words a second) after {loaded - started:.1f} to load; "
        f"peak memory {peak:,.0f} MB"
    )
    for encoder in options.bare:
        bare = bare_pass(encoder, text)
        print(f"{encoder}: {bare:.1f} CPU seconds; we take {seconds / bare:.2f} times as long")


if __name__ == "__main__":
    main()
