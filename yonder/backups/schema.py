"""The tables as some set of migrations leaves them. Every name in a backup's SQL comes from here."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField
from psycopg import sql

CACHE = "records_snapshot"  # its rows are pickles, which must never come from a file
# The server's own settings must not change how values are written, or cut a long copy short.
SESSION = """
SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres; SET LOCAL extra_float_digits = 3;
SET LOCAL bytea_output = hex; SET LOCAL statement_timeout = 0; SET LOCAL lock_timeout = 0;
SET LOCAL idle_in_transaction_session_timeout = 0
"""


class TableSchema(NamedTuple):
    name: str
    columns: list[str]  # but for those that Postgres generates
    counted: str | None  # the column that a sequence fills

    def statement(self, template: str) -> sql.Composed:
        columns = sql.SQL(", ").join(map(sql.Identifier, self.columns))
        return sql.SQL(template).format(table=sql.Identifier(self.name), columns=columns)


class Schema:
    def __init__(self, migrations: Collection[str]) -> None:
        self.loader = MigrationLoader(None, replace_migrations=False)
        known = {".".join(key): key for key in self.loader.graph.nodes}
        self.unknown = sorted(set(migrations) - known.keys())
        self.nodes = sorted(known[name] for name in set(migrations) & known.keys())

    def has_gaps(self) -> bool:
        parents = (parent.key for node in self.nodes for parent in self.loader.graph.node_map[node].parents)
        return not set(parents) <= set(self.nodes)

    def last_migrations(self) -> list[tuple[str, str]]:
        """Of each app."""
        graph, applied = self.loader.graph, set(self.nodes)
        return [
            node
            for node in self.nodes
            if not any(
                child.key in applied and child.key[0] == node[0] for child in graph.node_map[node].children
            )
        ]

    def tables(self) -> dict[str, TableSchema]:
        models = self.loader.project_state(self.last_migrations()).apps.get_models(include_auto_created=True)
        tables = [
            TableSchema(
                meta.db_table,
                [str(field.column) for field in meta.local_concrete_fields if not field.generated],
                meta.pk.column if isinstance(meta.pk, AutoField) else None,
            )
            for meta in (model._meta for model in models)
            if meta.managed and not meta.proxy
        ]
        return {table.name: table for table in sorted(tables)}
