"""A document together with all that was said of it: what an export writes and an import restores.

Markables are named by their index in `document.markables`, which `Record.retired` continues.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from anaphora.documents import Document, Markable
from anaphora.evidence import Act

Natural = Annotated[int, Meta(ge=0, lt=2**31)]
Probability = Annotated[float, Meta(ge=0, le=1.000_001)]
Pseudonym = Annotated[str, Meta(min_length=1, max_length=200)]
Remark = Annotated[str, Meta(max_length=1_000)]
WrittenLabel = Annotated[str, Meta(min_length=1, max_length=255)]
Moment = Annotated[datetime, Meta(tz=True)]

YEARS = range(1970, 3000)

Source = Literal["gold", "curator", "people", "both", "machine"]
Status = Literal["open", "exhausted", "undecided", "complete", "machine"]
Fix = Literal["keep", "move", "remove", "add"]
Flag = Literal["", "span", "missing", "outside", "ambiguous", "other"]


class Standing(Struct, gc=False):
    """Who stands behind a markable's label, and how firmly."""

    source: Source = "gold"
    status: Status = "complete"
    confidence: float = 1.0
    distribution: dict[str, float] = {}
    ambiguous: bool = False
    audited: bool = False
    judgment_count: int = 0
    # The gold label that a curator's ruling stands in for.
    outranked_gold: str | None = None

    @property
    def is_guess(self) -> bool:
        """The machine's label for a markable that nobody has judged."""
        return self.source == "machine" and not self.judgment_count

    @property
    def is_complete(self) -> bool:
        return self.status == "complete" and self.source != "machine"


class Given(Struct, gc=False):
    """A judgment as it was given, before an edit replaced its markable or an antecedent."""

    markable: Natural
    label: WrittenLabel


class Judgment(Struct, omit_defaults=True, gc=False):
    player: Pseudonym
    act: Act
    # None where an edit has removed what it pointed at.
    label: WrittenLabel | None
    # An index into `Record.submissions`.
    submission: Natural | None = None
    # False if it has no say in the label, as when it was taken back or given in training.
    counted: bool = True
    simulated: bool = False
    given: Given | None = None


class Proposal(Struct, omit_defaults=True):
    fix: Fix
    start: Natural | None = None
    end: Natural | None = None
    means_the_same: bool = True


class Submission(Struct, omit_defaults=True, gc=False):
    player: Pseudonym
    # A game's name, or "file" for an annotator's own file.
    game: Annotated[str, Meta(pattern=r"^[a-z]{1,10}\Z")]
    at: Moment | None = None
    purpose: Literal["work", "training", "check"] = "work"
    outcome: Literal["answered", "skipped", "flagged"] = "answered"
    markable: Natural | None = None
    flag: Flag = ""
    comment: Remark = ""
    duration_ms: Natural | None = None
    window: tuple[Natural, Natural] = (0, 0)
    cast: list[Natural] | None = None
    taken_back_at: Moment | None = None
    proposal: Proposal | None = None
    # False if its player had not earned trust, so that it cannot complete a label.
    trusted: bool = True
    # If it does not count because trust in its player fell: what they were found out on.
    set_aside: Literal["", "checks", "work"] = ""


class Edit(Struct, omit_defaults=True):
    fix: Fix
    at: Moment
    markable: Natural | None = None
    result: Natural | None = None
    curator: Pseudonym | None = None
    note: Remark = ""
    # The index of the earlier edit that this one reverses.
    undoes: Natural | None = None


class Decision(Struct, omit_defaults=True, kw_only=True):
    curator: Pseudonym
    at: Moment
    note: Remark = ""
    undone_by: Pseudonym | None = None
    undone_at: Moment | None = None


class Ruling(Decision, kw_only=True):
    markable: Natural
    label: WrittenLabel


class Exclusion(Decision, kw_only=True):
    player: Pseudonym


# What a machine judge may be called. The name is used in addresses.
JUDGE_NAME = r"[A-Za-z0-9][A-Za-z0-9._-]{0,49}"
JudgeName = Annotated[str, Meta(pattern=rf"^{JUDGE_NAME}\Z")]


class Prediction(Struct, omit_defaults=True):
    model: Annotated[str, Meta(max_length=200)]
    distributions: dict[Natural, dict[WrittenLabel, Probability]]
    finished: bool = True


class Catalogue(Struct, omit_defaults=True):
    """How a project files the document."""

    licence: Annotated[str, Meta(max_length=200)] = ""
    split: Literal["train", "dev", "test"] | None = None
    role: Literal["work", "training", "check"] | None = None
    priority: Annotated[int, Meta(ge=-(2**15), lt=2**15)] | None = None
    gold_began_as_guess: bool = False
    digest: Annotated[str, Meta(pattern="^[0-9a-f]{0,64}$")] = ""
    passages: list[tuple[Natural, Natural]] = []


class Retired(NamedTuple):
    """A markable that an edit replaced or removed."""

    markable: Markable
    successor: int | None = None
    passes_on_judgments: bool = True


@dataclass(slots=True)
class Record:
    document: Document
    # By markable. A label without one is the source corpus's own.
    standings: dict[int, Standing] = field(default_factory=dict)
    judgments: dict[int, list[Judgment]] = field(default_factory=dict)
    # How many count on each markable that has no standing, for when `judgments` is left empty.
    unlabelled_judgments: dict[int, int] = field(default_factory=dict)
    submissions: list[Submission] = field(default_factory=list)
    # The pseudonyms of players that are programs.
    simulated: set[str] = field(default_factory=set)
    retired: list[Retired] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)
    rulings: list[Ruling] = field(default_factory=list)
    exclusions: list[Exclusion] = field(default_factory=list)
    # The resolver's, and those of the other machine judges by name.
    prediction: Prediction | None = None
    judges: dict[str, Prediction] = field(default_factory=dict)
    catalogue: Catalogue = field(default_factory=Catalogue)
    # True once the markables' entities have been closed from their labels, in place of a source's.
    chains_follow_labels: bool = False

    @property
    def is_by_crowd(self) -> bool:
        role = self.catalogue.role
        return role == "work" if role else bool(self.standings)

    def source_of(self, index: int) -> Source | None:
        """Who stands behind the markable's label; None if nobody has said what it refers to."""
        markable = self.document.markables[index]
        if index in self.standings:
            return self.standings[index].source
        # A source can put a mention in a chain and yet say nothing that our scheme has a label for.
        is_placed = markable.entity is not None and not self.chains_follow_labels
        return "gold" if markable.label or (is_placed and not self.is_by_crowd) else None

    def status_of(self, index: int) -> Status | None:
        if standing := self.standings.get(index):
            return standing.status
        return "complete" if self.source_of(index) else None

    def judgment_count(self, index: int) -> int:
        if standing := self.standings.get(index):
            return standing.judgment_count
        if listed := self.judgments.get(index):
            return sum(judgment.counted for judgment in listed)
        return self.unlabelled_judgments.get(index, 0)


SIMULATED_PREFIX = "simulated-"


def marked_pseudonym(judgment: Judgment | Submission, record: Record) -> str:
    """For formats whose only place to say that a player is simulated is the name."""
    player = judgment.player
    if player in record.simulated and not player.startswith(SIMULATED_PREFIX):
        return SIMULATED_PREFIX + player
    return player
