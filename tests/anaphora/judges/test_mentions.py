import pytest

from anaphora.documents import Markable, Span
from anaphora.judges.mentions import bridged, same_mentions
from anaphora.labels import parse_label

TEXT = "The man who came to dinner fed her old dog."


def over(words, head=None):
    def span(part):
        return Span(TEXT.index(part), TEXT.index(part) + len(part))

    return Markable(*span(words), span(head) if head else None)


def test_a_mention_with_other_edges_is_ours_but_one_inside_it_is_not():
    ours = {0: over("The man who came to dinner", "man"), 1: over("her old dog", "dog")}
    theirs = {5: over("The man", "man"), 6: over("her"), 7: over("old dog."), 8: over("dinner")}
    assert same_mentions(TEXT, ours, theirs) == {5: 0, 7: 1}


@pytest.mark.parametrize(
    ("labels", "last"),
    [
        (["DN", "DO:0", "DN", "DO:1"], "DO:0"),
        (["DN", "DN", "DN", "DO:1"], "DN"),
        (["DN", "DO:0", "DN", "DO:1+2"], "DO:0+2"),
        (["DN", "DN", "DN", "DO:1+2"], None),
        (["DN", "DN", "DN", "PR:1"], "PR"),
        (["DN", None, "DN", "DO:1"], None),
        (["DN", "DO:1", "DN", "DO:1"], None),
    ],
)
def test_links_pass_over_a_mention_that_is_no_markable(labels, last):
    said = {number: {parse_label(x): 1.0} for number, x in enumerate(labels) if x}
    assert bridged(said, [3], {0, 2, 3}) == {3: {parse_label(last): 1.0} if last else {}}
