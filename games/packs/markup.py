"""The markup of stories and exercises: one sentence a line, with its phrases in brackets.

    [a fox]             new, and never mentioned again
    [Ann|ann]           a mention of `ann`: new the first time, old after that
    [a baker|=ann]      says what `ann` is
    [They|both<ann+bo]  `ann` and `bo` together; the name `both` is optional
    [It|-]              refers to nothing
    [_|ann] llegó       a dropped pronoun, whose verb is the next word
    [the *door of [it]] phrases nest, and a star may mark the head

A blank line starts a paragraph. An indented line explains a phrase of the sentence above it. It
has one of the phrase's own words (`_` for a dropped pronoun), a colon and the explanation.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

import regex

from anaphora.documents import Document, Markable, Span, reading_order
from anaphora.formats.errors import quoted
from anaphora.labels import NEW, NON_REFERRING, Label, close_chains, old, predicative

ZERO = "_"
MOST_NESTING = 10
LONGEST_EXPLANATION = 500

# `regex` counts vowel signs as letters, where `re` would cut an Arabic or Hindi word at each.
_PIECE = regex.compile(
    r"(?P<zero>\[_(?:\|(?P<tag>[^\]]+))?\] ?)"
    r"|(?P<open>\[)|(?:\|(?P<tag>[^\]]+))?(?P<close>\])|(?P<star>\*)|(?P<space>\s)"
    r"|(?:(?<=\])['’])?\w+(?:[-'’]\w+)*|\S"
)


@dataclass
class _Reader:
    document: Document
    latest_mention: dict[str, int] = field(default_factory=dict)
    # The latest sentence's phrases that have no explanation yet, each with the words that name it.
    unexplained: list[tuple[Markable, set[str]]] = field(default_factory=list)

    def read_sentence(self, line: str) -> None:
        document = self.document
        document.sentence_starts.append(len(document.tokens))
        opened: list[tuple[Markable, set[str]]] = []
        closed: list[tuple[Markable, set[str], str]] = []
        starred = False
        for piece in _PIECE.finditer(line):
            here = len(document.text)
            if piece["zero"]:
                closed.append((Markable(here, here), {ZERO}, piece["tag"] or ""))
            elif piece["open"]:
                opened.append((Markable(here, here), set()))
                if len(opened) > MOST_NESTING:
                    raise ValueError(f"phrases may nest {MOST_NESTING} deep at most")
            elif piece["close"]:
                if not opened:
                    raise ValueError("a bracket closes that never opened")
                markable, words = opened.pop()
                markable.end = here
                if not (whole := document.text[markable.start :].strip()):
                    raise ValueError("a phrase has no words; write a dropped pronoun as [_]")
                closed.append((markable, {*words, whole}, piece["tag"] or ""))
            elif piece["star"]:
                starred = True
            else:
                document.text += piece[0]
                if not piece["space"]:
                    self._add_token(Span(here, len(document.text)), opened, starred)
                    starred = False
        if opened:
            raise ValueError("a bracket is left open")
        if len({reading_order(markable) for markable, *_ in closed}) < len(closed):
            raise ValueError("the same words are bracketed twice")
        closed.sort(key=lambda phrase: reading_order(phrase[0]))
        for markable, _, tag in closed:
            if markable.is_zero:
                markable.head = self._word_from(markable.start)
            markable.label = self._label(tag)
            document.markables.append(markable)
        self.unexplained = [(markable, words) for markable, words, _ in closed]

    def _add_token(
        self, token: Span, opened: list[tuple[Markable, set[str]]], starred: bool
    ) -> None:
        self.document.tokens.append(token)
        for markable, words in opened:
            # Phrases that start at the same place share the starred head, as a coordination
            # shares the head of its first member.
            is_head = starred and markable.start >= opened[-1][0].start
            if is_head:
                markable.head = token
            if is_head or markable is opened[-1][0]:
                words.add(self.document.text[token.start : token.end])

    def _word_from(self, offset: int) -> Span | None:
        sentence = self.document.tokens[self.document.sentence_starts[-1] :]
        return next((token for token in sentence if token.start >= offset), None)

    def read_explanation(self, line: str) -> None:
        word, _, explanation = (part.strip() for part in line.partition(":"))
        if not explanation:
            raise ValueError("an indented line needs a phrase's word, a colon and an explanation")
        if len(explanation) > LONGEST_EXPLANATION:
            raise ValueError(f"an explanation may have {LONGEST_EXPLANATION} characters at most")
        for position, (markable, words) in enumerate(self.unexplained):
            if word in words:
                markable.explanation = explanation
                del self.unexplained[position]
                return
        raise ValueError(f"the sentence above has no phrase {quoted(word)} left to explain")

    def _label(self, tag: str) -> Label:
        if tag == "-":
            return NON_REFERRING
        if tag.startswith("="):
            return predicative(self._mention_of(tag[1:]))
        name, _, members = tag.partition("<")
        if members:
            label = old(*map(self._mention_of, members.split("+")))
        else:
            label = old(self.latest_mention[name]) if name in self.latest_mention else NEW
        if name:
            self.latest_mention[name] = len(self.document.markables)
        return label

    def _mention_of(self, name: str) -> int:
        if name not in self.latest_mention:
            raise ValueError(f"{name!r} has not been mentioned yet")
        return self.latest_mention[name]


def read_marked_text(marked: str, most_phrases: int) -> Document:
    """Raises ValueError with a message for the text's author."""
    if not 0 < marked.count("[") <= most_phrases:
        raise ValueError(f"mark from 1 to {most_phrases} phrases with brackets, as in [Ann|ann]")
    document = Document(name="", text="")
    reader = _Reader(document)
    gap = ""
    for number, line in enumerate(marked.splitlines(), start=1):
        try:
            if not line.strip():
                gap = "\n\n" if document.text else ""
            elif line[0].isspace():
                reader.read_explanation(line)
            else:
                document.text += gap
                reader.read_sentence(re.sub(r" ?\|([^\[\]|]*)\]", _tidy_tag, line.rstrip()))
                gap = " "
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
    chains = close_chains([markable.label for markable in document.markables])
    for markable, entity in zip(document.markables, chains, strict=True):
        if markable.label is not None and markable.label.refers:
            markable.entity = entity
    return document


def _tidy_tag(match: re.Match[str]) -> str:
    """Names are the author's own, and `[she | Ann]` means the same as `[she|ann]`."""
    tag = "".join(match[1].casefold().split())
    return f"|{tag}]" if tag else "]"
