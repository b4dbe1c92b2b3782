-- Which role may read or write which tenant.

CREATE OR REPLACE VIEW redline.access AS
SELECT tenant, role, level, granted_by, granted_at FROM redline_private.access;
COMMENT ON VIEW redline.access IS
    'One row per role and tenant. Administrators see every grant, other roles their own.';
COMMENT ON COLUMN redline.access.tenant IS 'The tenant that the role may use.';
COMMENT ON COLUMN redline.access.role IS 'The role. Members that inherit from it have the same access.';
COMMENT ON COLUMN redline.access.level IS 'reader or writer.';
COMMENT ON COLUMN redline.access.granted_by IS 'The administrator who set this level.';
COMMENT ON COLUMN redline.access.granted_at IS 'When this level was set.';

CREATE OR REPLACE FUNCTION redline.grant_access(role name, level text, tenant text DEFAULT NULL)
RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    actor text := redline_private.actor();
BEGIN
    PERFORM redline_private.require_admin(), redline_private.require('role', role IS NOT NULL);
    tenant := redline_private.tenant_for(tenant, 'writer');
    IF level IS NULL OR level NOT IN ('reader', 'writer') THEN
        RAISE EXCEPTION 'there is no level %', quote_nullable(level)
            USING ERRCODE = 'RL001', HINT = 'Pass ''reader'' or ''writer''.';
    END IF;
    IF role IN ('redline_user', 'redline_admin', 'redline_owner')
        OR to_regrole(quote_ident(role)) IS NULL
    THEN
        RAISE EXCEPTION 'role "%" does not exist, or is one of pgredline''s own', role
            USING ERRCODE = 'RL304', HINT = 'Name a role that was made with CREATE ROLE.';
    END IF;

    IF NOT pg_has_role(role, 'redline_user', 'MEMBER') THEN
        -- Any rows are those of a dropped role of the same name.
        DELETE FROM redline_private.access AS a WHERE a.role = grant_access.role;
    END IF;
    -- Directly, so that the grant outlasts the role's membership of any group.
    IF NOT EXISTS (SELECT FROM pg_auth_members
                   WHERE roleid = 'redline_user'::regrole AND member = to_regrole(quote_ident(role)))
    THEN
        EXECUTE format('GRANT redline_user TO %I', role);
    END IF;
    IF NOT pg_has_role(role, 'redline_user', 'USAGE') THEN
        RAISE EXCEPTION 'role "%" is NOINHERIT, so it could not use the access', role
            USING ERRCODE = 'RL304', HINT = 'Grant the access to a role that it can SET ROLE to.';
    END IF;

    INSERT INTO redline_private.access VALUES (tenant, role, level, actor, now())
    ON CONFLICT ON CONSTRAINT access_pkey DO UPDATE
    SET level = excluded.level, granted_by = excluded.granted_by, granted_at = excluded.granted_at;
    PERFORM redline_private.replan_readers();
END $$;
COMMENT ON FUNCTION redline.grant_access IS
    'Makes a role a ''reader'' or a ''writer'' of the tenant, replacing its level there. For administrators.';

-- The role stays in redline_user, which shows it nothing and which another database may rely on.
CREATE OR REPLACE FUNCTION redline.revoke_access(role name, tenant text DEFAULT NULL)
RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM redline_private.require_admin(), redline_private.require('role', role IS NOT NULL);
    tenant := redline_private.tenant_for(tenant, 'writer');
    DELETE FROM redline_private.access AS a
    WHERE a.tenant = revoke_access.tenant AND a.role = revoke_access.role;
    -- Silence would let a misspelt name pass for a revocation.
    IF NOT FOUND THEN
        RAISE EXCEPTION 'role "%" has no grant for tenant "%"', role, tenant
            USING ERRCODE = 'RL304', HINT = 'redline.access lists the grants.';
    END IF;
    PERFORM redline_private.replan_readers();
END $$;
COMMENT ON FUNCTION redline.revoke_access IS
    'Ends a role''s access to the tenant, in open connections too. For administrators.';
