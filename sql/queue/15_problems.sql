-- Refused ingests (kind 'ingest') and failed fetches (kind 'fetch'), from record to remedy.

CREATE OR REPLACE FUNCTION redline_private.record_problem(
    tenant text, document_id bigint, kind text, subject text, reason text
) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    -- This also locks the document, which keeps a subject to one row.
    PERFORM redline_private.record_event(
        tenant, document_id, redline_private.actor(),
        CASE kind WHEN 'ingest' THEN 'ingest_refused' ELSE 'fetch_failed' END,
        jsonb_build_object('subject', subject, 'reason', reason));
    UPDATE redline_private.problems AS p
    SET reason = record_problem.reason, occurrences = p.occurrences + 1, at = now(), is_held = false
    WHERE p.tenant = record_problem.tenant AND p.document_id = record_problem.document_id
        AND p.kind = record_problem.kind AND p.subject = record_problem.subject;
    IF NOT FOUND THEN
        INSERT INTO redline_private.problems (tenant, document_id, kind, subject, reason)
        VALUES (tenant, document_id, kind, subject, reason);
    END IF;
END $$;

-- Clears a subject's problems of one kind, or of both if that is NULL. Says how many there were.
CREATE OR REPLACE FUNCTION redline_private.clear_problem(
    tenant text, document_id bigint, kind text, subject text, note text DEFAULT NULL
) RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
    cleared integer;
BEGIN
    PERFORM redline_private.lock_document(tenant, document_id);
    DELETE FROM redline_private.problems AS p
    WHERE p.tenant = clear_problem.tenant AND p.document_id = clear_problem.document_id
        AND p.kind = coalesce(clear_problem.kind, p.kind) AND p.subject = clear_problem.subject;
    GET DIAGNOSTICS cleared = ROW_COUNT;
    IF cleared > 0 THEN
        PERFORM redline_private.record_event(
            tenant, document_id, redline_private.actor(), 'problem_cleared',
            jsonb_strip_nulls(jsonb_build_object('subject', subject, 'note', note)));
    END IF;
    RETURN cleared;
END $$;

CREATE OR REPLACE FUNCTION redline.record_refusal(
    document text, subject text, reason text, proceeding text DEFAULT NULL, tenant text DEFAULT NULL
) RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require('document', document IS NOT NULL),
        redline_private.require('subject', subject IS NOT NULL),
        redline_private.require('reason', reason IS NOT NULL);
    PERFORM redline_private.record_problem(
        tenant, redline_private.open_document(tenant, document, proceeding), 'ingest', subject, reason);
END $$;
COMMENT ON FUNCTION redline.record_refusal IS
    'Puts a file that could not be ingested in redline.attention. Call it in a new transaction after ingest has raised.';

CREATE OR REPLACE FUNCTION redline.dismiss(
    document text, subject text, note text DEFAULT NULL, tenant text DEFAULT NULL
) RETURNS boolean LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    dismissed_for bigint;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'writer');
    PERFORM redline_private.require('document', document IS NOT NULL),
        redline_private.require('subject', subject IS NOT NULL);
    SELECT d.document_id INTO dismissed_for FROM redline_private.documents AS d
    WHERE d.tenant = dismiss.tenant AND d.name = document;
    RETURN redline_private.clear_problem(tenant, dismissed_for, NULL, subject, note) > 0;
END $$;
COMMENT ON FUNCTION redline.dismiss IS
    'Takes a refused ingest or a failed fetch out of redline.attention, and says whether it was there. A pair cannot be dismissed.';
