"""How many taps a flawless player needs for the demo's passages."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from anaphora.labels import Kind, close_chains
from anaphora.passages import cut_passages
from demo.library import stories

PLAYER = Path(__file__).parents[1] / "js" / "perfect_player.mjs"
pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not on the PATH")


def passages_of(document):
    """Each with its cast and its right answer. A member of the cast goes by its first mention."""
    markables = document.markables
    chains = close_chains([markable.label for markable in markables])
    for start, end in cut_passages(document):
        own = [i for i, markable in enumerate(markables) if start <= markable.start < end]
        entities, answer = {}, {"predicative": [], "non_referring": []}
        for index in own:
            label, chain = markables[index].label, chains[index]
            named = [a if a in own else chains[a] for a in label.antecedents]
            if label.kind is Kind.NR:
                answer["non_referring"].append(index)
            elif label.kind is Kind.PR:
                answer["predicative"].append({"markable": index, "of": named[0]})
            else:
                first = {"parts": named} if len(named) > 1 else {"cast": chain}
                entities.setdefault(chain, {"markables": [], **first})["markables"].append(index)
        spans = ((i, markables[i].start, markables[i].end) for i in own)
        yield {
            "phrases": [
                {"id": i, "start": a, "end": b, "text": document.text[a:b]} for i, a, b in spans
            ],
            "cast": sorted(set(chains[: own[0]])),
            "answer": {"entities": list(entities.values()), **answer},
        }


def test_the_shortcuts_save_a_third_of_the_moves():
    passages = [p for story in stories() if not story.gold for p in passages_of(story.document)]
    ended = subprocess.run(
        ["node", PLAYER], input=json.dumps(passages), capture_output=True, text=True
    )
    assert ended.returncode == 0, ended.stderr
    plain, quick = map(sum, json.loads(ended.stdout).values())
    print(f"{len(passages)} passages: {plain} moves without shortcuts, and {quick} with them")
    assert (len(passages), plain) == (12, 665)
    assert quick <= plain * 2 / 3
