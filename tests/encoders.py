"""A tiny encoder with random weights, and short stories whose labels even it can learn."""

import random
import re
import string

from anaphora.documents import Document, Markable, Span
from anaphora.labels import parse_label
from tests.factories import parse_story

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
WORDS = [*NAMES, "met", "left", "is", "a", "baker", "It", "rained", "smiled"]


def save_tiny_encoder(folder):
    """Its windows hold 44 pieces, so that a few sentences already need several."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, *string.printable[:94]]
    pieces += [f"##{letter}" for letter in string.ascii_lowercase]
    vocabulary = {piece: number for number, piece in enumerate(dict.fromkeys(pieces))}
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        intermediate_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        max_position_embeddings=48,
    )
    BertModel(config).save_pretrained(folder)
    BertTokenizer(vocab=vocabulary, do_lower_case=False).save_pretrained(folder)
    return str(folder)


def story(seed):
    one, other = random.Random(seed).sample(NAMES, 2)
    return (
        f"[{one}] met [{other}]. [It|NR] rained. [{other}|DO:1] is [a baker|PR:3]. "
        f"[{one}|DO:0] smiled. [{other}|DO:3] left."
    )


def document_of(written, **fields):
    text, marked = parse_story(written)
    tokens = [Span(*match.span()) for match in re.finditer(r"\w+|\S", text)]
    starts = [i + 1 for i, token in enumerate(tokens[:-1]) if text[token.start] == "."]
    markables = [Markable(*span, label=parse_label(label)) for span, label in marked]
    return Document("story", text, tokens, [0, *starts] if tokens else [], markables, **fields)
