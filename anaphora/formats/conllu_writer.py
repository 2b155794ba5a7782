"""A document's CoNLL-U sentences, ready for CorefUD's or CoNLL-UA's coreference."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from anaphora.documents import Document
from anaphora.formats.conllu import setting
from anaphora.formats.placing import Placed, sentence_bounds
from anaphora.formats.trees import SurfaceToken, Word, sentence_block


def blocks_of(document: Document, mentions: Sequence[Placed]) -> list[str]:
    """The sentences that came with the document, or else its bare tokens as sentences."""
    if "conllu" in document.extras:
        return list(document.extras["conllu"])
    bare = [Word("_")]
    return [
        sentence_block(
            document.text,
            [SurfaceToken(*span, bare) for span in document.tokens[first:end]],
            document.tokens[max(first - 1, 0) : first],
        )
        for first, end in sentence_bounds(document, mentions)
    ]


class SentenceIds:
    """Keeps each `sent_id` unless it is missing, or an earlier document of the file has used it."""

    def __init__(self) -> None:
        self._used: set[str] = set()

    def split(self, blocks: Sequence[str], stem: str) -> Iterator[tuple[list[str], list[str]]]:
        """Each sentence's comments and rows."""
        for number, block in enumerate(blocks, 1):
            lines = block.split("\n")
            comments = [line for line in lines if line[0] == "#"]
            rows = lines[len(comments) :]
            keys, values = zip(*map(setting, comments), strict=True) if comments else ((), ())
            at = keys.index("sent_id") if "sent_id" in keys else None
            if at is None or values[at] in self._used:
                fresh = f"{stem}-{number}"
                while fresh in self._used:
                    fresh += "b"
                if at is None:
                    at = keys.index("text") if "text" in keys else len(comments)
                    comments.insert(at, "")
                comments[at] = f"# sent_id = {fresh}"
            self._used.add(setting(comments[at])[1])
            yield comments, rows


def document_comment(document: Document, stem: str, used: set[str]) -> str:
    """The document's own name where that is one word and not yet taken."""
    name = document.name if document.name.split() == [document.name] else stem
    name = stem if name in used else name
    used.add(name)
    return f"# newdoc id = {name}"
