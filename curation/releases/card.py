"""A release's data card, in Markdown. It is always in English, as export reports are."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from anaphora.formats import Report
from corpus.judges.resolver import encoder_of
from corpus.models import JudgePool, Prediction, Project
from curation.figures.dashboard import Json, dashboard_of
from curation.models import Release
from curation.releases.metadata import title_of
from curation.releases.snapshot import EVERYTHING, PARTS, Snapshot
from games.routing.policies.adaptive import rule_of

_AGGREGATORS: dict[str, str] = {
    Project.Aggregator.ENTITY: "Red Thread's entity aggregator, which weighs each player's skill",
    Project.Aggregator.MPA: "MPA (Paun et al. 2018)",
    Project.Aggregator.VOTE: "threshold voting",
}
_SIZES = ("documents", "tokens", "markables", "non_singletons", "ambiguous", "judgments")
_SOURCES = ("gold", "curator", "people", "both", "machine", None)


def write_card(
    release: Release, snapshot: Snapshot, reports: Mapping[str, Report], day: date
) -> str:
    project, dashboard = release.project, dashboard_of(release.project)
    sections = [
        f"# {plain(title_of(release))}",
        f"A coreference corpus (language: {plain(project.language)}), annotated in Red Thread and "
        f"frozen on {day:%Y-%m-%d}.",
        release.notes,
        "## Counts",
        *_counts(snapshot),
        "## Method",
        *_method(project, snapshot, dashboard),
        "## Agreement",
        *_agreement(dashboard),
        "## Licences",
        f"The annotations are under {plain(project.licence)}. The texts are under:",
        _table(
            ("licence", "documents"),
            ((name or "not stated", count) for name, count in snapshot.licences.most_common()),
        ),
        "## Loading and citing",
        "`datasets.load_dataset(FOLDER)` reads `data/`, with Train Full as `train` and Dev as "
        "`validation`. The configuration `complete` has Train Complete as `train`. A row is a "
        "document. `clusters` lists its chains, and a mention is its first and last token, counted "
        "from 0 through all `sentences`. `sources` says who stands behind each mention's label.",
        "`CITATION.cff` says how to cite this release.",
        "## Files",
        "\n".join(
            line
            for path, report in reports.items()
            for line in (f"- `{path}`", *(f"  - {note}" for note in report.lines()))
        ),
    ]
    return "\n\n".join(filter(None, sections)) + "\n"


def _counts(snapshot: Snapshot) -> Iterable[str]:
    parts = {**PARTS, EVERYTHING: "All documents"}
    yield _table(
        ("part", *(name.replace("_", "-") for name in _SIZES)),
        ((title, *(snapshot.sizes[part][n] for n in _SIZES)) for part, title in parts.items()),
    )
    yield (
        "Train Complete holds the documents in which every markable is settled: by gold, by a "
        "ruling, or by the players. Train Full adds the other training documents, with the "
        "resolver's labels where nobody has judged. Dev and test hold only complete documents. "
        "An empty part has no file."
    )
    everything = snapshot.sizes[EVERYTHING]
    yield (
        "The judgments counted here are those that have a say in the players' labels. "
        "`judgments.jsonl` holds every document with these judgments, under pseudonyms, and "
        f"{everything['other_judgments']:,} others: those given on gold, taken back, voided by an "
        "edit, or given by a player whose answers do not count. It holds no comments or notes."
    )
    if unplaced := everything["unplaced"]:
        yield f"Unfinished dev and test documents, which are in no part: {unplaced:,}."
    yield "Who stands behind each markable's label:"
    yield _table(
        ("part", "gold", "a ruling", "players", "players and machine", "machine alone", "nobody"),
        ((title, *(snapshot.sources[part][s] for s in _SOURCES)) for part, title in parts.items()),
    )


def _method(project: Project, snapshot: Snapshot, dashboard: Json) -> Iterable[str]:
    apposition = "linked" if project.links_appositions else "predicative"
    if project.policy == Project.Policy.FIXED:
        policy = (
            f"fixed: {project.annotations_per_markable} annotations a markable and "
            f"{project.validations_per_interpretation} validations for each competing "
            f"interpretation, or {project.players_per_passage} players a passage"
        )
    elif project.policy == Project.Policy.DOUBTS:
        policy = (
            "doubts: players are asked where the machine is unsure, and about a random sample of "
            f"the rest, until a label with one link at stake is {rule_of(project).confidence:.1%} "
            "sure; longer chains need more. The other labels are the machine's alone"
        )
    else:
        policy = (
            f"adaptive: players are asked until a label is {rule_of(project).confidence:.1%} sure"
        )
    aggregator = _AGGREGATORS[project.aggregator]
    if project.aggregator == Project.Aggregator.VOTE:
        aggregator += f", τ = {project.vote_threshold or 'a majority'}"
    lines = [
        "Scheme: discourse-new, discourse-old (with split antecedents), predicative and "
        f"non-referring. Singletons are kept, and appositions are {apposition}.",
        f"Players: {len(snapshot.players):,}.",
        _exclusions(snapshot),
        f"Policy: {policy}.",
        "A label is complete when it meets the policy, and a trusted person and one more "
        "independent voice (a person, or a machine that has passed its test) have given it.",
        f"Aggregation: {aggregator}.",
    ]
    if set_aside := snapshot.sizes[EVERYTHING]["set_aside_judgments"]:
        lines.append(f"Judgments set aside because trust in their player fell: {set_aside:,}.")
    if simulated := snapshot.simulated & snapshot.players:
        lines.append(f"Simulated players, which are programs: {len(simulated):,}.")
    if Prediction.objects.filter(document__project=project, judge=Prediction.RESOLVER).exists():
        lines.append(f"Resolver: Red Thread's, on the encoder {encoder_of(project)}.")
    if others := _other_judges(project):
        lines.append(f"Other machine judges, with one voice among all machines: {plain(others)}.")
    if guessed := snapshot.sizes[EVERYTHING]["guessed_gold"]:
        lines.append(f"Gold documents that began as the resolver's guess: {guessed:,}.")
    if audited := dashboard["accuracy"]["audited"]:
        lines.append(
            "Estimated accuracy: {share:.1%} (95% interval {low:.1%} to {high:.1%}), on a random "
            "sample of {of:,} markables that players judged in full.".format(**audited)
        )
    yield "\n".join(f"- {line}" for line in lines)


def _other_judges(project: Project) -> str:
    panels = JudgePool.objects.filter(project=project).values_list("panels", flat=True).first()
    names = {name for panel in panels or () for name in panel["judges"]}
    return ", ".join(sorted(names - {Prediction.RESOLVER}))


def _exclusions(snapshot: Snapshot) -> str:
    if not snapshot.excluded:
        return "Excluded players: none."
    return (
        f"Excluded players: {len(snapshot.excluded):,}. They are not counted above, and their "
        f"{snapshot.sizes[EVERYTHING]['excluded_judgments']:,} judgments have no say in any label."
    )


def _agreement(dashboard: Json) -> Iterable[str]:
    if dashboard["agreement"]["b3"] is None:
        yield "No two players have labelled the same markable, so there is none to report."
        return
    rows = [*dashboard["agreement_by_genre"], {"genre": "All", **dashboard["agreement"]}]
    yield "Between the players' own labels, before aggregation."
    yield _table(
        ("genre", "pairwise B³", "without singletons", "Krippendorff's α"),
        (
            (row["genre"] or "none", row["b3"], row["b3_without_singletons"], row["alpha"])
            for row in rows
        ),
    )


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heads, ["---"] * len(heads), *([_cell(value) for value in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(value: object) -> str:
    if isinstance(value, str):
        return plain(value)
    if isinstance(value, float):
        return f"{value:.3f}"
    return "–" if value is None else f"{value:,}"


def plain(text: str) -> str:
    """Genres and licences come from files, and must stay text in Markdown."""
    return re.sub(r"[\\`*_\[\]<>|]", r"\\\g<0>", " ".join(text.split()))
