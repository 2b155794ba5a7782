"""The page on which a curator switches the language model on and off."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from corpus.models import Project
from curation.api.language_model import ModelStateSerializer, ModelSwitchSerializer
from curation.pages.base import Context, project_page
from curation.projects.language_model import estimates_of, state_of


@project_page("language_model", tab="resolver")
def language_model(request: HttpRequest, project: Project) -> Context:
    state = state_of(project)
    # The page is fetched every second while a job runs, which is too often for an estimate.
    is_busy = state["job"] and not state["job"].finished
    settings = {"terms": "", "agrees": False, "doubts_only": state["doubts_only"]}
    form = ModelSwitchSerializer(settings | ({"cap": state["cap"]} if state["cap"] else {}))
    if state["offer"]:
        form.fields["cap"].label = _("Spending cap, in %(currency)s") % state["offer"]
    return {
        "state": state,
        "shown": ModelStateSerializer(state).data,
        "estimate": estimates_of(project) if state["offer"] and not is_busy else None,
        "form": form,
    }
