"""Removes both schemas, and finds what of the user's would go with them."""

from __future__ import annotations

import psycopg
from psycopg.rows import DictRow

# Follows pg_depend as DROP ... CASCADE does. An internal part, such as a view's rule, stands for
# its owner. A part that goes with its owner anyway, such as an index, is not listed.
_DEPENDENTS = """
WITH RECURSIVE doomed (classid, objid, objsubid, is_named) AS (
    SELECT tableoid, oid, 0, false FROM pg_namespace WHERE nspname IN ('redline', 'redline_private')
    UNION
    SELECT coalesce(whole.refclassid, d.classid), coalesce(whole.refobjid, d.objid),
           coalesce(whole.refobjsubid, d.objsubid), d.deptype = 'n'
    FROM doomed
    JOIN pg_depend AS d ON (d.refclassid, d.refobjid) = (doomed.classid, doomed.objid)
        AND doomed.objsubid IN (0, d.refobjsubid)
    LEFT JOIN pg_depend AS whole ON (whole.classid, whole.objid) = (d.classid, d.objid)
        AND whole.deptype = 'i' AND d.deptype = 'n'
)
SELECT DISTINCT o.type || ' ' || o.identity AS name
FROM doomed, pg_identify_object(classid, objid, objsubid) AS o,
     pg_identify_object_as_address(classid, objid, objsubid) AS address
WHERE is_named AND coalesce((parse_ident(o.schema))[1], address.object_names[1])
        NOT IN ('redline', 'redline_private')
    AND NOT (o.type = 'trigger' AND starts_with(address.object_names[3], 'redline_track'))
ORDER BY 1
"""
_TRACKED = """
SELECT DISTINCT tgrelid::regclass::text AS name FROM pg_trigger
WHERE tgfoid = to_regproc('redline.track_row') AND tgparentid = 0 ORDER BY 1
"""


def dependents(connection: psycopg.Connection[DictRow]) -> list[str]:
    return [row["name"] for row in connection.execute(_DEPENDENTS)]


def tracked_tables(connection: psycopg.Connection[DictRow]) -> list[str]:
    return [row["name"] for row in connection.execute(_TRACKED)]


def drop_schemas(connection: psycopg.Connection[DictRow]) -> None:
    """The roles belong to the cluster, and plpython3u may have other users, so they stay."""
    connection.execute("DROP SCHEMA redline, redline_private CASCADE")
