"""The operator's language model as a judge, for the projects whose curators switch it on."""

from corpus.judges.language_model.judging import JOB, judge, outdated, scope
from corpus.judges.language_model.plans import NAME

__all__ = ["JOB", "NAME", "judge", "outdated", "scope"]
