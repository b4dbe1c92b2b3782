-- Documents, their versions and their passages, as BI tools see them.

CREATE OR REPLACE VIEW redline.documents AS
SELECT d.tenant, d.name AS document, d.document_id, d.proceeding, d.created_at,
       history.version_count, history.latest_version,
       d.audit_count, encode(d.chain_head, 'hex') AS chain_head,
       (SELECT count(*)::integer FROM redline_private.open_items AS i
        WHERE i.tenant = d.tenant AND i.document_id = d.document_id) AS attention_count
FROM redline_private.documents AS d
CROSS JOIN LATERAL (
    SELECT count(*)::integer AS version_count,
           (array_agg(p.version_id ORDER BY p.position DESC))[1] AS latest_version
    FROM redline_private.placements AS p
    WHERE p.tenant = d.tenant AND p.document_id = d.document_id AND p.position IS NOT NULL
) AS history;
COMMENT ON VIEW redline.documents IS 'One row per document of a tenant.';

CREATE OR REPLACE VIEW redline.versions AS
SELECT v.tenant, d.name AS document, d.proceeding, v.version_id, v.label, p.position,
       p.previous_version, v.filed_on, v.ingested_at, v.characters, v.passage_count, v.page_count,
       encode(v.body_sha256, 'hex') AS body_sha256, v.file_name, v.file_sha256, v.reader,
       nullif(array_to_string(v.warnings, E'\n'), '') AS warnings, v.metadata,
       p.withdrawn_at, p.withdrawn_reason
FROM redline_private.versions AS v
JOIN redline_private.documents AS d ON d.tenant = v.tenant AND d.document_id = v.document_id
JOIN redline_private.placements AS p ON p.tenant = v.tenant AND p.version_id = v.version_id;
COMMENT ON VIEW redline.versions IS 'One row per immutable version of a document.';

CREATE OR REPLACE FUNCTION redline_private.places(
    passage_ids bytea, starts bytea, page_starts bytea, outline text
) RETURNS TABLE (
    ordinal integer, passage_id integer, start_offset integer, end_offset integer,
    page integer, section text
) LANGUAGE plpython3u IMMUTABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.reading").places(passage_ids, starts, page_starts, outline)
$$;

CREATE OR REPLACE VIEW redline.passages AS
SELECT v.tenant, d.name AS document, v.version_id, place.ordinal, place.start_offset,
       place.end_offset, place.page, place.section,
       -- Subqueries stay lookups by key, where a join to a new document could turn quadratic.
       (SELECT raw FROM redline_private.passages
        WHERE tenant = v.tenant AND document_id = v.document_id
            AND passage_id = place.passage_id) AS text,
       (SELECT encode(norm_hash, 'hex') FROM redline_private.passages
        WHERE tenant = v.tenant AND document_id = v.document_id
            AND passage_id = place.passage_id) AS norm_hash
FROM redline_private.versions AS v
JOIN redline_private.documents AS d ON d.tenant = v.tenant AND d.document_id = v.document_id
CROSS JOIN LATERAL redline_private.places(v.passage_ids, v.starts, v.page_starts, v.outline) AS place;
COMMENT ON VIEW redline.passages IS
    'The paragraphs, list items and table rows of each version. In order, their texts are the body. Filter by version_id or document.';
