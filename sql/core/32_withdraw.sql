-- Gives the versions before and after the withdrawn one; either may be NULL.
CREATE OR REPLACE FUNCTION redline_private.withdraw_version(
    tenant text, actor text, version bigint, reason text
) RETURNS bigint[] LANGUAGE plpython3u AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.placements").withdraw(plpy, tenant, actor, version, reason)
$$;

CREATE OR REPLACE FUNCTION redline.withdraw(
    version bigint, reason text, tenant text DEFAULT NULL, options jsonb DEFAULT NULL
) RETURNS redline.pairs LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    actor text := redline_private.actor();
    neighbours bigint[];
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.check_options(options, '{queue}'),
        redline_private.require('reason', reason IS NOT NULL),
        redline_private.lock_version(tenant, version);
    IF reason !~ '\S' OR length(reason) > 2000 THEN
        RAISE EXCEPTION 'the reason is blank or too long'
            USING ERRCODE = 'RL001', HINT = 'Say why in 1 to 2000 characters.';
    ELSIF jsonb_typeof(options -> 'queue') NOT IN ('boolean', 'null') THEN
        RAISE EXCEPTION 'option "queue" has the wrong type'
            USING ERRCODE = 'RL002', HINT = 'Pass true or false.';
    END IF;
    SELECT * INTO neighbours FROM redline_private.withdraw_version(tenant, actor, version, reason);
    IF neighbours[1] IS NULL OR neighbours[2] IS NULL THEN
        RETURN NULL;
    ELSIF (options ->> 'queue')::boolean THEN
        RETURN redline.enqueue(neighbours[1], neighbours[2], tenant);
    END IF;
    RETURN redline.diff(neighbours[1], neighbours[2], tenant);
END $$;
COMMENT ON FUNCTION redline.withdraw IS
    'Takes a version out of the history, deleting nothing, and compares its two neighbours. Returns their pair; NULL at either end of the history.';
