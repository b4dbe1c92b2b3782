-- A provision's life within one document.

CREATE OR REPLACE FUNCTION redline_private.read_blame(tenant text, version bigint)
RETURNS TABLE (
    ordinal integer, start_offset integer, end_offset integer, page integer, section text,
    introduced_in bigint, last_changed_in bigint, last_change_id text, last_reworded_in bigint,
    complete boolean, reason text, text text, wording text
) LANGUAGE plpython3u STABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.blame").blame(plpy, tenant, version)
$$;

CREATE OR REPLACE FUNCTION redline.blame(version bigint, tenant text DEFAULT NULL)
RETURNS TABLE (
    ordinal integer, start_offset integer, end_offset integer, page integer, section text,
    introduced_in bigint, last_changed_in bigint, last_change_id text, last_reworded_in bigint,
    complete boolean, reason text, text text, wording text
) LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    tenant := redline_private.tenant_for(tenant, 'reader');
    PERFORM redline_private.check_version(tenant, version);
    RETURN QUERY SELECT * FROM redline_private.read_blame(tenant, version);
END $$;
COMMENT ON FUNCTION redline.blame IS
    'For each passage, the version that introduced it and the one that last changed it. Behind a pair that was not compared they are NULL, complete is false and reason says why.';

CREATE OR REPLACE FUNCTION redline_private.read_history(tenant text, version bigint, at_offset integer)
RETURNS TABLE (
    before_version bigint, after_version bigint, pair_id bigint, status text, reason text,
    change_id text
) LANGUAGE plpython3u STABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.blame").history(plpy, tenant, version, at_offset)
$$;

CREATE OR REPLACE FUNCTION redline.history(version bigint, at_offset integer, tenant text DEFAULT NULL)
RETURNS TABLE (
    before_version bigint, after_version bigint, label text, version_date date, pair_id bigint,
    status text, reason text, change_id text, kind text, category text, section text,
    before_text text, after_text text
) LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    found_rows jsonb;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'reader');
    PERFORM redline_private.check_version(tenant, version),
        redline_private.require('at_offset', at_offset IS NOT NULL);
    -- A statement of its own: Citus would send a joined function to the shard.
    SELECT jsonb_agg(h) INTO found_rows FROM redline_private.read_history(tenant, version, at_offset) AS h;
    RETURN QUERY
    SELECT h.before_version, h.after_version, v.label, p.sort_date, h.pair_id, h.status, h.reason,
           h.change_id, c.kind, c.category, c.section, c.before_text, c.after_text
    FROM jsonb_to_recordset(found_rows) AS h (
        before_version bigint, after_version bigint, pair_id bigint, status text, reason text,
        change_id text)
    JOIN redline_private.versions AS v ON v.tenant = history.tenant AND v.version_id = h.after_version
    JOIN redline_private.placements AS p ON p.tenant = v.tenant AND p.version_id = v.version_id
    LEFT JOIN redline_private.changes AS c
        ON c.tenant = v.tenant AND c.pair_id = h.pair_id AND c.change_id = h.change_id
    ORDER BY p.position, c.ordinal;
END $$;
COMMENT ON FUNCTION redline.history IS
    'Every change to the passage at an offset, before this version and after it, oldest first. A row whose status is not done marks a pair that was not compared, where the trail ends.';
