"""Queries through plpy, prepared once per connection."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from ..work import Work

Row = dict[str, Any]

_PARAMETER = re.compile(r"\$(\d+)::(\w+(?:\[\])?)")
# Plans hold no data, and privileges are checked each time one runs, so roles can share them.
_plans: dict[str, Any] = {}


class Database:
    def __init__(self, plpy: Any) -> None:
        self._plpy = plpy

    def rows(self, query: str, *arguments: object) -> Sequence[Row]:
        """Each parameter states its type at least once, as in `$1::text`."""
        plan = _plans.get(query)
        if plan is None:
            types = {int(number): name for number, name in _PARAMETER.findall(query)}
            plan = _plans[query] = self._plpy.prepare(query, [types[n] for n in sorted(types)])
        rows: Sequence[Row] = plan.execute(arguments)
        return rows

    def row(self, query: str, *arguments: object) -> Row | None:
        rows = self.rows(query, *arguments)
        return rows[0] if rows else None

    def insert(
        self, table: str, types: Mapping[str, str], row: Row, returning: str = "NULL"
    ) -> Sequence[Row]:
        """One row of a private table, with the columns that `types` names."""
        values = ", ".join(f"${number}::{name}" for number, name in enumerate(types.values(), 1))
        return self.rows(
            f"INSERT INTO redline_private.{table} ({', '.join(types)}) VALUES ({values})"
            f" RETURNING {returning}",
            *map(row.__getitem__, types),
        )

    def tick(self) -> None:
        """A Python loop sees a cancel or a timeout only when it runs a query."""
        self.rows("SELECT 1")

    def work(self) -> Work:
        return Work(self.tick)

    def warn(self, message: str, hint: str) -> None:
        self._plpy.warning(message, hint=hint)

    def fail(self, sqlstate: str, message: str, hint: str) -> NoReturn:
        self._plpy.error(message, hint=hint, sqlstate=sqlstate)
        raise AssertionError("plpy.error returned")
