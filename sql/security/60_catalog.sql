-- The files from here on protect whatever the catalog holds, so a new object needs no grants of
-- its own. They alter only what is not yet as it should be: an upgrade must not lock the tables.

CREATE OR REPLACE FUNCTION redline_private.tables() RETURNS SETOF regclass
LANGUAGE sql STABLE AS $$
    SELECT oid::regclass FROM pg_class
    WHERE relnamespace = 'redline_private'::regnamespace AND relkind = 'r'
        AND relname !~ '_\d+$'  -- a Citus shard
$$;

CREATE OR REPLACE FUNCTION redline_private.tenant_tables() RETURNS SETOF regclass
LANGUAGE sql STABLE AS $$
    SELECT tab FROM redline_private.tables() AS tab
    JOIN pg_attribute ON attrelid = tab AND attname = 'tenant'
$$;

CREATE OR REPLACE FUNCTION redline_private.run_all(statements text[]) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    statement text;
BEGIN
    FOREACH statement IN ARRAY statements LOOP
        EXECUTE statement;
    END LOOP;
END $$;

-- The length of the longest path of foreign keys that leads from the table.
CREATE OR REPLACE FUNCTION redline_private.depth_of(tab regclass) RETURNS integer
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT coalesce(max(redline_private.depth_of(confrelid)) + 1, 0) FROM pg_constraint
            WHERE conrelid = tab AND contype = 'f' AND confrelid <> tab);
END $$;

CREATE OR REPLACE FUNCTION redline_private.is_on_citus(tab regclass) RETURNS boolean
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF to_regclass('pg_catalog.pg_dist_partition') IS NULL THEN
        RETURN false;
    END IF;
    RETURN EXISTS (SELECT FROM pg_dist_partition WHERE logicalrelid = tab AND partmethod = 'h');
END $$;

-- Creates a table's POLICY or TRIGGER. Its comment holds the definition, so that it is made again,
-- and its table locked, only when that has changed.
CREATE OR REPLACE FUNCTION redline_private.define_on(
    tab regclass, kind text, name text, definition text
) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF definition IS DISTINCT FROM (CASE kind
        WHEN 'POLICY' THEN (SELECT obj_description(oid, 'pg_policy') FROM pg_policy
                            WHERE polrelid = tab AND polname = name)
        ELSE (SELECT obj_description(oid, 'pg_trigger') FROM pg_trigger
              WHERE tgrelid = tab AND tgname = name) END)
    THEN
        EXECUTE format('DROP %s IF EXISTS %I ON %s', kind, name, tab);
        EXECUTE format('CREATE %s %I %s', kind, name, definition);
        EXECUTE format('COMMENT ON %s %I ON %s IS %L', kind, name, tab, definition);
    END IF;
END $$;
