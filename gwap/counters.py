"""The highest id that each table has ever given, which its rows alone do not tell.

An id must never be given twice: the ledger names answers that have since been deleted, and would
refuse to pay for a new answer that took one's id.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import connection, transaction


def read_counters() -> dict[str, int]:
    tables = connection.introspection.table_names()
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            return dict(cursor.execute("SELECT name, seq FROM sqlite_sequence") if tables else ())
        counters = {}
        for table in tables:
            for sequence in connection.introspection.get_sequences(cursor, table):
                cursor.execute("SELECT pg_sequence_last_value(%s::regclass)", [sequence["name"]])
                counters[table] = cursor.fetchone()[0] or 0
        return counters


@transaction.atomic
def advance_counters(counters: Mapping[str, int]) -> None:
    """Make each table's next id higher than its counter here, and than any of its rows."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            # SQLite looks at the rows by itself.
            for table, last in (Counter(counters) | Counter(read_counters())).items():
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
            return
        quoted = connection.ops.quote_name
        for table in connection.introspection.table_names():
            for sequence in connection.introspection.get_sequences(cursor, table):
                highest = f"SELECT max({quoted(sequence['column'])}) FROM {quoted(table)}"
                cursor.execute(
                    f"SELECT setval(%s, greatest(({highest}), %s::bigint))",
                    [sequence["name"], counters.get(table) or None],
                )


@contextmanager
def keeping_counters() -> Iterator[None]:
    """For migrations. SQLite alters a table by copying its rows, which loses the counter."""
    counters = read_counters() if connection.vendor == "sqlite" else {}
    try:
        yield
    finally:
        if counters:
            advance_counters(counters)
