"""Running the encoder as another kind of CPU would."""

from __future__ import annotations

import argparse
from unittest import mock

from anaphora.resolver.encoder import Encoder


def add_precision_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--precision",
        choices=("best", "int8", "float32"),
        default="best",
        help="int8 is what a CPU without bfloat16 uses",
    )


def use_precision(precision: str) -> None:
    """For every encoder that this process loads from now on."""
    if precision == "int8":
        mock.patch.object(Encoder, "has_bfloat16", False).start()
    elif precision == "float32":
        mock.patch.object(Encoder, "freeze").start()
