"""The language model that GWAP_LLM_* names, against gold. No cap applies here.

python -m benchmarks.language_model --example GOLD [--markables 25] GOLD...
"""

import argparse
from collections import Counter
from contextlib import closing
from pathlib import Path

from anaphora.documents import Document
from anaphora.formats import read_documents
from anaphora.labels import NEW, Entities
from anaphora.language_model.client import Client
from anaphora.language_model.excerpts import excerpts
from anaphora.language_model.prompts import Message, briefing, prompt_for
from anaphora.language_model.replies import BadReply, labels_of, read_reply
from gwap.language_model import endpoint


def measure(client: Client, briefed: list[Message], gold: Document, most: int) -> Counter[str]:
    """On the first `most` markables that have a gold label."""
    counts: Counter[str] = Counter()
    labels = {index: m.label for index, m in enumerate(gold.markables) if m.label}
    agree = Entities([markable.label for markable in gold.markables]).agree
    for excerpt in excerpts(gold, list(labels)[:most]):
        prompt = prompt_for(briefed, excerpt, gold.language)
        text, usage = client.complete(prompt)
        counts.update(requests=1, asked=prompt.answers, read=usage.read if usage else 0)
        counts.update(estimated=prompt.likely_usage(0).read, reserved=prompt.most_usage(0).read)
        try:
            judged = labels_of(excerpt, read_reply(excerpt, text))
        except BadReply:
            counts.update(bad=1)
            continue
        for index, label in judged.items():
            counts.update(judged=1, right=agree(label, labels[index]), new=labels[index] == NEW)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--example", type=Path, required=True)
    parser.add_argument("--markables", type=int, default=25, help="of each document")
    options = parser.parse_args()
    if not (served := endpoint()):
        parser.error("Set GWAP_LLM_URL, GWAP_LLM_MODEL and GWAP_LLM_PRICES.")
    if options.example in options.files:
        parser.error("An example cannot measure the model.")
    briefed = briefing(examples=list(read_documents(options.example))[:1])
    total: Counter[str] = Counter()
    with closing(Client(served)) as client:
        for path in options.files:
            for gold in read_documents(path):
                total.update(counts := measure(client, briefed, gold, options.markables))
                print(gold.name, dict(counts), flush=True)
    print(f"{total['requests']} requests, {total['bad']} bad replies")
    print(f"{total['asked']} markables asked, {total['judged']} judged, {total['right']} right")
    print(f"{total['new']} of those judged would be right if all were called new")
    print(f"{total['read']} tokens read; {total['estimated']} were estimated")
    print(f"{total['reserved']} would have been set aside under a cap")


if __name__ == "__main__":
    main()
