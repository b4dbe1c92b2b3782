"""Says in words how a comparison ended."""

from __future__ import annotations

from psycopg.rows import DictRow


def outcome(pair: DictRow) -> str:
    if pair["status"] != "done":
        why = ": ".join(filter(None, (pair["status"], pair["reason"])))
        return f"NOT COMPARED ({why})" if why else "NOT COMPARED"
    count = pair["change_count"]
    words = {0: "no changes", 1: "1 change"}.get(count, f"{count:,} changes")
    return f"{words}, coarsely marked" if pair["degraded"] else words
