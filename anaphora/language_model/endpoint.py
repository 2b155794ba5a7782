"""Where a model is served, and what it charges. Money is counted in millionths of the currency."""

from dataclasses import dataclass, field
from decimal import Decimal
from math import ceil
from typing import NamedTuple
from urllib.parse import urlsplit

MILLION = 1_000_000


class Usage(NamedTuple):
    """In the model's own tokens."""

    read: int
    written: int


@dataclass(frozen=True)
class Endpoint:
    url: str
    model: str
    key: str = field(default="", repr=False)
    # For a million tokens.
    reading_price: Decimal = Decimal(0)
    writing_price: Decimal = Decimal(0)
    currency: str = "USD"
    # For one request, from connecting to the reply's last byte.
    timeout_seconds: float = 120
    # Room in each reply for a model that reasons before it answers.
    thinking_tokens: int = 0

    @property
    def host(self) -> str:
        return str(urlsplit(self.url).hostname)

    @property
    def is_free(self) -> bool:
        return not (self.reading_price or self.writing_price)

    def cost(self, usage: Usage) -> int:
        return ceil(usage.read * self.reading_price + usage.written * self.writing_price)
