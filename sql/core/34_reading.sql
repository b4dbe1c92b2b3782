-- A stored version, read back.

CREATE OR REPLACE FUNCTION redline_private.read_body(tenant text, version bigint) RETURNS text
LANGUAGE plpython3u STABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.reading").body(plpy, tenant, version)
$$;

CREATE OR REPLACE FUNCTION redline.body(version bigint, tenant text DEFAULT NULL) RETURNS text
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    tenant := redline_private.tenant_for(tenant, 'reader');
    PERFORM redline_private.check_version(tenant, version);
    RETURN redline_private.read_body(tenant, version);
END $$;
COMMENT ON FUNCTION redline.body IS 'The text of a version, exactly as it was ingested.';

CREATE OR REPLACE FUNCTION redline_private.read_ignored_spans(tenant text, version bigint)
RETURNS TABLE (start_offset integer, end_offset integer, rule text)
LANGUAGE plpython3u STABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.reading").ignored_spans(plpy, tenant, version)
$$;

CREATE OR REPLACE FUNCTION redline.ignored_spans(version bigint, tenant text DEFAULT NULL)
RETURNS TABLE (start_offset integer, end_offset integer, rule text)
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    tenant := redline_private.tenant_for(tenant, 'reader');
    PERFORM redline_private.check_version(tenant, version);
    RETURN QUERY SELECT * FROM redline_private.read_ignored_spans(tenant, version);
END $$;
COMMENT ON FUNCTION redline.ignored_spans IS
    'The page furniture of a version: each span that is set aside, and the rule that did it.';

DO $$
BEGIN
    IF to_regtype('redline.block') IS NULL THEN
        CREATE TYPE redline.block AS (
            start_offset integer, end_offset integer, kind text, attributes jsonb,
            page integer, section text);
    END IF;
END
$$;
COMMENT ON TYPE redline.block IS 'A part of a version, such as a heading, a table row or a note.';

CREATE OR REPLACE FUNCTION redline_private.read_blocks(tenant text, version bigint, kinds text[])
RETURNS SETOF redline.block LANGUAGE plpython3u STABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.reading").blocks(plpy, tenant, version, kinds)
$$;

CREATE OR REPLACE FUNCTION redline.blocks(
    version bigint, tenant text DEFAULT NULL, kinds text[] DEFAULT NULL
) RETURNS SETOF redline.block
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    tenant := redline_private.tenant_for(tenant, 'reader');
    PERFORM redline_private.check_version(tenant, version);
    RETURN QUERY SELECT * FROM redline_private.read_blocks(tenant, version, kinds);
END $$;
COMMENT ON FUNCTION redline.blocks IS
    'The parts of a version in order, or those of some kinds: each passage with its kind, and the tables, notes, furniture and marks.';
