"""What a project still lacks before it can be played well."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from corpus.gold import gold_documents
from corpus.models import Document, Markable, Prediction, Project, Trust
from corpus.reliability import load_reliability
from curation.access import documents_of
from games.packs.library import has_bundled_pack
from games.routing.budget import is_spent
from games.routing.stalls import Stall, stall_of

# A machine's shortfall is reported from this size, and put down to the machine after so many tests.
WORTH_A_WORD, ENOUGH_TESTS = 0.05, 100


class Lack(NamedTuple):
    code: str
    # Whether nobody can play until it is seen to.
    blocks_play: bool
    message: str


def lacks_of(project: Project) -> list[Lack]:
    return sorted(_lacks(project), key=lambda lack: not lack.blocks_play)


def borrows_gold(project: Project) -> bool:
    roles = (Document.Role.TRAINING, Document.Role.CHECK)
    return any(gold_documents(project, role).exclude(project=project).exists() for role in roles)


def _lacks(project: Project) -> Iterator[Lack]:
    documents = documents_of(project)
    if not documents.filter(role=Document.Role.WORK, markable_count__gt=0).exists():
        yield Lack("texts", True, _("There is no text to play yet."))
    if project.state != Project.State.ACTIVE:
        yield Lack("state", True, _("The project is paused or archived, so nobody can play."))
    if is_spent(project) and documents.filter(role=Document.Role.WORK, completed_at=None).exists():
        yield Lack("budget", True, _("The budget is spent, so players are dealt nothing."))
    elif stall := stall_of(project, project.standings.exclude(last_active_at=None)):
        yield Lack("stalled", False, _stall_message(project, stall))
    if not gold_documents(project, Document.Role.TRAINING).exists():
        message = _("There is no gold to train on, so newcomers start on real work untaught.")
        if project.links_appositions and has_bundled_pack(project):
            message += " " + _("The bundled stories do not link appositions, so are not lent.")
        yield Lack("training", False, message)
    if not gold_documents(project, Document.Role.CHECK).exists():
        message = _("There is no gold for hidden checks, so careless players are caught later.")
        yield Lack("checks", False, message)
    if project.policy == Project.Policy.DOUBTS and (reason := _why_no_saving(project)):
        yield Lack("machine", False, reason)
    training = documents.filter(role=Document.Role.TRAINING)
    explained = Markable.objects.filter(document__in=training).exclude(explanation="")
    if training.exists() and not explained.exists():
        message = _("Your training gold has no explanations, so a wrong answer teaches little.")
        yield Lack("explanations", False, message)
    if not (has_bundled_pack(project) or project.tutorial):
        message = _(
            "There is no language pack for your language, so the lessons and the passage tutorial "
            "are in another. A pack can also bring stories for training and checks."
        )
        yield Lack("tutorial", False, message)


def _why_no_saving(project: Project) -> str | None:
    """Why the `doubts` policy is asking people about more than the machine's doubts."""
    if project.aggregator != Project.Aggregator.ENTITY:
        return _("Only the entity aggregator leaves labels to a machine, so people get them all.")
    if not Prediction.objects.filter(document__project=project).exists():
        return _("No machine has judged the texts yet, so people are asked about everything.")
    record = load_reliability(project, players=()).machine
    if record.is_voice and record.shortfall < WORTH_A_WORD:
        return None
    if record.tests < ENOUGH_TESTS:
        return _(
            "The machine is still being tested, so people are asked about more for now. Gold "
            "documents test it at once."
        )
    return _(
        "The machine is wrong on about %(error)s of the labels that it is sure of, so people are "
        "asked about more of them."
    ) % {"error": f"{record.error:.0%}"}


def _stall_message(project: Project, stall: Stall) -> str:
    if stall is Stall.CURATOR:
        return _("Only you can move the project on: what is left waits in Review.")
    if not project.trusts.filter(level=Trust.Level.TRUSTED).exists():
        return _(
            "Nothing can be completed, because no player has earned trust yet. Invite more "
            "players, or vouch for one on the Players page."
        )
    return _(
        "Your players have answered all that they can. Invite more, or settle the rest in Review."
    )
