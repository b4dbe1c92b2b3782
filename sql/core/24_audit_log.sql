CREATE OR REPLACE VIEW redline_private.audit_entries AS
SELECT a.tenant, a.document_id, entry.sequence, a.at, a.pair_id, a.version_id, a.event, a.actor,
       entry.change_id, a.detail, entry.content_hash, entry.chain_hash
FROM redline_private.audit AS a
CROSS JOIN LATERAL (
    SELECT generate_series(a.sequence - coalesce(cardinality(a.earlier_chain_hashes), 0), a.sequence),
           unnest(a.earlier_change_ids || a.change_id),
           unnest(a.earlier_content_hashes || a.content_hash),
           unnest(a.earlier_chain_hashes || a.chain_hash)
) AS entry (sequence, change_id, content_hash, chain_hash);

CREATE OR REPLACE VIEW redline.audit_log AS
SELECT a.tenant, d.name AS document, a.sequence, a.event, a.actor, a.at, a.version_id, a.pair_id,
       a.change_id, a.detail, encode(a.content_hash, 'hex') AS content_hash,
       encode(a.chain_hash, 'hex') AS chain_hash
FROM redline_private.audit_entries AS a
JOIN redline_private.documents AS d ON d.tenant = a.tenant AND d.document_id = a.document_id;
COMMENT ON VIEW redline.audit_log IS
    'Who did what and when: a row per ingest, change and pair status, hash-chained per document.';

-- Locks the document's chain until the transaction ends.
CREATE OR REPLACE FUNCTION redline_private.record_event(
    tenant text, document_id bigint, actor text, event text, detail jsonb DEFAULT NULL,
    version_id bigint DEFAULT NULL, pair_id bigint DEFAULT NULL, change_id text DEFAULT NULL
) RETURNS void LANGUAGE plpython3u AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
engine("server.audit").record_event(plpy, tenant, document_id, actor, event, detail, version_id, pair_id, change_id)
$$;
