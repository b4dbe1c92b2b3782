-- It has no key, and logical replication must be able to name a row that is deleted.
ALTER TABLE redline_private.records REPLICA IDENTITY FULL;

-- A purge looks for a document's edits too, and no writer looks for its keys any more.
DROP INDEX redline_private.records_by_document;
CREATE INDEX records_by_document ON redline_private.records (document_id);

DROP FUNCTION IF EXISTS redline_private.passage_key;
DROP FUNCTION IF EXISTS redline_private.record_clauses;
DROP FUNCTION IF EXISTS redline_private.count_carrier;

-- From now on only a clause with many records has a total, and that may be zero.
DELETE FROM redline_private.totals WHERE NOT is_edit AND total < 32;
