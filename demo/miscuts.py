"""A few highlights that take in one word too many, so that the demo has something to mend."""

from dataclasses import replace

from anaphora.documents import Document, Markable

# Players may move only a small share of a story's markables.
MISCUTS = 3


def with_miscuts(document: Document) -> Document:
    """They are spread through the story, and marked as doubtful."""
    markables = list(document.markables)
    ends = {i: end for i, m in enumerate(markables) if (end := _next_word_end(document, m))}
    for index in list(ends)[:: max(1, len(ends) // MISCUTS)][:MISCUTS]:
        markables[index] = replace(markables[index], end=ends[index], doubtful=True)
    return replace(document, markables=markables)


def _next_word_end(document: Document, markable: Markable) -> int | None:
    """None unless the markable has several words, and neither it nor that word is in another."""
    word = next((token for token in document.tokens if token.start == markable.end + 1), None)
    if word is None or not document.text[word.start : word.end].isalpha():
        return None
    touching = [m for m in document.markables if m.start < word.end and markable.start < m.end]
    is_plain = touching == [markable] and " " in document.text[markable.start : markable.end]
    return word.end if is_plain else None
