-- A pair's memory, by arithmetic on stored sizes and before any work.

-- An upper bound on the backend's peak, which tests/queue/test_memory.py holds it to. Text that
-- may have changed is priced as the costliest kind: a table in which every figure is new.
CREATE OR REPLACE FUNCTION redline_private.predicted_megabytes(
    bytes bigint, passages bigint, changed_bytes bigint, changed_passages bigint
) RETURNS integer LANGUAGE sql IMMUTABLE AS $$
    SELECT 72 + ((12 * bytes + 500 * passages + 160 * changed_bytes + 400 * changed_passages) >> 20)::integer
$$;

CREATE OR REPLACE FUNCTION redline_private.disturbed(
    tenant text, before_version bigint, after_version bigint, OUT characters bigint, OUT passages bigint
) LANGUAGE plpython3u STABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.prediction").disturbed(plpy, tenant, before_version, after_version)
$$;

-- `title` names the pair and its size in a refusal. `refusal` is NULL if the pair can ever fit.
CREATE OR REPLACE FUNCTION redline_private.size_up(
    tenant text, before_version bigint, after_version bigint,
    OUT document_id bigint, OUT megabytes integer, OUT title text, OUT refusal text
) LANGUAGE plpgsql STABLE AS $$
DECLARE
    most bigint := redline_private.setting('max_pool_megabytes');
    pair record;
    changed record;
BEGIN
    SELECT a.document_id, a.document_id = b.document_id AS is_one_document,
           b.bytes + a.bytes AS bytes, b.passage_count + a.passage_count AS passages,
           b.bytes + a.bytes - b.characters - a.characters AS extra_bytes,
           format('"%s", version %s to %s (%s and %s characters)',
                  (SELECT d.name FROM redline_private.documents AS d
                   WHERE d.tenant = size_up.tenant AND d.document_id = a.document_id),
                  b.version_id, a.version_id, b.characters, a.characters) AS title
    INTO pair FROM redline_private.versions AS b
    JOIN redline_private.versions AS a ON a.tenant = b.tenant AND a.version_id = after_version
    WHERE b.tenant = size_up.tenant AND b.version_id = before_version;
    IF NOT FOUND THEN
        PERFORM redline_private.require('before_version', before_version IS NOT NULL),
            redline_private.require('after_version', after_version IS NOT NULL),
            redline_private.check_version(tenant, before_version),
            redline_private.check_version(tenant, after_version);
    END IF;
    document_id := pair.document_id;
    title := pair.title;
    megabytes := redline_private.predicted_megabytes(pair.bytes, pair.passages, pair.bytes, pair.passages);
    -- A closer look costs a pass over the passage ids, so only a pair that needs it gets one.
    IF megabytes > most AND pair.is_one_document THEN
        changed := redline_private.disturbed(tenant, before_version, after_version);
        megabytes := redline_private.predicted_megabytes(
            pair.bytes, pair.passages,
            changed.characters + least(3 * changed.characters, pair.extra_bytes), changed.passages);
    END IF;
    IF megabytes > most THEN
        refusal := format('%s may need %s MB of memory, over the limit of %s (max_pool_megabytes)',
                          title, megabytes, most);
    END IF;
END $$;
