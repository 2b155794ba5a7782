"""Chains and roles from formats that draw named arrows between mentions."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from anaphora.documents import reading_order
from anaphora.formats.gold import Mention, Role

_IDENTITY = re.compile(r"co-?_?ref|ana|cata|ident|same|equiv|alias|antecedent|refer|\*$|$")
_SPLIT = re.compile(r"split|bridge:aggr")
_DESCRIBING = {"cop": Role.PREDICATIVE, "pred": Role.PREDICATIVE, "appos": Role.APPOSITIVE}


class Link(NamedTuple):
    kind: str
    # The anaphor or the predicative, and what it points at.
    source: Mention
    target: Mention


def apply_links(
    mentions: Sequence[Mention], links: Iterable[Link], *, predicates_corefer: bool = False
) -> None:
    """Give each referring mention a chain. Arrows that are not about reference are ignored."""
    parents: dict[Hashable, Hashable] = {}

    def chain(mention: Mention) -> Hashable:
        key = mention if mention.chain is None else mention.chain
        while (parent := parents.get(key, key)) != key:
            parents[key] = key = parents.get(parent, parent)
        return key

    joined: set[Mention] = set()
    splits, bridges = [], []
    for name, source, target in links:
        kind = name.lower()
        role = next((role for stem, role in _DESCRIBING.items() if kind.startswith(stem)), None)
        if role:
            source.role, source.subject = role, target
        elif kind == "disc":
            min(source, target, key=lambda m: reading_order(m.markable)).role = Role.CLAUSE
        elif _SPLIT.match(kind):
            splits.append((source, target))
            joined.add(target)
            continue
        elif kind.startswith("bridg"):
            bridges.append((source, target, kind.partition(":")[2]))
            continue
        elif not _IDENTITY.match(kind):
            continue
        if not role or predicates_corefer:
            parents[chain(source)] = chain(target)
            joined |= {source, target}

    chains = {
        mention: chain(mention)
        for mention in mentions
        if mention.role is Role.REFERRING or mention in joined or mention.chain is not None
    }
    for mention in mentions:
        mention.chain = chains.get(mention)
    for source, target in splits:
        source.split.append(target.chain)
    for source, target, kind in bridges:
        source.bridges.append((target.chain, kind))
