"""A link to a description is a link to what it describes."""

import random

import pytest

from anaphora.aggregation import MPA, EntityModel, Reliability, ThresholdVote
from anaphora.documents import Document, Markable
from anaphora.evidence import Act, Evidence, Judgment
from anaphora.labels import NEW, NON_REFERRING, Entities, Kind, Label, old, predicative

# [Imogen] was [a librarian], [a good one]. [Tom] saw [her]. [They] left.
STORY = Entities([NEW, predicative(0), predicative(1), NEW, old(0), old(0, 3)])


def test_a_link_through_descriptions_agrees_with_a_link_to_their_subject():
    assert STORY.agree(old(1), old(0))
    assert STORY.agree(old(2), old(4))
    assert STORY.agree(old(1, 3), old(5))
    assert STORY.agree(predicative(1), predicative(0))


def test_it_agrees_with_nothing_else():
    assert not STORY.agree(old(1), old(3))
    assert not STORY.agree(old(1), predicative(0))
    assert not STORY.agree(old(1), NEW)


def test_the_description_stays_out_of_the_chain():
    assert STORY.chains == [0, 1, 2, 3, 0, 5]


def test_a_markable_is_not_explained_by_its_own_description():
    # [Imogen] sat. As [a librarian], [she] knew.
    assert not Entities([NEW, predicative(2), old(0)]).agree(old(1), old(0))


def test_a_direct_link_means_the_same_and_passes_every_description():
    chance = random.Random(0)
    for _ in range(300):
        labels = [NEW]
        for index in range(1, 8):
            options = [NEW, NON_REFERRING, Label(Kind.PR), None, old(chance.randrange(index))]
            labels.append(chance.choice([*options, *[predicative(chance.randrange(8))] * 3]))
        entities, link = Entities(labels), old(chance.randrange(8))
        direct = entities.direct(link)
        assert entities.agree(direct, link)
        assert labels[direct.link] not in map(predicative, range(direct.link))


@pytest.mark.parametrize(
    "method", [EntityModel(), MPA(), ThresholdVote()], ids=lambda m: type(m).__name__
)
def test_every_aggregator_pools_links_to_a_description_and_to_its_subject(method):
    # [Imogen] was [a librarian]. [Tom] saw [her].
    markables = [Markable(start, start + 1) for start in range(0, 8, 2)]
    document = Document("", "a b c d", [], [0], markables)
    answers = [old(1), old(1), old(0), old(2), old(2)]
    judgments = [
        Judgment(markable, player, Act.ANNOTATE, label)
        for player, answer in enumerate(answers)
        for markable, label in enumerate([NEW, predicative(0), NEW, answer])
    ]
    verdicts = method.decide(Evidence(document, judgments), Reliability())
    assert [verdict.label for verdict in verdicts] == [NEW, predicative(0), NEW, old(0)]
