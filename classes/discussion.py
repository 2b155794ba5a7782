"""How a class answered each clue of a round, with no names."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from anaphora.labels import Kind, Label
from anaphora.quoting import BLANK
from classes.marking import Marked, marked_answers
from classes.models import Round
from corpus.layout import Layout

# About as much earlier text as fits on a projector beside the answers.
CONTEXT = 320
# A longer sentence is cut.
LONGEST_SIDE = 500
COLOURS = 10


class Option(NamedTuple):
    words: str
    pupils: int
    is_right: bool
    # The markables that most of those pupils picked.
    picked: tuple[int, ...]
    colour: int


class Piece(NamedTuple):
    text: str
    is_clue: bool
    # Of the option that points here.
    colour: int | None


@dataclass(frozen=True)
class Clue:
    layout: Layout
    markable: int
    # The most popular first.
    options: list[Option]
    gold: Label

    @property
    def answers(self) -> int:
        return sum(option.pupils for option in self.options)

    @property
    def is_split(self) -> bool:
        return len(self.options) > 1

    @property
    def words(self) -> str:
        return self.layout.words_at(self.markable)

    @property
    def answer(self) -> str:
        return in_words(self.layout, self.gold)

    @property
    def explanation(self) -> str:
        return self.layout.document.markables[self.markable].explanation

    def pieces(self) -> list[Piece]:
        """The text round the clue, cut wherever a highlight starts or ends."""
        document = self.layout.document
        clue, (start, end) = document.markables[self.markable], self._stretch()
        picks = [(document.markables[i], o.colour) for o in self.options for i in o.picked]
        picks.sort(key=lambda pick: pick[0].end - pick[0].start)
        edges = {edge for m in (clue, *(m for m, _c in picks)) for edge in (m.start, m.end)}
        pieces = [Piece("… ", False, None)] if start else []
        for left, right in pairwise(sorted({start, end, *(e for e in edges if start < e < end)})):
            if clue.is_zero and left == clue.start:
                pieces.append(Piece(f" {BLANK} ", True, None))
            colours = (colour for m, colour in picks if m.start <= left and right <= m.end)
            is_clue = clue.start <= left and right <= clue.end
            pieces.append(Piece(document.text[left:right], is_clue, next(colours, None)))
        if clue.is_zero and end == clue.start:
            pieces.append(Piece(f" {BLANK}", True, None))
        return pieces

    def _stretch(self) -> tuple[int, int]:
        document = self.layout.document
        clue = document.markables[self.markable]
        firsts = (document.tokens[token].start for token in document.sentence_starts[1:])
        edges = [0, *firsts, len(document.text)]
        start = edges[max(0, bisect_right(edges, clue.start - CONTEXT) - 1)]
        end = next(edge for edge in edges if edge >= clue.end and edge > start)
        if clue.is_zero:
            end = next((edge for edge in edges if edge > clue.end), end)
        return max(start, clue.start - LONGEST_SIDE), min(end, clue.end + LONGEST_SIDE)


def in_words(layout: Layout, label: Label) -> str:
    """Somebody who is pointed at is named by their first mention."""
    firsts = layout.gold.sense(label).antecedents
    quoted = (_("“%(words)s”") % {"words": layout.words_at(index)} for index in firsts)
    others = " + ".join(quoted) or "…"
    return {
        Kind.DN: _("New here"),
        Kind.DO: _("The same as %(others)s") % {"others": others},
        Kind.PR: _("Describes %(others)s") % {"others": others},
        Kind.NR: _("Refers to nothing"),
    }[label.kind]


def clues_to_discuss(round: Round) -> list[Clue]:
    """The most divided first, and then any on which the whole class was wrong together."""
    by_markable = defaultdict(list)
    for answer in marked_answers(round.classroom, round.classroom.admitted, round):
        by_markable[answer.markable].append(answer)
    clues = [_clue(answers) for _index, answers in sorted(by_markable.items())]
    worth_it = [clue for clue in clues if clue.is_split or not clue.options[0].is_right]
    return sorted(worth_it, key=lambda clue: clue.options[0].pupils / clue.answers)


def _clue(answers: list[Marked]) -> Clue:
    """Answers that pick different mentions of one person are one option."""
    first = answers[0]
    alike = defaultdict(list)
    for answer in answers:
        alike[first.layout.gold.sense(answer.given)].append(answer)
    options = []
    for place, same in enumerate(sorted(alike.values(), key=len, reverse=True)):
        [(given, _count)] = Counter(answer.given for answer in same).most_common(1)
        words = in_words(first.layout, given)
        options.append(
            Option(words, len(same), same[0].is_right, given.antecedents, place % COLOURS)
        )
    return Clue(first.layout, first.markable, options, first.gold)
