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
       p.withdrawn_at, p.withdrawn_reason,
       coalesce(v.reader_edition, CASE WHEN v.reader IS NOT NULL THEN 1 END) AS reader_edition,
       v.read_options, v.recognized,
       EXISTS (SELECT FROM redline_private.kept_files AS k
               WHERE k.tenant = v.tenant AND k.version_id = v.version_id) AS file_kept,
       v.replaces,
       (SELECT max(c.rules) FROM redline_private.cuts AS c
        WHERE c.tenant = v.tenant AND c.version_id = v.version_id) AS cut_rules
FROM redline_private.versions AS v
JOIN redline_private.documents AS d ON d.tenant = v.tenant AND d.document_id = v.document_id
JOIN redline_private.placements AS p ON p.tenant = v.tenant AND p.version_id = v.version_id;
COMMENT ON VIEW redline.versions IS 'One row per immutable version of a document.';
COMMENT ON COLUMN redline.versions.reader_edition IS
    'The edition of its reader. A later edition may read the same file differently.';
COMMENT ON COLUMN redline.versions.read_options IS
    'The options that its file was read with, where they were not the defaults.';
COMMENT ON COLUMN redline.versions.recognized IS 'Whether some of its text came from OCR.';
COMMENT ON COLUMN redline.versions.file_kept IS 'Whether redline.file has its original.';
COMMENT ON COLUMN redline.versions.replaces IS
    'The earlier reading of the same file, whose place in the history it took.';
COMMENT ON COLUMN redline.versions.cut_rules IS
    'The edition of the rules by which redline.passages divides it.';

CREATE OR REPLACE FUNCTION redline_private.read_passages(tenant text, version bigint)
RETURNS TABLE (
    ordinal integer, start_offset integer, end_offset integer, page integer, section text,
    text text, norm_hash text, words text
) LANGUAGE plpython3u STABLE COST 10000 AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.reading").passages(plpy, tenant, version)
$$;

CREATE OR REPLACE VIEW redline.passages AS
SELECT v.tenant, d.name AS document, v.version_id, p.ordinal, p.start_offset, p.end_offset,
       p.page, p.section, p.text, p.norm_hash, p.words
FROM redline_private.versions AS v
JOIN redline_private.documents AS d ON d.tenant = v.tenant AND d.document_id = v.document_id
CROSS JOIN LATERAL redline_private.read_passages(v.tenant, v.version_id) AS p;
COMMENT ON VIEW redline.passages IS
    'The paragraphs, list items and table rows of each version. In order, their texts are the body. Filter by version_id or document.';
COMMENT ON COLUMN redline.passages.words IS 'Its text on one line, without page furniture.';
