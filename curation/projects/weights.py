"""A project's resolver as a download, with a model card. The card is always in English."""

from collections.abc import Iterator
from pathlib import Path

from django.utils import timezone
from django.utils.translation import gettext as _

from anaphora.formats.archives import zip_chunks
from corpus.judges import resolver
from corpus.models import Project
from corpus.resolution.measuring import score_on_gold
from curation.access import Refused
from curation.releases.card import plain

WEIGHTS_NAME = "resolver.safetensors"


def weights_in_use(project: Project) -> Path | None:
    bundle = resolver.bundle_of(project)
    return resolver.learnt_weights(project) or (bundle.weights if bundle else None)


def weights_archive(project: Project) -> Iterator[bytes]:
    if (weights := weights_in_use(project)) is None:
        raise Refused(_("This project has no resolver yet. Run resolve and aggregate first."))
    # Read now, since a worker may replace the file during the download.
    files = {WEIGHTS_NAME: weights.read_bytes(), "README.md": _card(project, weights).encode()}
    if bundle := resolver.bundle_of(project):
        files["BUNDLED.md"] = bundle.card.read_bytes()
    return zip_chunks((name, [content]) for name, content in files.items())


def _card(project: Project, weights: Path) -> str:
    scheme = " --link-appositions" if project.links_appositions else ""
    sections = [
        f"# Coreference resolver: {plain(project.name)}",
        f"Downloaded from Red Thread on {timezone.now():%Y-%m-%d}. Its language is "
        f"{plain(project.language)}. It needs the encoder "
        f"{plain(Path(resolver.encoder_of(project)).name)}, which is fetched on first use.",
        f"    gwap resolve FILES --weights {WEIGHTS_NAME} --language LANGUAGE{scheme} "
        "--format corefud --out chains.conllu",
        "## Training",
        _training(project, weights),
        "## Licence",
        _licence(project),
    ]
    return "\n\n".join(sections) + "\n"


def _training(project: Project, weights: Path) -> str:
    bundle = resolver.bundle_of(project)
    began = f"the bundled weights `{bundle.weights.name}`" if bundle else "nothing"
    if resolver.learnt_weights(project) is None:
        said = f"These are {began}, unchanged. BUNDLED.md is their card."
    elif weights == resolver.weights_of(project):
        said = f"It began from {began}, and was trained on the labels of the project's players."
        said += " Any gold that scores it also chose the best round of training."
    else:
        said = f"It began from {began}, and was tuned on the project's gold."
    if (measured := score_on_gold(project)) is None:
        return f"{said} There is no score for it on gold."
    scores, where = measured.scores, "the dev split" if measured.on_dev else "held-out gold"
    return (
        f"{said} With markables given, its CoNLL F1 is {100 * scores['conll']:.1f}, or "
        f"{100 * scores['conll_without_singletons']:.1f} without singletons. That is measured on "
        f"{where} (documents: {scores['documents']})."
    )


def _licence(project: Project) -> str:
    terms = []
    if resolver.bundle_of(project):
        terms.append(
            "The bundled weights are under CC BY-SA 4.0, and so is anything tuned from them."
        )
    if resolver.learnt_weights(project):
        terms.append(
            f"The project's annotations are under {plain(project.licence)}. Weights can reveal "
            "something of the texts that they learnt from, so check the texts' licences too."
        )
    return " ".join(terms)
