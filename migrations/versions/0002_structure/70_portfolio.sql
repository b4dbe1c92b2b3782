-- It has no key, and logical replication must be able to name a row that is deleted.
ALTER TABLE redline_private.records REPLICA IDENTITY FULL;

-- Edits leave the log: a pair's digest has them all in one row, and says whether they count.
DELETE FROM redline_private.records WHERE is_edit;
DELETE FROM redline_private.batches WHERE is_edit;
-- From now on only a clause with many records has a total, and that may be zero.
DELETE FROM redline_private.totals WHERE is_edit OR total < 32;

DROP INDEX redline_private.records_by_document;
DROP INDEX redline_private.records_by_key;
ALTER TABLE redline_private.records DROP is_edit;
ALTER TABLE redline_private.batches DROP CONSTRAINT batches_pkey, DROP is_edit, DROP size;
ALTER TABLE redline_private.totals DROP CONSTRAINT totals_pkey, DROP is_edit;

-- As with changes, the integer leads.
CREATE INDEX records_by_key ON redline_private.records (key_hash, tenant, filed_on, version_id);
CREATE INDEX records_by_document ON redline_private.records (document_id);
ALTER TABLE redline_private.batches ADD CONSTRAINT batches_pkey PRIMARY KEY (tenant, batch_id);
ALTER TABLE redline_private.totals ADD CONSTRAINT totals_pkey PRIMARY KEY (key_hash, tenant);

DROP FUNCTION IF EXISTS redline_private.passage_key;
DROP FUNCTION IF EXISTS redline_private.record_clauses;
DROP FUNCTION IF EXISTS redline_private.count_carrier;
DROP FUNCTION IF EXISTS redline_private.owe_totals;
DROP FUNCTION IF EXISTS redline_private.fold_batches;
