from typing import Any

from django.db.models import QuerySet
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from anaphora.formats.errors import Malformed
from anaphora.formats.limits import MAX_DOCUMENT_CHARACTERS
from corpus.importing.annotators.people import LONGEST_NAME, checked_name
from corpus.importing.choices import choices_from
from corpus.importing.judges import LONGEST_JUDGE_NAME, checked_judge
from curation.api.base import JSON_PARSER, ProjectView
from curation.api.fields import TEXTAREA, FilingSerializer, LanguageField, optional_text
from curation.api.jobs import JobSerializer
from curation.models import FileOutcome, Upload
from curation.texts.outcomes import report_of
from curation.texts.uploads import discard_upload, pasted_file, read_again, start_upload, uploads_of

WORDS_IN_A_TITLE = 6


def _check_use_of_chains(options: dict[str, Any]) -> None:
    if sum(bool(options.get(name)) for name in ("gold", "annotator", "annotators", "judge")) > 1:
        problem = _(
            "Choose one: gold, an annotator’s name, names from the folders and files, or a system."
        )
        raise serializers.ValidationError(problem)


class ReadingSerializer(serializers.Serializer):
    """How to read an upload's files."""

    preview = serializers.BooleanField(
        default=False, help_text=_("Read the files and keep them, but import nothing yet.")
    )
    gold = serializers.BooleanField(
        default=False,
        label=_("Use the files’ own coreference as gold"),
        help_text=_("Otherwise their mentions are kept, and players find the chains."),
    )
    annotator = optional_text(
        LONGEST_NAME,
        label=_("Annotator"),
        help_text=_("The files’ chains become this person’s judgments."),
    )
    annotators = serializers.BooleanField(
        default=False,
        label=_("Each folder or file is called after its annotator"),
        help_text=_("An export from INCEpTION needs neither of these."),
    )
    judge = optional_text(
        LONGEST_JUDGE_NAME,
        label=_("System"),
        help_text=_(
            "Such as corpipe. Its chains become a machine judge’s, on texts you have added."
        ),
    )
    language = LanguageField(
        required=False,
        allow_blank=True,
        label=_("Language"),
        help_text=_("Blank is the project’s."),
    )
    encoding = optional_text(
        40, label=_("Encoding"), help_text=_("Such as cp1251. Blank is detected.")
    )
    verbatim = serializers.BooleanField(
        default=False,
        label=_("Take nothing out of a text but its markup"),
        help_text=_("Speakers’ names, page numbers and the like then stay in it."),
    )
    choose = serializers.ListField(
        child=serializers.CharField(max_length=500, trim_whitespace=False),
        max_length=100,
        required=False,
        help_text=_("Answers to the files’ questions, each as TOPIC=NAME."),
    )

    def validate_annotator(self, name: str) -> str:
        try:
            return name and checked_name(name)
        except Malformed:
            raise serializers.ValidationError(_("Give a name with a letter or a digit.")) from None

    def validate_judge(self, name: str) -> str:
        try:
            return name and checked_judge(name)
        except Malformed as error:
            raise serializers.ValidationError(f"{capfirst(str(error))}.") from None

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        _check_use_of_chains(data)
        return super().validate(data)

    def validate_choose(self, written: list[str]) -> list[str]:
        try:
            choices_from(written)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None
        return written


class TextsSerializer(ReadingSerializer, FilingSerializer):
    """Files and zips of them, a pasted text, or both."""

    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), required=False, label=_("Files")
    )
    title = optional_text(200, label=_("Title"))
    text = optional_text(
        MAX_DOCUMENT_CHARACTERS, trim_whitespace=False, style=TEXTAREA, label=_("Text")
    )
    detector = serializers.ChoiceField(
        [
            ("", _("Best for the language")),
            ("learned", _("Learned (English)")),
            ("stanza", "Stanza"),
        ],
        required=False,
        allow_blank=True,
        label=_("Find markables with"),
    )

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if not data.get("files") and not data.get("text", "").strip():
            raise serializers.ValidationError(_("Choose some files, or paste a text."))
        return super().validate(data)


class UploadSerializer(serializers.ModelSerializer):
    job = JobSerializer()
    documents = serializers.IntegerField()
    duplicates = serializers.IntegerField()
    failures = serializers.IntegerField()
    skipped = serializers.IntegerField()
    report = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Upload
        fields = [
            *("id", "job", "documents", "duplicates", "failures", "skipped"),
            *("is_preview", "is_held", "report"),
        ]


class FileOutcomeSerializer(serializers.ModelSerializer):
    report = serializers.SerializerMethodField()

    def get_report(self, outcome: FileOutcome) -> list[str]:
        return report_of(outcome)

    class Meta:
        model = FileOutcome
        fields = [
            *("name", "error", "skipped", "documents", "duplicates", "markables"),
            *("report", "question", "samples"),
        ]


class Uploads(mixins.ListModelMixin, mixins.RetrieveModelMixin, ProjectView):
    """Texts on their way in, the latest first."""

    topic = "documents"
    queryset = Upload.objects.none()
    serializer_class = UploadSerializer
    parser_classes = (MultiPartParser, JSON_PARSER)

    def get_queryset(self) -> QuerySet[Upload]:
        return uploads_of(self.project)

    @extend_schema(request=TextsSerializer, responses={202: UploadSerializer})
    def create(self, request: Request, slug: str) -> Response:
        """Import raw text or any format that we read. A worker does it: follow its `job`."""
        options = self.valid(TextsSerializer)
        files = [(file.name, file.chunks()) for file in options.pop("files", ())]
        title, text = options.pop("title", ""), options.pop("text", "")
        if text.strip():
            opening = " ".join(text[:80].split()[:WORDS_IN_A_TITLE])
            files.append(pasted_file(title or opening or "text", text))
        upload = start_upload(self.project, files, **options)
        return self.reply(self.get_queryset().get(pk=upload.pk), 202)

    @extend_schema(responses=FileOutcomeSerializer(many=True))
    @action(detail=True)
    def files(self, request: Request, slug: str, pk: str) -> Response:
        """What came of each file so far, with its name, line and cause if it was refused."""
        return self.page(self.get_object().outcomes.order_by("position"), FileOutcomeSerializer)

    @extend_schema(request=ReadingSerializer, responses={202: UploadSerializer})
    @action(detail=True, methods=["post"], parser_classes=[JSON_PARSER])
    def read(self, request: Request, slug: str, pk: str) -> Response:
        """Import the files that are held, or preview them again. Options left out stay."""
        upload, options = self.get_object(), self.valid(ReadingSerializer, partial=True)
        _check_use_of_chains(upload.options | options)
        read_again(upload, **options)
        return self.reply(self.get_object(), 202)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], parser_classes=[JSON_PARSER])
    def discard(self, request: Request, slug: str, pk: str) -> Response:
        """Delete the files that are held. Whatever was imported from them stays."""
        discard_upload(self.get_object())
        return self.reply(self.get_object())
