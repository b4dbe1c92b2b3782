-- Two amendments of one base version, place by place.

DO $$
BEGIN
    IF to_regtype('redline.conflict') IS NULL THEN
        CREATE TYPE redline.conflict AS (
            ordinal integer, verdict text, category text, fold text, section text,
            base_start integer, base_end integer, base_page integer,
            lead text, base_words text, trail text,
            ours_kind text, ours_words text, ours_change_ids text[],
            theirs_kind text, theirs_words text, theirs_change_ids text[]);
    END IF;
END
$$;
COMMENT ON TYPE redline.conflict IS
    'A place of the base version that one side changed, or both, with what each made of it.';

CREATE OR REPLACE FUNCTION redline_private.read_conflicts(tenant text, ours bigint, theirs bigint)
RETURNS jsonb LANGUAGE plpython3u STABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.conflicts").conflicts(plpy, tenant, ours, theirs)
$$;

CREATE OR REPLACE FUNCTION redline.conflicts(ours bigint, theirs bigint, tenant text DEFAULT NULL)
RETURNS SETOF redline.conflict
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    our_pair redline.pairs;
    their_pair redline.pairs;
    places jsonb;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'reader');
    our_pair := redline_private.pair_row(tenant, ours);
    their_pair := redline_private.pair_row(tenant, theirs);
    IF our_pair.before_version <> their_pair.before_version THEN
        RAISE EXCEPTION 'pairs % and % start from different versions', ours, theirs
            USING ERRCODE = 'RL001', HINT = 'Compare one base version with each side first.';
    ELSIF our_pair.status <> 'done' OR their_pair.status <> 'done' THEN
        RAISE EXCEPTION 'pair % was not compared, so its conflicts are unknown',
                CASE WHEN our_pair.status <> 'done' THEN ours ELSE theirs END
            USING ERRCODE = 'RL403', HINT = 'redline.pairs gives its status and the reason.';
    END IF;
    SELECT * INTO places FROM redline_private.read_conflicts(tenant, ours, theirs);
    RETURN QUERY SELECT * FROM jsonb_populate_recordset(NULL::redline.conflict, places);
END $$;
COMMENT ON FUNCTION redline.conflicts IS
    'For two pairs with one before version, a row per changed place. Its verdict is ours, theirs, both (the same edit) or conflict.';
