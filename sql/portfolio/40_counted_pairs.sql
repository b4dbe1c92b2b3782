-- Of the pairs that end in a version, the portfolio counts one: the latest revision of the
-- comparison with the version that now precedes it.

CREATE OR REPLACE FUNCTION redline_private.notify_watchers(
    tenant text, document_id bigint, value_ids integer[]
) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    -- A Citus worker has no listeners, and could not prepare a transaction that has notified.
    IF starts_with(current_setting('application_name'), 'citus_internal') THEN
        RETURN;
    END IF;
    PERFORM FROM redline_private.watched_keys AS k WHERE k.tenant = notify_watchers.tenant LIMIT 1;
    IF FOUND AND EXISTS (
        SELECT FROM unnest(value_ids) AS touched, LATERAL (
            SELECT redline_private.key_of(substr(p.norm_hash, (touched - p.passage_id) * 24 + 17, 8))
                AS key_hash
            FROM redline_private.passages AS p
            WHERE p.tenant = notify_watchers.tenant AND p.document_id = notify_watchers.document_id
                AND p.passage_id <= touched
            ORDER BY p.passage_id DESC LIMIT 1
        ) AS passage, LATERAL (
            SELECT FROM redline_private.watched_keys AS k
            WHERE k.tenant = notify_watchers.tenant AND k.key_hash = passage.key_hash LIMIT 1
        ) AS watched)
    THEN
        PERFORM pg_notify('redline_watch', '');  -- Any role may listen, so it names nothing.
    END IF;
END $$;

CREATE OR REPLACE FUNCTION redline_private.recount_pairs(
    tenant text, document_id bigint, version_id bigint
) RETURNS void LANGUAGE plpgsql SET enable_bitmapscan = off AS $$
DECLARE
    place redline_private.placements;
    due integer;
    digest record;
BEGIN
    SELECT * INTO place FROM redline_private.placements AS p
    WHERE p.tenant = recount_pairs.tenant AND p.version_id = recount_pairs.version_id;
    SELECT max(d.revision) INTO due FROM redline_private.digests AS d
    WHERE d.tenant = place.tenant AND d.document_id = recount_pairs.document_id
        AND d.after_version = place.version_id AND d.before_version = place.previous_version;
    FOR digest IN
        UPDATE redline_private.digests AS d SET counted = NOT d.counted
        WHERE d.tenant = recount_pairs.tenant AND d.document_id = recount_pairs.document_id
            AND d.after_version = recount_pairs.version_id
            AND d.counted <> coalesce(d.before_version = place.previous_version AND d.revision = due, false)
        RETURNING d.counted, d.touched_values
    LOOP
        IF digest.counted THEN
            PERFORM redline_private.notify_watchers(tenant, document_id, digest.touched_values);
        END IF;
    END LOOP;
END $$;
