"""What every machine judge provides."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from django.db.models import Q, QuerySet

from anaphora.evidence import Distribution
from corpus.layout import Layout
from corpus.models import Document, Project

# Told the work done and the work in all. It raises if the job is cancelled.
Progress = Callable[[int, int], object]


class Judged(NamedTuple):
    layout: Layout
    # One for each of the layout's markables. An empty one is no judgment, and leaves standing what
    # the same model said before. A judge with no probabilities gives `{label: 1.0}`.
    distributions: Sequence[Distribution]
    # Names the judge's version, in `Prediction.model`. Another version's judgments are dropped.
    model: str
    # False keeps the document due, so that a job that is cut short resumes with it.
    is_finished: bool = True


class Judge(Protocol):
    """The web process imports every judge, so only `judge` may import a heavy library."""

    # In `Prediction.judge`.
    NAME: str
    # Its kind of job, declared in `corpus.tasks`. Each has its own, so that it fails alone.
    JOB: str

    def scope(self, project: Project) -> Q | None:
        """Selects the project's documents that it can judge. None if it has no part in it."""

    def outdated(self, project: Project) -> Q:
        """Selects those of its `Prediction` rows that it would now make differently."""

    def judge(
        self, project: Project, due: QuerySet[Document], progress: Progress
    ) -> Iterator[Judged]:
        """Judge all of `due`, in the heavy worker. Each result is stored as it is yielded.

        Raise `JobFailed` with a message for the curator, and the job is tried again later.
        """
