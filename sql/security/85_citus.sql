-- Spreads the tenants over a Citus cluster. `install --citus` asks for it once; from then on every
-- upgrade does it for whatever is new.

CREATE OR REPLACE FUNCTION redline_private.distribute() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    routine record;
BEGIN
    IF to_regclass('pg_catalog.pg_dist_partition') IS NULL THEN
        RAISE feature_not_supported USING
            MESSAGE = format('Database %I does not have the citus extension.', current_database()),
            HINT = 'Run CREATE EXTENSION citus on every node, add the workers with citus_add_node,'
                   ' and install on the coordinator.';
    END IF;
    IF EXISTS (SELECT FROM pg_trigger WHERE tgfoid = 'redline.track_row'::regproc) THEN
        RAISE feature_not_supported USING
            MESSAGE = 'This database has tracked tables, and redline.track does not work on Citus.',
            HINT = 'Call redline.untrack for each row of redline.tracked_tables first.';
    END IF;

    -- A definer function reaches the workers as its owner, and sends them rows with COPY, which
    -- row security refuses. The owner's policy lets it at every row anyway.
    ALTER ROLE redline_owner LOGIN BYPASSRLS;
    -- Citus allows a policy no subquery, and a call for each row would be slow. Folded into a
    -- constant instead, the tenants also spare a query the shards of all others. Workers plan
    -- each query anew; `replan_readers` sees to the coordinator's plans.
    ALTER FUNCTION redline_private.visible_tenants
        IMMUTABLE SET citus.allow_nested_distributed_execution = on;
    -- It may stand in a query's filter, and so be called on a shard.
    ALTER FUNCTION redline.current_tenant SET citus.allow_nested_distributed_execution = on;

    PERFORM redline_private.distribute_tables();
    FOR routine IN
        SELECT p.oid::regprocedure AS name, p.proretset AS gives_rows
        FROM pg_proc AS p JOIN pg_language AS l ON l.oid = p.prolang
        WHERE p.pronamespace = 'redline_private'::regnamespace AND l.lanname = 'plpython3u'
            AND p.proargnames[1] = 'tenant'
    LOOP
        IF routine.gives_rows THEN  -- A view calls it on the tenant's shard, where it reads on.
            EXECUTE format('ALTER FUNCTION %s SET citus.allow_nested_distributed_execution = on',
                           routine.name);
        ELSE  -- The engine goes to the data.
            PERFORM create_distributed_function(
                routine.name, 'tenant', 'redline_private.documents', force_delegation => true);
        END IF;
    END LOOP;
END $$;

CREATE OR REPLACE FUNCTION redline_private.replan_readers() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF redline_private.is_distributed() THEN
        -- Rewriting its catalog row drops the cached plans that it was folded into.
        ALTER FUNCTION redline_private.visible_tenants IMMUTABLE;
    END IF;
END $$;

SELECT redline_private.distribute() WHERE redline_private.is_distributed();

-- Citus copies a table to a new node in binary, which leaves the coordinator's oids in the grants.
SELECT redline_private.refresh_grants(rewrite_all => redline_private.is_distributed());
