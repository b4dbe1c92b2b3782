"""Generates `redline_private.load_engine()`, and the function whose text is the engine's sources.

Every PL/Python function is this shim, whose first line is the same in every release:

    engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
    return engine("server.ingest").ingest(plpy, arg1, arg2)

`engine(name)` imports a module by its dotted name within the engine package. A warm call costs two
dictionary look-ups. It cannot go stale: an installation rewrites each shim's catalog row, whereupon
PL/Python empties the shim's SD in every backend, and the loader keys GD by the sources' digest.
"""  # noqa: E501

from __future__ import annotations

from pgredline.install.release import ENGINE, PACKAGE, digest_of

# The schema's owner could put a function of another language in its place, but not one of this.
_TEXT = """
SELECT prosrc FROM pg_catalog.pg_proc AS p JOIN pg_catalog.pg_language AS l ON l.oid = p.prolang
WHERE p.oid = to_regproc('redline_private.%s') AND l.lanname = 'plpython3u'
"""


def loader_sql() -> str:
    files = sorted(ENGINE.rglob("*.py"))
    package = f"pgredline_engine_{digest_of(ENGINE)}"
    # repr() keeps each source on one line: PL/Python indents every line of a function's body,
    # even inside a string.
    sources = "\n".join(
        f"    {path.relative_to(ENGINE).as_posix()!r}: {path.read_text('utf-8')!r},"
        for path in files
    )
    importer = (PACKAGE / "install/importer.py").read_text("utf-8")
    return f"""\
CREATE OR REPLACE FUNCTION redline_private.engine_sources() RETURNS void
LANGUAGE plpython3u AS ${package}$
{{{package!r}: {{
{sources}
}}}}
${package}$;

COMMENT ON FUNCTION redline_private.engine_sources() IS
    'Never called. load_engine reads its text, unless it has bytecode for this Python.';

CREATE OR REPLACE FUNCTION redline_private.load_engine() RETURNS text
LANGUAGE plpython3u STABLE SET search_path = pg_catalog, pg_temp AS ${package}$
if {package!r} not in GD:
    def text_of(function):
        return "".join(row["prosrc"] for row in plpy.execute({_TEXT!r} % function))
    importer = {{"__name__": "pgredline_importer"}}
    exec({importer!r}, importer)
    GD[{package!r}] = importer["mount"]({package!r}, text_of)
return {package!r}
${package}$;

COMMENT ON FUNCTION redline_private.load_engine() IS
    'Makes the engine importable in this backend and returns its key in GD.';
"""
