"""Documents from formats that list tokens and do not say how they were spaced."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from anaphora.documents import Document, Span


def document_from_words(name: str, sentences: Iterable[Sequence[str]]) -> Document:
    """A line for each sentence, and a space between its words."""
    document = Document(name, "")
    lines = []
    position = 0
    for words in filter(None, sentences):
        document.sentence_starts.append(len(document.tokens))
        for word in words:
            document.tokens.append(Span(position, position + len(word)))
            position += len(word) + 1
        lines.append(" ".join(words))
    document.text = "\n".join(lines)
    return document


def span_of_tokens(document: Document, first: int, last: int) -> Span:
    return Span(document.tokens[first].start, document.tokens[last].end)
