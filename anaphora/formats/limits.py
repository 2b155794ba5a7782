"""The most that a file may hold. Each limit is well above what real corpora need."""

from __future__ import annotations

from anaphora.formats.errors import Malformed

MAX_FILE_BYTES = 256 * 2**20
MAX_DOCUMENT_CHARACTERS = 5_000_000
MAX_SENTENCE_TOKENS = 2_000
MAX_MENTION_DEPTH = 100
MAX_XML_DEPTH = 400


def check_sentence_length(tokens: int, line: int | None = None) -> None:
    if tokens > MAX_SENTENCE_TOKENS:
        raise Malformed(
            f"a sentence has more than {MAX_SENTENCE_TOKENS:,} tokens; are the breaks missing?",
            line,
        )


def check_mention_depth(depth: int, line: int | None = None) -> None:
    if depth > MAX_MENTION_DEPTH:
        raise Malformed(f"mentions are nested more than {MAX_MENTION_DEPTH} deep", line)
