"""Which gold a project trains and checks its players on."""

from collections.abc import Iterator

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from anaphora.languages import base_language
from corpus.models import Document, Project, Submission


def next_gold_role(project: Project) -> Document.Role:
    """Save each document before calling again."""
    return next(gold_roles(project))


def gold_roles(project: Project) -> Iterator[Document.Role]:
    """The roles of the next gold documents. Training and check alternate, training first."""
    counts = project.documents.aggregate(
        training=Count("pk", filter=Q(role=Document.Role.TRAINING)),
        check=Count("pk", filter=Q(role=Document.Role.CHECK)),
    )
    while True:
        is_check = counts["check"] < counts["training"]
        role = Document.Role.CHECK if is_check else Document.Role.TRAINING
        counts[role] += 1
        yield role


def gold_documents(project: Project, role: Document.Role) -> QuerySet[Document]:
    """The project's own gold for this role or, if it has none, its language pack's stories."""
    ready = Document.objects.filter(is_ready=True, role=role).defer(*Document.BULKY).order_by("pk")
    own = ready.filter(project=project)
    if project.borrows_training and not own.exists():
        return ready.filter(_on_loan(project))
    return own


def _on_loan(project: Project) -> Q:
    """The stories of its own pack if that has any, and otherwise those of its language's."""
    uploaded = Q(project__borrower=project, is_withdrawn=False)
    # The bundled stories do not link appositions.
    if project.links_appositions:
        return uploaded
    bundled = Q(
        project__purpose=Project.Purpose.LENDER,
        project__borrower=None,
        project__language=base_language(project.language),
        is_withdrawn=False,
    )
    return uploaded | Q(bundled, ~Exists(Document.objects.filter(uploaded)))


def answered_on_loan(project: Project) -> Q:
    """The lent stories that this project's players have answered on, withdrawn or not."""
    answers = Submission.objects.filter(project=project, document=OuterRef("pk"))
    return Q(Exists(answers), project__purpose=Project.Purpose.LENDER)
