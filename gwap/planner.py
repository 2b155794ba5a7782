"""Fixed statistics for SQLite's query planner, so that plans are the same at every size.

Left alone it takes any indexed column to be selective, and reads all of a project's five million
answers to find one document's. ANALYZE would tell it better, but locks players out while it runs.
"""

from django.db import connection, transaction

# Columns of which one value may fill most of a table.
BROAD_COLUMNS = {"project_id", "board", "reason"}
ROWS, BROAD_MATCH, NARROW_MATCH = 1_000_000, 500_000, 10


def advise_planner() -> None:
    if connection.vendor != "sqlite":
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("ANALYZE sqlite_master")  # creates the table of statistics
        cursor.execute("DELETE FROM sqlite_stat1")
        cursor.execute(
            """SELECT t.name, i.name, i."unique",
                      (SELECT group_concat(name) FROM pragma_index_info(i.name))
               FROM sqlite_master t, pragma_index_list(t.name) i
               WHERE t.type = 'table' AND NOT i.partial"""
        )
        for table, index, is_unique, columns in cursor.fetchall():
            first, *others = (columns or "").split(",")
            if first in BROAD_COLUMNS:
                matches = [ROWS, BROAD_MATCH, *[NARROW_MATCH] * len(others)]
                matches[-1] = 1 if is_unique else matches[-1]
                statistics = " ".join(map(str, matches))
                cursor.execute(
                    "INSERT INTO sqlite_stat1 VALUES (%s, %s, %s)", [table, index, statistics]
                )
        cursor.execute("ANALYZE sqlite_master")  # reloads them
