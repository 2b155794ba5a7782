"""The machine player. `model.Resolver` is the way in; importing that module imports torch."""

BUNDLED_ENCODER = "FacebookAI/roberta-base"
# Fewer neither tune nor calibrate a resolver.
FEWEST_GOLD_LABELS = 200


def is_english(language: str) -> bool:
    """The bundled weights know no other language."""
    return language.lower().replace("_", "-").partition("-")[0] in ("en", "eng", "english")
