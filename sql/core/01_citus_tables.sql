-- On Citus, an upgrade's new tables must be distributed before any view can name them.

CREATE OR REPLACE FUNCTION redline_private.is_distributed() RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF to_regclass('pg_catalog.pg_dist_partition') IS NULL THEN
        RETURN false;
    END IF;
    RETURN EXISTS (SELECT FROM pg_dist_partition
                   WHERE logicalrelid = 'redline_private.documents'::regclass AND partmethod = 'h');
END $$;

-- Parents come before the tables that refer to them.
CREATE OR REPLACE FUNCTION redline_private.distribute_tables() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    tab regclass;
    first regclass := 'redline_private.documents';
    moved regclass[] := '{}';
BEGIN
    FOR tab IN
        SELECT t FROM redline_private.tenant_tables() AS t
        WHERE t NOT IN (SELECT logicalrelid FROM pg_dist_partition)
        ORDER BY t <> first, redline_private.depth_of(t), t::text
    LOOP
        IF tab = 'redline_private.access'::regclass THEN
            PERFORM create_reference_table(tab);  -- Every node's policies read it.
        ELSE
            -- Citus allows it no subquery. The installation goes on to make it again, without.
            EXECUTE format('DROP POLICY IF EXISTS granted_tenants ON %s', tab);
            PERFORM create_distributed_table(
                tab, 'tenant', colocate_with => CASE tab WHEN first THEN 'none' ELSE first::text END);
        END IF;
        moved := moved || tab;
    END LOOP;

    -- Citus copies existing rows and leaves the originals, where no purge would reach them.
    SET LOCAL session_replication_role = replica;  -- past the append-only triggers
    PERFORM truncate_local_data_after_distributing_table(t) FROM unnest(moved) AS t;
    SET LOCAL session_replication_role = DEFAULT;
END $$;

SELECT redline_private.distribute_tables() WHERE redline_private.is_distributed();
