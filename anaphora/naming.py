"""Which of an entity's mentions names it best to a reader, in any language."""

from collections.abc import Sequence

from anaphora.documents import Document
from anaphora.labels import Entities, Label
from anaphora.pronouns import is_pronoun, pronouns_of

LONGEST_NAME = 60
# An entity is named early, so a book's long chains need not be read through.
MENTIONS_WEIGHED = 30
# In a language whose pronouns are not listed, one word this short may well be one.
LONGEST_PRONOUN = 4
# In markables: about the length of a story, which is as far as a player looks for a name.
NAME_REACH = 120


def best_name(document: Document, mentions: Sequence[int]) -> int:
    """A name if there is one, else a description, and a pronoun or a zero only as a last resort.

    `mentions` are indices in reading order. Among equals the first wins, as it introduced the
    entity.
    """

    def merit(index: int) -> tuple[bool, bool, bool, bool, int]:
        words, says_who = _words(document, index), identifies(document, index)
        # "A letter from Paris" ends in a name, but is not one.
        is_name = says_who and all(word[:1].isupper() for word in words.split())
        return bool(words), says_who, len(words) <= LONGEST_NAME, is_name, -index

    return max(mentions[:MENTIONS_WEIGHED], key=merit)


def name_among(document: Document, entities: Entities, mention: int, among: range) -> int:
    """The best of these markables that means the same as `mention`, or else `mention` itself."""
    entity = entities.reached[mention]
    return best_name(document, [i for i in among if entities.chains[i] == entity] or [mention])


def by_name(document: Document, entities: Entities, label: Label, markable: int) -> Label:
    """The same label by entity, as it is given by a player who picks names and not pronouns."""
    recent = range(max(0, markable - NAME_REACH), markable)
    names = {name_among(document, entities, each, recent) for each in label.antecedents}
    return Label(label.kind, tuple(sorted(names)))


def identifies(document: Document, index: int) -> bool:
    """Whether the markable's own words say who or what it is, as a pronoun's do not."""
    words = _words(document, index)
    if pronouns_of(document.language):
        return bool(words) and not is_pronoun(words, document.language)
    return " " in words or len(words) > LONGEST_PRONOUN


def _words(document: Document, index: int) -> str:
    markable = document.markables[index]
    return document.text[markable.start : markable.end]
