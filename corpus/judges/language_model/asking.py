"""Get the answers to one prompt: from the cache, or else from the server."""

from collections.abc import Callable
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from anaphora.labels import parse_label
from anaphora.language_model.client import Client, RequestFailed, Trouble
from anaphora.language_model.endpoint import Endpoint
from anaphora.language_model.excerpts import Excerpt
from anaphora.language_model.prompts import Prompt
from anaphora.language_model.replies import Answers, BadReply, read_reply
from anaphora.language_model.retrying import ask
from corpus.judges.language_model.spending import ProjectPurse, Stopped
from corpus.models import ModelReply
from jobs.running import JobFailed

MOST_BAD_IN_A_ROW = 10


class Asker:
    """Close it after use."""

    def __init__(self, project_id: int, endpoint: Endpoint) -> None:
        self._client, self._purse = Client(endpoint), ProjectPurse(project_id)
        self._bad_in_a_row = 0

    def close(self) -> None:
        self._client.close()

    def answers(
        self, document_id: int, excerpt: Excerpt, prompt: Prompt, meanwhile: Callable[[], object]
    ) -> Answers:
        """Empty if the reply was bad."""
        key = {"document_id": document_id, "digest": prompt.digest(self._client.endpoint)}
        if cached := ModelReply.objects.filter(**key).first():
            return {int(number): parse_label(label) for number, label in cached.answers.items()}
        try:
            answers = read_reply(excerpt, ask(self._client, prompt, self._purse, meanwhile))
        except BadReply:
            answers = {}
        except RequestFailed as failure:
            if failure.trouble is not Trouble.PROMPT:
                raise _explained(failure) from None
            answers = {}
        stored = {number: str(label) for number, label in answers.items()}
        # The document may have been deleted meanwhile, or another worker may have been quicker.
        with suppress(IntegrityError), transaction.atomic():
            ModelReply.objects.create(**key, answers=stored, is_bad=not answers)
        self._bad_in_a_row = 0 if answers else self._bad_in_a_row + 1
        if self._bad_in_a_row == MOST_BAD_IN_A_ROW:
            raise Stopped(
                _(
                    "%(count)d requests in a row got no usable reply. The model may be too weak "
                    "for this task, or the guidelines may be too long for it."
                )
                % {"count": MOST_BAD_IN_A_ROW}
            )
        return answers


def _explained(failure: RequestFailed) -> Exception:
    """Only what costs nothing is tried again without a curator."""
    if failure.trouble is Trouble.SETTINGS:
        message = _(
            "The model’s server refused the request, with status %(status)d. Ask the operator to "
            "check its address, its key and the model’s name."
        )
        return Stopped(message % {"status": failure.status})
    if failure.may_be_charged:
        return Stopped(_("The model’s server timed out or failed several times in a row."))
    return JobFailed(_("The model’s server is down or busy. It will be tried again in an hour."))
