from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from corpus.models import Document
from curation.access import Refused, documents_of
from curation.api.base import ProjectView
from curation.api.fields import SPLITS, FilingSerializer, SearchSerializer, natural, optional_text
from curation.api.markables import MarkableReportSerializer, PartSerializer
from curation.api.seen import locked
from curation.gold import making as gold
from curation.gold.explanations import explain
from curation.projects.removal import remove_document
from curation.review.showing import markable_report, text_part
from curation.texts.documents import STAGES, file_documents, filing_of, find_documents
from games.kinds.answers import BoundedList
from games.kinds.group.answers import PassageSerializer

MOST_AT_ONCE = 500


class DocumentSerializer(serializers.ModelSerializer):
    class Meta:
        model = Document
        read_only_fields = [
            *("id", "name", "language", "gold_began_as_guess", "in_training_data"),
            *("token_count", "markable_count"),
            *("complete_count", "machine_count", "judgment_count"),
            *("completed_at", "created_at", "revision"),
        ]
        fields = ["title", "role", "genre", "licence", "priority", "split", *read_only_fields]
        extra_kwargs = {
            "title": {"label": _("Title")},
            "genre": {"label": _("Genre")},
            "licence": {"label": _("Licence of the text")},
            "priority": {"label": _("Priority"), "min_value": -1_000, "max_value": 1_000},
            "split": {"label": _("Split"), "choices": SPLITS},
        }


class DocumentFilterSerializer(SearchSerializer):
    stage = serializers.ChoiceField(list(STAGES), required=False, allow_blank=True)
    genre = optional_text(100)
    split = serializers.ChoiceField(SPLITS, required=False, allow_blank=True)


class ManyFilingSerializer(FilingSerializer):
    documents = BoundedList(child=natural(), max_length=MOST_AT_ONCE)


class PlaceSerializer(serializers.Serializer):
    offset = natural(default=0)
    number = natural(required=False, help_text="A markable's id, instead of an offset.")


class BlankSerializer(serializers.Serializer):
    blank = serializers.BooleanField(default=False, help_text="Start from no labels at all.")


class GoldSerializer(PassageSerializer):
    """Labels for the whole document, shaped like a player's answer for a passage."""

    revision = serializers.UUIDField(
        required=False, help_text="From the draft. Refuses the save if the document has changed."
    )
    began_as_guess = serializers.BooleanField(
        required=False, allow_null=True, help_text="Such gold never measures the resolver."
    )


class GoldDraftSerializer(GoldSerializer):
    basis = serializers.CharField(help_text="For `seen`: it changes with the gold or the rulings.")
    is_gold = serializers.BooleanField()
    language = serializers.CharField()
    direction = serializers.CharField()
    excerpt = serializers.DictField()


class ExplanationSerializer(serializers.Serializer):
    markable = natural()
    explanation = serializers.CharField(max_length=500, allow_blank=True)


class ExplanationsSerializer(serializers.Serializer):
    explanations = BoundedList(child=ExplanationSerializer(), max_length=5_000)


@extend_schema_view(list=extend_schema(parameters=[DocumentFilterSerializer]))
class Documents(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectView):
    """The project's documents. Those whose `role` is `training` or `check` are gold."""

    topic = "documents"
    queryset = Document.objects.none()
    serializer_class = DocumentSerializer

    def get_queryset(self) -> QuerySet[Document]:
        if self.action != "list":
            return documents_of(self.project)
        return find_documents(self.project, **self.asked(DocumentFilterSerializer))

    def present_values(self) -> Mapping[str, Any]:
        if self.action == "filing":
            ids = self.valid(ManyFilingSerializer)["documents"]
            chosen = self.get_queryset().filter(pk__in=ids).order_by("pk")
            return {str(one.pk): filing_of(one) for one in chosen.select_for_update(no_key=True)}
        if self.action == "explanations":
            markables = locked(self.get_object()).markables.filter(is_retired=False)
            return {str(n): text for n, text in markables.values_list("number", "explanation")}
        if self.action == "save_gold":
            document = locked(self.get_object())
            return {"basis": gold.basis_of(document), "revision": document.revision}
        return super().present_values()

    def partial_update(self, request: Request, slug: str, pk: str) -> Response:
        """Set its genre, licence, priority or split, or move gold between training and checks."""
        document, filing = self.get_object(), self.valid(DocumentSerializer, partial=True)
        with transaction.atomic():
            gold.set_gold_role(document, filing.pop("role", document.role))
            file_documents(self.get_queryset().filter(pk=pk), **filing)
        return self.reply(self.get_object())

    def destroy(self, request: Request, slug: str, pk: str) -> Response:
        """Delete it for good, with its judgments."""
        remove_document(self.get_object())
        return Response(status=204)

    @extend_schema(request=ManyFilingSerializer, responses={204: None})
    @action(detail=False, methods=["post"])
    def filing(self, request: Request, slug: str) -> Response:
        """Set the genre, licence, priority or split of many documents at once."""
        filing = self.valid(ManyFilingSerializer)
        ids = set(filing.pop("documents"))
        documents = self.get_queryset().filter(pk__in=ids)
        if not ids or documents.count() < len(ids):
            raise Refused(gettext("Choose some of the project’s documents first."))
        file_documents(documents, **filing)
        return Response(status=204)

    @extend_schema(parameters=[PlaceSerializer], responses=PartSerializer)
    @action(detail=True)
    def text(self, request: Request, slug: str, pk: str) -> Response:
        """About 3,500 tokens with their markables and chains. The next part starts at `end`."""
        return Response(text_part(self.get_object(), **self.asked(PlaceSerializer)))

    @extend_schema(responses=MarkableReportSerializer)
    @action(detail=True, url_path=r"markables/(?P<number>\d{1,9})")
    def markable(self, request: Request, slug: str, pk: str, number: str) -> Response:
        """Every interpretation and who gave it, with flags, proposed fixes and rulings."""
        report = markable_report(self.get_object(), int(number))
        return Response(MarkableReportSerializer(report).data)

    @extend_schema(parameters=[BlankSerializer], responses=GoldDraftSerializer)
    @action(detail=True, url_path="gold", url_name="gold")
    def draft(self, request: Request, slug: str, pk: str) -> Response:
        """The gold or, until there is some, the players' labels over the resolver's guess."""
        return Response(gold.gold_draft(self.get_object(), **self.asked(BlankSerializer)))

    @extend_schema(request=GoldSerializer)
    @draft.mapping.put
    def save_gold(self, request: Request, slug: str, pk: str) -> Response:
        """Make it gold with these labels. Rulings that they contradict are undone."""
        document, answer = self.get_object(), self.valid(GoldSerializer)
        revision, guessed = answer.get("revision"), answer.get("began_as_guess")
        gold.save_gold(document, answer, self.user, revision, guessed)
        return self.reply(self.get_object())

    @extend_schema(responses={204: None})
    @draft.mapping.delete
    def drop_gold(self, request: Request, slug: str, pk: str) -> Response:
        """Drop its gold, and give it to the players. Its rulings stand."""
        gold.return_to_play(self.get_object())
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def promote(self, request: Request, slug: str, pk: str) -> Response:
        """Make gold of a document that the players have finished."""
        gold.promote(self.get_object())
        return self.reply(self.get_object())

    @extend_schema(request=ExplanationsSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def explanations(self, request: Request, slug: str, pk: str) -> Response:
        """Set what players are told in training about these gold markables."""
        document, given = self.get_object(), self.valid(ExplanationsSerializer)["explanations"]
        explain(document, {item["markable"]: item["explanation"] for item in given})
        return Response(status=204)
