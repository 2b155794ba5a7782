"""A project read once, so that the files of a release agree while play goes on."""

import pickle
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import IO, NamedTuple

from anaphora.formats.chains import with_chains
from anaphora.formats.parsing import Parsers
from anaphora.formats.records import Record

PARTS = {
    "train-complete": "Train Complete",
    "train-full": "Train Full",
    "dev": "Dev",
    "test": "Test",
}
EVERYTHING = "judgments"


class _Place(NamedTuple):
    offset: int
    size: int


class Snapshot:
    """Keeps the records in `spool`, a private temporary file, and counts what they hold."""

    def __init__(self, spool: IO[bytes], parsers: Parsers | None = None) -> None:
        self._parsers = parsers
        self._spool = spool
        self._places: dict[str, list[tuple[_Place, _Place]]] = defaultdict(list)
        self.sizes: dict[str, Counter[str]] = defaultdict(Counter)
        self.sources: dict[str, Counter[str | None]] = defaultdict(Counter)
        self.licences: Counter[str] = Counter()
        # The players who have a judgment that counts.
        self.players: set[str] = set()
        self.excluded: set[str] = set()
        self.simulated: set[str] = set()

    def add(self, record: Record) -> None:
        parts = _parts_of(record)
        # Most formats need no history, and a record without it is much quicker to read back.
        bare = replace(record, judgments={}, submissions=[], prediction=None, judges={})
        if self._parsers and parts:
            bare = self._parsers.with_parse(bare)
        places = self._write(bare), self._write(record)
        markables = with_chains(record).document.markables
        chains = Counter(markable.entity for markable in markables if markable.entity is not None)
        judgments = [judgment for own in record.judgments.values() for judgment in own]
        counted = [j for j in judgments if j.counted] if record.is_by_crowd else []
        excluded = {one.player for one in record.exclusions if not one.undone_at}
        sizes = Counter(
            documents=1,
            tokens=len(record.document.tokens),
            markables=len(markables),
            non_singletons=sum(size for size in chains.values() if size > 1),
            judgments=len(counted),
            other_judgments=len(judgments) - len(counted),
            excluded_judgments=sum(judgment.player in excluded for judgment in judgments),
            set_aside_judgments=sum(
                j.submission is not None and bool(record.submissions[j.submission].set_aside)
                for j in judgments
            ),
            ambiguous=sum(standing.ambiguous for standing in record.standings.values()),
            guessed_gold=record.catalogue.gold_began_as_guess,
            unplaced=not parts,
        )
        sources = Counter(map(record.source_of, range(len(markables))))
        for part in (*parts, EVERYTHING):
            self._places[part].append(places)
            self.sizes[part].update(sizes)
            self.sources[part].update(sources)
        self.licences[record.catalogue.licence] += 1
        self.players.update(judgment.player for judgment in counted)
        self.excluded |= excluded
        self.simulated |= record.simulated

    def count(self, part: str) -> int:
        return len(self._places[part])

    def records(self, part: str, with_history: bool) -> Iterator[Record]:
        for bare, whole in self._places[part]:
            offset, size = whole if with_history else bare
            self._spool.seek(offset)
            yield pickle.loads(zlib.decompress(self._spool.read(size)))

    def _write(self, record: Record) -> _Place:
        offset = self._spool.seek(0, 2)
        return _Place(offset, self._spool.write(zlib.compress(pickle.dumps(record), 1)))


def _parts_of(record: Record) -> list[str]:
    """Dev and test are for measuring resolvers, so they take only complete documents."""
    split = record.catalogue.split or "train"
    if split == "train":
        return ["train-complete", "train-full"] if _is_complete(record) else ["train-full"]
    return [split] if _is_complete(record) else []


def _is_complete(record: Record) -> bool:
    return all(_is_settled(record, index) for index in range(len(record.document.markables)))


def _is_settled(record: Record, index: int) -> bool:
    if standing := record.standings.get(index):
        return standing.is_complete
    # CoNLL-UA has labels that our scheme lacks, such as `coordination`.
    has_sources_label = "conll-ua" in record.document.markables[index].extras
    return not record.is_by_crowd and (has_sources_label or record.source_of(index) is not None)
