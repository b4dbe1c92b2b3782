-- Views run with their caller's rights, so these policies hold through users' own views too.
-- The functions run as redline_owner after checking the tenant once. Its policy is a constant,
-- which the planner drops, so they pay nothing for row security.

CREATE OR REPLACE FUNCTION redline_private.visible_tenants() RETURNS text[]
LANGUAGE plpgsql STABLE PARALLEL SAFE SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN ARRAY(SELECT DISTINCT tenant FROM redline_private.access);  -- under its own policy
END $$;

SELECT count(redline_private.define_on(tab, 'POLICY', name, format('ON %s %s', tab, definition)))
FROM redline_private.tenant_tables() AS tab,
LATERAL (VALUES
    ('administrators', 'TO redline_admin USING (true)'),
    ('granted_tenants', format('FOR SELECT TO redline_user USING (%s)', CASE
        WHEN tab = 'redline_private.access'::regclass
            THEN 'redline_private.holds_grant(current_user,'
                 ' redline_private.grantee_name(role, grantee, bound_oid, bound_table))'
        -- The subquery makes it one call a statement, not one a row. Citus allows none.
        WHEN redline_private.is_on_citus(tab) THEN 'tenant = ANY (redline_private.visible_tenants())'
        ELSE 'tenant = ANY ((SELECT redline_private.visible_tenants())::text[])' END))
) AS policies (name, definition);

SELECT redline_private.run_all(ARRAY(
    SELECT format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY', tab)
    FROM redline_private.tenant_tables() AS tab JOIN pg_class ON oid = tab
    WHERE NOT (relrowsecurity AND relforcerowsecurity)
));

SELECT redline_private.run_all(ARRAY(
    SELECT format('ALTER VIEW %s SET (security_invoker = true)', oid::regclass) FROM pg_class
    WHERE relnamespace IN ('redline'::regnamespace, 'redline_private'::regnamespace)
        AND relkind = 'v'
));
