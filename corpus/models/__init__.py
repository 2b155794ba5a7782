from corpus.models.derived import (
    Change,
    Consensus,
    CrowdReliability,
    JudgePool,
    PlayerReliability,
    Prediction,
)
from corpus.models.disputes import Dispute
from corpus.models.documents import FLATTERS_MACHINES, Document, Markable
from corpus.models.edits import Edit, Fix, Proposal
from corpus.models.language_model import ModelReply, ModelUse, SiteSpending
from corpus.models.projects import Game, Project
from corpus.models.records import Exclusion, Hold, Judgment, Ruling, Submission, TakeBack
from corpus.models.trust import Lapse, Trust

__all__ = [
    "FLATTERS_MACHINES",
    "Change",
    "Consensus",
    "CrowdReliability",
    "Dispute",
    "Document",
    "Edit",
    "Exclusion",
    "Fix",
    "Game",
    "Hold",
    "JudgePool",
    "Judgment",
    "Lapse",
    "Markable",
    "ModelReply",
    "ModelUse",
    "PlayerReliability",
    "Prediction",
    "Project",
    "Proposal",
    "Ruling",
    "SiteSpending",
    "Submission",
    "TakeBack",
    "Trust",
]
