"""The machine player. `model.Resolver` is the way in; importing that module imports torch."""

import re
from pathlib import Path
from typing import NamedTuple

_BUNDLED = Path(__file__).parent / "bundled"


class Bundle(NamedTuple):
    """Weights that ship with the package."""

    name: str
    encoder: str

    @property
    def weights(self) -> Path:
        return _BUNDLED / f"{self.name}.safetensors"

    @property
    def card(self) -> Path:
        return _BUNDLED / f"{self.name}.md"


ENGLISH_BUNDLE = Bundle("english", "FacebookAI/roberta-base")
MULTILINGUAL_BUNDLE = Bundle("multilingual", "FacebookAI/xlm-roberta-base")
TRAINING_SENTENCES = _BUNDLED / "training-sentences.npy"
# The hub commit of each encoder that a site offers by default. Weights suit only the encoder that
# they were trained on, and a model's main branch can change.
ENCODER_REVISIONS = {
    ENGLISH_BUNDLE.encoder: "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "distilbert/distilroberta-base": "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b",
    MULTILINGUAL_BUNDLE.encoder: "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
}
FEWEST_GOLD_LABELS = 200
# Less likely labels are left out, and their share is spread over the others.
SMALLEST_CHANCE = 0.001
# A regular expression, so that the database can apply it too. Case is ignored.
ENGLISH = r"^(en|eng|english)([-_]|$)"


def is_english(language: str) -> bool:
    return bool(re.match(ENGLISH, language, re.IGNORECASE))


def bundle_for(language: str) -> Bundle:
    return ENGLISH_BUNDLE if is_english(language) else MULTILINGUAL_BUNDLE


def gold_level(labels: int) -> int:
    """0 if the gold labels are too few to tune or calibrate on, then 1 more for each doubling."""
    return (labels // FEWEST_GOLD_LABELS).bit_length()
