-- Compiles the engine once, with the server's own Python, so that no new connection has to.
-- The bytecode is the text of a PL/Python function, because only a superuser can write one.

DO LANGUAGE plpython3u $$
from importlib import import_module

package = plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]
importer = import_module(package).__spec__.loader
if not importer.bytecode:
    plpy.execute(
        "CREATE OR REPLACE FUNCTION redline_private.engine_bytecode() RETURNS void"
        " LANGUAGE plpython3u AS " + plpy.quote_literal(importer.listing())
    )
$$;

COMMENT ON FUNCTION redline_private.engine_bytecode() IS
    'Never called. load_engine reads its text, and ignores it if it is from another Python.';
