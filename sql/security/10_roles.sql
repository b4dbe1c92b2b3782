-- The three roles. They belong to the cluster, so another database may have made them already.

DO $$
DECLARE
    role record;
BEGIN
    FOR role IN
        SELECT * FROM (VALUES
            ('redline_user', '',
             'May use pgredline, for the tenants that redline.grant_access gave it.'),
            ('redline_admin', 'IN ROLE redline_user',
             'Administers pgredline: every tenant, access, settings and purges.'),
            ('redline_owner', 'IN ROLE redline_admin',
             'Owns pgredline''s objects and runs its functions. Give it no members.')
        ) AS roles (name, membership, purpose)
        WHERE to_regrole(name) IS NULL
    LOOP
        BEGIN
            EXECUTE format('CREATE ROLE %I %s', role.name, role.membership);
            EXECUTE format('COMMENT ON ROLE %I IS %L', role.name, role.purpose);
        EXCEPTION WHEN duplicate_object OR unique_violation THEN
            NULL;  -- An installation into another database was quicker.
        END;
    END LOOP;
    IF NOT pg_has_role('redline_owner', 'redline_user', 'MEMBER WITH ADMIN OPTION') THEN
        GRANT redline_user TO redline_owner WITH ADMIN OPTION;
    END IF;
END
$$;
