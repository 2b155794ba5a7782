"""What a project still lacks before it can be played well."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from anaphora.resolver import is_english
from corpus.gold import gold_documents
from corpus.models import Document, Game, Markable, Project
from curation.access import documents_of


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
    if not gold_documents(project, Document.Role.TRAINING).exists():
        message = _("There is no gold to train on, so newcomers start on real work untaught.")
        if project.links_appositions and is_english(project.language):
            message += " " + _("The bundled stories do not link appositions, so are not lent.")
        yield Lack("training", False, message)
    if not gold_documents(project, Document.Role.CHECK).exists():
        message = _("There is no gold for hidden checks, so careless players are not caught.")
        yield Lack("checks", False, message)
    training = documents.filter(role=Document.Role.TRAINING)
    explained = Markable.objects.filter(document__in=training).exclude(explanation="")
    if training.exists() and not explained.exists():
        message = _("Your training gold has no explanations, so a wrong answer teaches little.")
        yield Lack("explanations", False, message)
    if Game.GROUP in project.games and not project.tutorial and not is_english(project.language):
        message = _("The passage game’s tutorial is in English, and your texts are not.")
        yield Lack("tutorial", False, message)
