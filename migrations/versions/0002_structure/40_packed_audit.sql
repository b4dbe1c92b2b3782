-- A batch of changes shares one row: its last entry has the ordinary columns, and the entries
-- before that one are in the arrays. redline_private.audit_entries gives each a row of its own.

ALTER TABLE redline_private.audit
    ADD chain_format smallint NOT NULL DEFAULT 1,
    ADD earlier_change_ids text[] COLLATE "C",
    ADD earlier_content_hashes bytea[],
    ADD earlier_chain_hashes bytea[];

-- Hashes do not compress.
DO $$
BEGIN
    ALTER TABLE redline_private.audit
        ALTER earlier_change_ids SET STORAGE EXTERNAL,
        ALTER earlier_content_hashes SET STORAGE EXTERNAL,
        ALTER earlier_chain_hashes SET STORAGE EXTERNAL;
EXCEPTION WHEN feature_not_supported THEN
    NULL;  -- Citus cannot alter this on a distributed table, and it only saves time.
END $$;
