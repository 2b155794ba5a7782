"""Systems' output for tests, written as stories: `[Ann] met [Bo]. [She|DO:0] left.`"""

from corpus.importing.judges import Outputs
from corpus.judges.opinions import load_opinions
from corpus.layout import load_layout
from tests.annotators import annotated

# Enough labels to prove a judge that has them all right.
LONG_TALE = " ".join(f"[Miller{n}] came. [He|DO:{2 * n}] left." for n in range(20))


def give_output(project, judge, *stories):
    return Outputs(project, judge).store("file", map(annotated, stories))


def said_by(judge, document):
    """For each markable that it judged: its words, its label's kind and what that points at."""
    layout = load_layout(document.pk)
    return [
        (layout.words_at(index), label.kind, *map(layout.words_at, label.antecedents))
        for index, distribution in enumerate(load_opinions(layout)[judge])
        for label in distribution
    ]
