-- Owners and grants, for everything that the files before this one made.

ALTER SCHEMA redline OWNER TO redline_owner;
ALTER SCHEMA redline_private OWNER TO redline_owner;

SELECT redline_private.run_all(ARRAY(
    SELECT format('ALTER %s %s OWNER TO redline_owner', kind, name)
    FROM (
        -- Indexes and serial columns' sequences follow their table.
        SELECT 'TABLE', oid::regclass::text, relnamespace, relowner FROM pg_class
        WHERE relkind IN ('r', 'v') OR relkind = 'S' AND NOT EXISTS (
            SELECT FROM pg_depend
            WHERE classid = pg_class.tableoid AND objid = pg_class.oid AND deptype IN ('a', 'i'))
        UNION ALL
        SELECT 'ROUTINE', oid::regprocedure::text, pronamespace, proowner FROM pg_proc
        UNION ALL
        SELECT 'TYPE', t.oid::regtype::text, typnamespace, typowner
        FROM pg_type AS t LEFT JOIN pg_class AS c ON c.oid = t.typrelid
        WHERE typtype IN ('d', 'e') OR relkind = 'c'
    ) AS objects (kind, name, schema, owner)
    WHERE schema IN ('redline'::regnamespace, 'redline_private'::regnamespace)
        AND owner <> 'redline_owner'::regrole
));

REVOKE ALL ON SCHEMA redline, redline_private FROM PUBLIC;
REVOKE ALL ON ALL TABLES IN SCHEMA redline, redline_private FROM PUBLIC;
REVOKE ALL ON ALL SEQUENCES IN SCHEMA redline, redline_private FROM PUBLIC;
REVOKE ALL ON ALL ROUTINES IN SCHEMA redline, redline_private FROM PUBLIC;

-- Each public function checks its caller's level itself.
GRANT USAGE ON SCHEMA redline, redline_private TO redline_user;
GRANT SELECT ON ALL TABLES IN SCHEMA redline TO redline_user;
GRANT EXECUTE ON ALL ROUTINES IN SCHEMA redline TO redline_user;

-- Views and policies run as their reader, who therefore needs what they read and call.
SELECT redline_private.run_all(ARRAY(
    WITH RECURSIVE used AS (
        SELECT d.refclassid AS catalog, d.refobjid AS object FROM pg_depend AS d
        LEFT JOIN pg_rewrite AS r ON (r.tableoid, r.oid) = (d.classid, d.objid)
        LEFT JOIN pg_policy AS p ON (p.tableoid, p.oid) = (d.classid, d.objid)
        JOIN pg_class AS c ON c.oid = coalesce(r.ev_class, p.polrelid)
        WHERE c.relnamespace IN ('redline'::regnamespace, 'redline_private'::regnamespace)
            AND d.refobjid IS DISTINCT FROM p.polrelid
        UNION SELECT 'pg_proc'::regclass, 'redline_private.load_engine'::regproc
        UNION  -- What those functions call, where their bodies are SQL that the catalog knows.
        SELECT d.refclassid, d.refobjid FROM used JOIN pg_depend AS d
            ON (d.classid, d.objid) = (catalog, object) AND d.refclassid = catalog
        WHERE catalog = 'pg_proc'::regclass
    )
    SELECT format('GRANT SELECT ON %s TO redline_user', oid::regclass)
    FROM used JOIN pg_class ON (pg_class.tableoid, oid) = (catalog, object)
    WHERE relnamespace = 'redline_private'::regnamespace AND relkind IN ('r', 'v')
    UNION ALL
    SELECT format(statement, p.oid::regprocedure)
    FROM used JOIN pg_proc AS p ON (p.tableoid, p.oid) = (catalog, object)
    JOIN pg_language AS l ON l.oid = p.prolang,
    LATERAL (
        SELECT 'GRANT EXECUTE ON FUNCTION %s TO redline_user'
        -- What these compile and prepare is shared by a connection's roles, so a reader's
        -- search path must have no say in it.
        UNION ALL SELECT 'ALTER FUNCTION %s SET search_path = pg_catalog, pg_temp'
        WHERE l.lanname <> 'sql'
    ) AS statements (statement)
    WHERE pronamespace = 'redline_private'::regnamespace
));
