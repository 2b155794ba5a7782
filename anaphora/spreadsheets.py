"""CSV for people to open in a spreadsheet, where no text may turn into a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[ \"]*[=+\-@])")


def as_csv(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    writer.writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    if isinstance(value, str):
        # Escape after separators too: a spreadsheet that splits on one starts a new cell there.
        return _FORMULA.sub(r"\1'", value)
    return value
