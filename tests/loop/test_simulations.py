"""Small runs of the simulations in benchmarks/, through the API in this process."""

import pytest

from anaphora.formats import read_documents
from anaphora.metrics import score_labels
from benchmarks.simulation.passages import braid, play_passages
from benchmarks.simulation.worlds import in_process_world, play_out
from corpus.importing import store_documents
from corpus.layout import layout_of
from corpus.models import Judgment
from corpus.predictions import as_stored, store_prediction
from demo.library import stories
from demo.simulated import AnswerKey, KeyedPlayer
from games.rewards import points
from games.routing.router import bring_up_to_date
from tests.anaphora.aggregation.crowds import honest_machine
from tests.factories import make_project

pytestmark = pytest.mark.django_db


@pytest.fixture
def story():
    return next(story.document for story in stories() if not story.gold)


def crowd_for(story, size):
    return [KeyedPlayer([AnswerKey(story)], 0.85, seed) for seed in range(size)]


def labels_of(document):
    return [markable.label for markable in document.markables]


def confirmed_players(project):
    entries = project.entries.filter(reason=points.CONFIRMED, points__gt=0)
    return set(entries.values_list("player", flat=True))


@pytest.mark.parametrize("policy", ["fixed", "adaptive"])
def test_three_players_get_validations_confirmation_points_and_an_export(story, policy):
    project = make_project(policy=policy, borrows_training=False)
    store_documents(project, [story])

    with in_process_world(project) as world:
        sittings = world.seat(crowd_for(story, 3))
        play_out(world, sittings)
        (exported,) = world.documents()

    assert project.submissions.filter(game="validate").exists()
    assert confirmed_players(project) == {sitting.api.user.pk for sitting in sittings}
    assert None not in labels_of(exported)
    assert score_labels(labels_of(story), labels_of(exported)).conll > 0.85


def cost_and_quality(story, **settings):
    """Answers with hidden checks, and CoNLL F1. The simulated machine is as good as it says."""
    project = make_project(borrows_training=False, **settings)
    store_documents(project, [story.document for story in stories() if story.gold], gold=True)
    store_documents(project, [story])
    keys = {each.document.name: AnswerKey(each.document) for each in stories()}
    for layout in map(layout_of, project.documents.all()):
        machine = honest_machine(keys[layout.document.name].labels)
        store_prediction(layout.document_id, as_stored(layout, machine), "simulated")
    bring_up_to_date(project)

    with in_process_world(project, tick=16) as world:
        crowd = [KeyedPlayer(list(keys.values()), 0.9, seed) for seed in range(8)]
        play_out(world, world.seat(crowd))
        exported = next(each for each in world.documents() if each.name == story.name)
        tally = world.tally()

    assert confirmed_players(project)
    assert not project.trusts.filter(level="doubted").exists()
    return tally.work + tally.checks, score_labels(labels_of(story), labels_of(exported)).conll


@pytest.mark.slow
def test_doubts_scores_like_fixed_for_a_fraction_of_its_answers(story):
    """On one story, newcomers' first cases are most of what `doubts` costs."""
    cost, conll = cost_and_quality(story, policy="doubts")
    fixed_cost, fixed_conll = cost_and_quality(story, policy="fixed", aggregator="mpa")
    assert cost < fixed_cost / 3
    assert conll >= fixed_conll - 0.02


def test_passage_answers_and_single_answers_aggregate_together_and_both_earn(story):
    project = make_project(policy="fixed", annotations_per_markable=4, borrows_training=False)
    store_documents(project, [story])
    crowd = crowd_for(story, 4)

    with in_process_world(project) as world:
        sittings = world.seat(crowd[:2], screened=True, games=["group"])
        sittings += world.seat(crowd[2:], games=["annotate"])
        play_out(world, sittings)
        (exported,) = world.documents()

    acts = Judgment.objects.filter(markable__number=5).values_list("act", flat=True)
    assert sorted(acts) == ["annotate", "annotate", "group", "group"]
    assert confirmed_players(project) == {sitting.api.user.pk for sitting in sittings}
    assert score_labels(labels_of(story), labels_of(exported)).conll > 0.85


def test_passages_of_litbank_end_as_whole_chains_even_across_long_gaps(shared_data):
    paths = sorted((shared_data / "litbank" / "dev").iterdir())[:2]
    book = braid([document for path in paths for document in read_documents(path)])

    project, scores = play_passages([book], players=8)

    assert project.documents.get().completed_at
    assert scores.conll >= 0.97
