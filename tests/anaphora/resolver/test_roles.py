from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import log_softmax, softmax

from anaphora.resolver.model import Resolver
from anaphora.resolver.roles import RoleReader, with_second_opinion
from anaphora.resolver.words import Words, word_spans
from tests.encoders import document_of

numbers = st.floats(-8, 8)


@given(st.lists(numbers, min_size=8, max_size=8), st.lists(numbers, min_size=3, max_size=3))
def test_a_second_opinion_averages_the_roles_and_keeps_the_odds_within_each(scores, roles):
    scores, roles = np.array(scores), log_softmax(roles)
    members = [[0, 1, 2, 5], [3, 6], [4, 7]]
    before, after = softmax(scores), softmax(with_second_opinion(scores, roles))
    mean = np.sqrt([before[own].sum() for own in members] * np.exp(roles))
    assert [after[own].sum() for own in members] == pytest.approx(mean / mean.sum())
    assert after[3] / after[6] == pytest.approx(before[3] / before[6])


def test_a_window_gives_a_markable_the_role_that_the_whole_text_does():
    document = document_of("[Ann] is [a baker]. [Bo], [her son], left.")
    words, spans = Words.of(document), word_spans(document, document.markables)
    reader, states = RoleReader(8).eval(), torch.randn(len(words), 8)
    second = words.sentence_starts()[1]
    in_window = reader(states[second:], words, spans[2:], second)
    assert torch.allclose(in_window, reader(states, words, spans)[2:], atol=1e-5)


def test_a_projects_stored_weights_open_without_a_role_reader(tmp_path):
    stored = replace(Resolver.bundled(), roles=None)
    stored.save(tmp_path / "weights")
    document = document_of("[Ann] is [a baker]. [She] left.")
    assert Resolver.load(tmp_path / "weights").judge(document) == stored.judge(document)
