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
