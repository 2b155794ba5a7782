"""What a project still lacks before it can be played well."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from corpus.gold import gold_documents
from corpus.models import Document, Markable, Project, Trust
from curation.access import documents_of
from games.packs.library import has_bundled_pack
from games.routing.stalls import Stall, stall_of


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
    if stall := stall_of(project, project.standings.exclude(last_active_at=None)):
        yield Lack("stalled", False, _stall_message(project, stall))
    if not gold_documents(project, Document.Role.TRAINING).exists():
        message = _("There is no gold to train on, so newcomers start on real work untaught.")
        if project.links_appositions and has_bundled_pack(project):
            message += " " + _("The bundled stories do not link appositions, so are not lent.")
        yield Lack("training", False, message)
    if not gold_documents(project, Document.Role.CHECK).exists():
        message = _("There is no gold for hidden checks, so careless players are caught later.")
        yield Lack("checks", False, message)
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
