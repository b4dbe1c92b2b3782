CREATE OR REPLACE VIEW redline.attention AS
SELECT i.tenant, d.name AS document, d.proceeding, i.kind, i.status, i.subject, i.reason,
       i.pair_id, i.before_version, i.after_version, i.occurrences, i.at
FROM redline_private.open_items AS i
JOIN redline_private.documents AS d ON d.tenant = i.tenant AND d.document_id = i.document_id;
COMMENT ON VIEW redline.attention IS
    'One row per pair that was not compared and will not be, per refused ingest and per failed fetch, until it is put right.';
COMMENT ON COLUMN redline.attention.tenant IS 'The tenant that owns the document.';
COMMENT ON COLUMN redline.attention.document IS 'The document whose history has the gap.';
COMMENT ON COLUMN redline.attention.proceeding IS 'The document''s proceeding, if it has one.';
COMMENT ON COLUMN redline.attention.kind IS 'pair, ingest or fetch.';
COMMENT ON COLUMN redline.attention.status IS 'refused, failed, cancelled, or held until redline.accept.';
COMMENT ON COLUMN redline.attention.subject IS 'The two versions, the file''s name or the URL.';
COMMENT ON COLUMN redline.attention.reason IS 'What went wrong the last time.';
COMMENT ON COLUMN redline.attention.pair_id IS 'The pair, for redline.retry; NULL for other kinds.';
COMMENT ON COLUMN redline.attention.before_version IS 'The pair''s earlier version.';
COMMENT ON COLUMN redline.attention.after_version IS 'The pair''s later version.';
COMMENT ON COLUMN redline.attention.occurrences IS 'How often this ingest or fetch went wrong; 1 for a pair.';
COMMENT ON COLUMN redline.attention.at IS 'When it last went wrong.';

COMMENT ON COLUMN redline.documents.attention_count IS 'How many rows the document has in redline.attention.';

CREATE OR REPLACE VIEW redline.proceedings AS
SELECT d.tenant, d.proceeding, count(DISTINCT d.document_id)::integer AS document_count,
       count(i.kind)::integer AS attention_count
FROM redline_private.documents AS d
LEFT JOIN redline_private.open_items AS i ON i.tenant = d.tenant AND i.document_id = d.document_id
WHERE d.proceeding IS NOT NULL
GROUP BY d.tenant, d.proceeding;
COMMENT ON VIEW redline.proceedings IS 'One row per proceeding of a tenant.';
COMMENT ON COLUMN redline.proceedings.tenant IS 'The tenant that owns the proceeding.';
COMMENT ON COLUMN redline.proceedings.proceeding IS 'The proceeding''s name, such as a docket number.';
COMMENT ON COLUMN redline.proceedings.document_count IS 'How many documents it has.';
COMMENT ON COLUMN redline.proceedings.attention_count IS 'How many rows its documents have in redline.attention.';
