-- Signing off a change.

CREATE OR REPLACE FUNCTION redline_private.current_change(tenant text, change_id text)
RETURNS redline.changes LANGUAGE plpgsql AS $$
DECLARE
    change redline.changes;
BEGIN
    SELECT * INTO change FROM redline.changes AS c
    WHERE c.tenant = current_change.tenant AND c.change_id = current_change.change_id;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'tenant "%" has no change "%"', tenant, left(change_id, 100)
            USING ERRCODE = 'RL006',
                HINT = 'redline.changes and every report list the ids, such as CHG-1-2-001.';
    ELSIF NOT change.is_current THEN
        RAISE EXCEPTION 'change % is no longer current', change_id
            USING ERRCODE = 'RL401',
                HINT = 'Its pair was compared again or a version was withdrawn. '
                    'Review a change whose is_current is true.';
    END IF;
    RETURN change;
END $$;

CREATE OR REPLACE FUNCTION redline.review(
    change_id text, status text, note text DEFAULT NULL, tenant text DEFAULT NULL
) RETURNS redline.changes LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    actor text := redline_private.actor();
    longest bigint := redline_private.setting('max_note_characters');
    change redline.changes;
    owner_id bigint;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require('change_id', change_id IS NOT NULL),
        redline_private.require('status', status IS NOT NULL);
    IF status NOT IN ('accepted', 'flagged', 'unreviewed') THEN
        RAISE EXCEPTION 'unknown review status "%"', left(status, 100)
            USING ERRCODE = 'RL001', HINT = 'Use accepted, flagged or unreviewed.';
    ELSIF length(note) > longest THEN
        RAISE EXCEPTION 'the note has % characters, over the limit of %', length(note), longest
            USING ERRCODE = 'RL004',
                HINT = 'Shorten it, or raise max_note_characters in redline.settings.';
    END IF;

    change := redline_private.current_change(tenant, change_id);
    SELECT d.document_id INTO owner_id FROM redline_private.documents AS d
    WHERE d.tenant = review.tenant AND d.name = change.document FOR NO KEY UPDATE;
    -- Again, now that no other review, rediff or withdrawal can come between.
    change := redline_private.current_change(tenant, change_id);
    IF (change.review_status, change.review_note, coalesce(change.reviewed_by, actor))
        IS NOT DISTINCT FROM (status, note, actor)
    THEN
        RETURN change;
    END IF;

    IF change.review_status = 'flagged' AND (status <> 'flagged' OR change.reviewed_by <> actor) THEN
        RAISE NOTICE '% was flagged by % on %, and this review replaces that flag%',
            change_id, change.reviewed_by, to_char(change.reviewed_at, 'YYYY-MM-DD'),
            coalesce(': ' || change.review_note, '.') USING ERRCODE = 'RL402';
    END IF;

    change.review_status := status;
    change.review_note := note;
    change.reviewed_by := actor;
    change.reviewed_at := clock_timestamp();
    change.updated_at := change.reviewed_at;
    INSERT INTO redline_private.reviews VALUES (
        tenant, owner_id, change.before_version, change.after_version, change.fingerprint,
        coalesce(change.before_start, -1), coalesce(change.after_start, -1),
        status, note, actor, change.reviewed_at)
    ON CONFLICT ON CONSTRAINT change_has_one_review DO UPDATE
    SET status = excluded.status, note = excluded.note,
        reviewed_by = excluded.reviewed_by, reviewed_at = excluded.reviewed_at;
    PERFORM redline_private.record_event(
        tenant, owner_id, actor, 'review',
        jsonb_build_object('status', status, 'note', note,
                           'reviewed_at', redline_private.utc_text(change.reviewed_at)),
        pair_id => change.pair_id, change_id => change_id);
    RETURN change;
END $$;
COMMENT ON FUNCTION redline.review IS
    'Marks a change accepted, flagged or unreviewed, records who did in the audit log, and returns the change.';
