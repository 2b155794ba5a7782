"""Running resolve-and-aggregate. Play is unaffected until the best round is stored at the end."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import orjson
import torch
from django.conf import settings
from django.utils.translation import gettext as _

from anaphora.resolver.encoder import Encoder
from anaphora.resolver.loop import Item, Loop, NothingToLearn, Outcome, Predictions, Stage
from anaphora.resolver.model import Resolver
from anaphora.resolver.rounds import BUNDLED_ROUND, Round, best_round
from corpus import predictions
from corpus.evidence import load_evidence, read_distributions
from corpus.gold import gold_documents
from corpus.judges import resolver
from corpus.layout import Layout
from corpus.models import Document, Project
from corpus.predictions import Stored, as_stored
from corpus.reliability import method_of, refit
from jobs.running import JobFailed, Run


def resolve_and_aggregate(run: Run, project: Project, genre: str) -> Round:
    """Returns the best round. Raises `EncoderUnavailable`."""
    layouts, items = _items(project, genre)
    checkpoint = Checkpoint(resolver.folder_of(project) / "run", run)
    rounds = checkpoint.rounds()
    gold = set(resolver.tuning_gold(project).values_list("pk", flat=True))
    tuning = [index for index, layout in enumerate(layouts) if layout.document_id in gold]

    def progress(stage: Stage, done: int, total: int) -> None:
        run.progress(done, total, _message(stage, rounds))

    # The system deletes this file however the worker ends.
    with tempfile.TemporaryFile(dir=checkpoint.folder) as scratch:
        start, method = _starting_resolver(project), method_of(project)
        try:
            loop = Loop(
                start, items, method, scratch, genre, project.links_appositions, progress, tuning
            )
        except NothingToLearn:
            raise JobFailed(
                _(
                    "This encoder has nothing to learn from yet. Run this after people have "
                    "played, or choose the bundled encoder, which comes trained."
                )
            ) from None
        for outcome in loop.run(rounds, checkpoint.predictions(layouts) if rounds else None):
            rounds.append(outcome.round)
            checkpoint.save(rounds, outcome, layouts)
    _publish(project, checkpoint, best_round(rounds))
    return best_round(rounds)


class Checkpoint:
    """The rounds so far, in the job's state, and the best one's weights and predictions."""

    def __init__(self, folder: Path, run: Run) -> None:
        self.folder, self.run = folder, run
        if not self.rounds():  # whatever is here was left by a run that was cancelled
            shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)

    def rounds(self) -> list[Round]:
        """Empty if the best one's files are missing, as when another machine takes over."""
        rounds = list(self.run.state.get("rounds", []))
        return rounds if rounds and self.path(best_round(rounds), "json").exists() else []

    def path(self, round_: Round, suffix: str) -> Path:
        return self.folder / f"{self.run.job.pk}.round{round_['number']}.{suffix}"

    def save(self, rounds: list[Round], outcome: Outcome, layouts: list[Layout]) -> None:
        if best_round(rounds) is outcome.round:
            stored = {
                str(layout.document_id): as_stored(layout, distributions)
                for layout, distributions in zip(layouts, outcome.predictions, strict=True)
            }
            outcome.resolver.save(self.path(outcome.round, "safetensors"))
            self.path(outcome.round, "json").write_bytes(orjson.dumps(stored))
        self.run.save_state({"rounds": rounds})

    def stored(self) -> dict[int, Stored]:
        stored = orjson.loads(self.path(best_round(self.rounds()), "json").read_bytes())
        return {int(document_id): distributions for document_id, distributions in stored.items()}

    def predictions(self, layouts: list[Layout]) -> Predictions:
        stored = self.stored()
        return [read_distributions(each, stored.get(each.document_id, {})) for each in layouts]


def _items(project: Project, genre: str) -> tuple[list[Layout], list[Item]]:
    """Borrowed gold measures the resolver only where the project has none of its own."""
    own = list(project.documents.filter(is_ready=True).defer(*Document.BULKY).order_by("pk"))
    if not own:
        raise JobFailed(_("The project has no documents yet."))
    if genre and not any(document.genre == genre for document in own):
        raise JobFailed(_("No document has the genre “%(genre)s”.") % {"genre": genre})
    borrowed: list[Document] = []
    if not any(document.is_gold for document in own):
        for role in (Document.Role.TRAINING, Document.Role.CHECK):
            borrowed += gold_documents(project, role)
    layouts, items = [], []
    for document in own + borrowed:
        loaded = load_evidence(document, project)
        layouts.append(loaded.layout)
        items.append(
            Item(
                replace(loaded.evidence, machine=None),
                complete=document.is_gold
                or bool(document.completed_at and not document.machine_count),
                gold=document.is_gold and not document.flatters_machines,
            )
        )
    return layouts, items


def _starting_resolver(project: Project) -> Resolver:
    if bundle := resolver.bundle_of(project):
        return Resolver.bundled(bundle)
    name = resolver.encoder_of(project)
    if name not in settings.RESOLVER_ENCODERS:
        raise JobFailed(
            _("This site does not offer the encoder %(name)s. Choose another in the settings.")
            % {"name": name}
        )
    encoder = Encoder(name)
    encoder.freeze()
    torch.manual_seed(0)
    return Resolver.untrained(encoder)


def _publish(project: Project, checkpoint: Checkpoint, best: Round) -> None:
    """Repeatable, since a worker may die halfway."""
    weights = resolver.weights_of(project)
    if best["number"] == BUNDLED_ROUND:
        weights.unlink(missing_ok=True)
    else:
        copy = shutil.copyfile(checkpoint.path(best, "safetensors"), checkpoint.folder / "copy")
        copy.replace(weights)
    model = resolver.model_of(project)
    own = set(project.documents.values_list("pk", flat=True))
    for document_id, distributions in checkpoint.stored().items():
        if document_id in own:
            predictions.store_prediction(document_id, distributions, model)
    refit(project)
    shutil.rmtree(checkpoint.folder)
    predictions.queue_judging(project)


def _message(stage: Stage, rounds: list[Round]) -> str:
    doing = {
        "encoding": _("Reading the documents"),
        "training": _("Training the resolver"),
        "judging": _("The resolver is judging"),
        "aggregating": _("Aggregating"),
    }[stage]
    if not rounds:
        return doing
    return _("Round %(number)d: %(doing)s") % {"number": rounds[-1]["number"] + 1, "doing": doing}
