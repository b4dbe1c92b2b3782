CREATE OR REPLACE FUNCTION redline_private.compare_pair(
    tenant text, actor text, before_version bigint, after_version bigint
) RETURNS bigint LANGUAGE plpython3u AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.diff").diff(plpy, tenant, actor, before_version, after_version)
$$;

CREATE OR REPLACE FUNCTION redline.diff(
    before_version bigint, after_version bigint, tenant text DEFAULT NULL, options jsonb DEFAULT NULL
) RETURNS redline.pairs LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    actor text := redline_private.actor();
    pair redline_private.pairs;
    size record;
    refusal text;
    compared bigint;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.check_options(options, '{}');
    pair := redline_private.latest_pair(tenant, before_version, after_version);
    IF pair.status = 'done' THEN
        RETURN redline_private.pair_row(tenant, pair.pair_id);
    END IF;
    size := redline_private.size_up(tenant, before_version, after_version);
    refusal := coalesce(size.refusal, size.title || ' ' || redline_private.enter_pool(size.megabytes));
    IF refusal IS NULL THEN
        BEGIN
            SELECT * INTO compared
            FROM redline_private.compare_pair(tenant, actor, before_version, after_version);
        EXCEPTION WHEN OTHERS THEN  -- A purge may have taken a version meanwhile.
            PERFORM redline_private.check_version(tenant, before_version),
                redline_private.check_version(tenant, after_version);
            RAISE;
        END;
        PERFORM redline_private.announce_end(compared);
        PERFORM redline_private.leave_pool(size.megabytes);
        DELETE FROM redline_private.jobs WHERE pair_id = compared;
        RETURN redline_private.pair_row(tenant, compared);
    END IF;
    pair := redline_private.open_pair(tenant, size.document_id, before_version, after_version);
    -- A busy pool does not cost a queued pair its place.
    IF size.refusal IS NOT NULL
        OR NOT EXISTS (SELECT FROM redline_private.jobs WHERE pair_id = pair.pair_id)
    THEN
        PERFORM redline_private.set_status(tenant, pair.pair_id, 'refused', refusal);
    END IF;
    RETURN redline_private.pair_row(tenant, pair.pair_id);
END $$;
COMMENT ON FUNCTION redline.diff IS
    'Compares two versions and stores the changes, unless that is done already. Returns the pair, which is refused if the pool has no room for it.';
