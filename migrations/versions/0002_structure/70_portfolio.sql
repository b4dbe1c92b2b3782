-- It has no key, and logical replication must be able to name a row that is deleted.
ALTER TABLE redline_private.records REPLICA IDENTITY FULL;
