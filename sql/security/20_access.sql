-- Which role may read or write which tenant.

CREATE OR REPLACE VIEW redline.access AS
SELECT tenant, redline_private.grantee_name(role, grantee, bound_oid, bound_table) AS role,
       level, granted_by, granted_at
FROM redline_private.access
WHERE redline_private.grantee_name(role, grantee, bound_oid, bound_table) IS NOT NULL;
COMMENT ON VIEW redline.access IS
    'One row per role and tenant. Administrators see every grant, other roles their own.';
COMMENT ON COLUMN redline.access.tenant IS 'The tenant that the role may use.';
COMMENT ON COLUMN redline.access.role IS 'The role. Members that inherit from it have the same access.';
COMMENT ON COLUMN redline.access.level IS 'reader or writer.';
COMMENT ON COLUMN redline.access.granted_by IS 'The administrator who set this level.';
COMMENT ON COLUMN redline.access.granted_at IS 'When this level was set.';

CREATE OR REPLACE VIEW redline.access_log AS
SELECT tenant, entry_id, at, actor, event, role, level, former_role FROM redline_private.access_log;
COMMENT ON VIEW redline.access_log IS 'One row per change to who may use a tenant.';
COMMENT ON COLUMN redline.access_log.tenant IS 'The tenant whose access changed.';
COMMENT ON COLUMN redline.access_log.entry_id IS 'Rises with each entry.';
COMMENT ON COLUMN redline.access_log.at IS 'When it happened, or when a renamed or dropped role was noticed.';
COMMENT ON COLUMN redline.access_log.actor IS 'The administrator whose call recorded it.';
COMMENT ON COLUMN redline.access_log.event IS 'granted, revoked, role_renamed or role_dropped.';
COMMENT ON COLUMN redline.access_log.role IS 'The role, by its name at that time.';
COMMENT ON COLUMN redline.access_log.level IS 'The level that was granted, kept or lost.';
COMMENT ON COLUMN redline.access_log.former_role IS 'A renamed role''s earlier name.';

CREATE OR REPLACE FUNCTION redline_private.log_access(
    tenant text, event text, role text, level text, former_role text DEFAULT NULL
) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    actor text := redline_private.actor();
BEGIN
    INSERT INTO redline_private.access_log (tenant, at, actor, event, role, level, former_role)
    VALUES (tenant, clock_timestamp(), actor, event, role, level, former_role);
END $$;

CREATE OR REPLACE FUNCTION redline_private.write_grant(
    tenant text, role text, level text, granted_by text, granted_at timestamptz
) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM redline_private.access AS a WHERE a.tenant = write_grant.tenant AND a.role = write_grant.role;
    -- As a literal, the role reaches each Citus node by name, and gets that node's oid.
    EXECUTE format('INSERT INTO redline_private.access'
                   ' (tenant, role, level, granted_by, granted_at, grantee, bound_oid, bound_table)'
                   ' VALUES ($1, $2, $3, $4, $5, %L::regrole, $6, $7)', quote_ident(role))
    USING tenant, role, level, granted_by, granted_at,
        to_regrole(quote_ident(role))::oid, to_regclass('redline_private.access')::oid;
END $$;

CREATE OR REPLACE FUNCTION redline_private.is_direct_user(role text) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT EXISTS (SELECT FROM pg_auth_members
                   WHERE roleid = 'redline_user'::regrole AND member = to_regrole(quote_ident(role)))
$$;

-- Writes again the grants whose role was renamed or restored, and deletes those of dropped roles.
-- Afterwards, and to the end of the transaction, `role` is every grantee's name.
CREATE OR REPLACE FUNCTION redline_private.refresh_grants(rewrite_all boolean DEFAULT false)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    here oid := to_regclass('redline_private.access');
    old record;
    kept redline.access[] := '{}';
BEGIN
    PERFORM pg_advisory_xact_lock(redline_private.lock_class('access'), 0);
    FOR old IN
        SELECT a.*, redline_private.grantee_name(a.role, a.grantee, a.bound_oid, a.bound_table) AS name
        FROM redline_private.access AS a ORDER BY a.tenant, a.role
    LOOP
        -- Release 0.1 kept only the name, and put each grantee itself in redline_user.
        IF old.bound_oid IS NULL AND redline_private.is_direct_user(old.role) THEN
            old.name := old.role;
        END IF;
        CONTINUE WHEN NOT rewrite_all AND old.name = old.role
            AND old.bound_oid = to_regrole(quote_ident(old.name))::oid AND old.bound_table = here;
        DELETE FROM redline_private.access AS a WHERE a.tenant = old.tenant AND a.role = old.role;
        IF old.name IS NULL THEN
            PERFORM redline_private.log_access(old.tenant, 'role_dropped', old.role, old.level);
            CONTINUE;
        ELSIF old.name <> old.role THEN
            PERFORM redline_private.log_access(old.tenant, 'role_renamed', old.name, old.level, old.role);
        END IF;
        kept := kept || ROW(old.tenant, old.name, old.level, old.granted_by, old.granted_at)::redline.access;
    END LOOP;
    -- Only now, because two roles may have exchanged names.
    PERFORM redline_private.write_grant(k.tenant, k.role, k.level, k.granted_by, k.granted_at)
    FROM unnest(kept) AS k;
END $$;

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

    PERFORM redline_private.refresh_grants();
    -- Directly, so that the grant outlasts the role's membership of any group.
    IF NOT redline_private.is_direct_user(role) THEN
        EXECUTE format('GRANT redline_user TO %I', role);
    END IF;
    IF NOT pg_has_role(role, 'redline_user', 'USAGE') THEN
        RAISE EXCEPTION 'role "%" is NOINHERIT, so it could not use the access', role
            USING ERRCODE = 'RL304', HINT = 'Grant the access to a role that it can SET ROLE to.';
    END IF;

    PERFORM redline_private.write_grant(tenant, role, level, actor, now());
    PERFORM redline_private.log_access(tenant, 'granted', role, level);
    PERFORM redline_private.replan_readers();
END $$;
COMMENT ON FUNCTION redline.grant_access IS
    'Makes a role a ''reader'' or a ''writer'' of the tenant, replacing its level there. For administrators.';

-- The role stays in redline_user, which shows it nothing and which another database may rely on.
CREATE OR REPLACE FUNCTION redline.revoke_access(role name, tenant text DEFAULT NULL)
RETURNS void LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    lost text;
    is_dropped boolean;  -- A script may revoke after it has dropped the role.
BEGIN
    PERFORM redline_private.require_admin(), redline_private.require('role', role IS NOT NULL);
    tenant := redline_private.tenant_for(tenant, 'writer');
    is_dropped := EXISTS (
        SELECT FROM redline_private.access AS a
        WHERE a.tenant = revoke_access.tenant AND a.role = revoke_access.role
            AND redline_private.grantee_name(a.role, a.grantee, a.bound_oid, a.bound_table) IS NULL);
    PERFORM redline_private.refresh_grants();
    DELETE FROM redline_private.access AS a
    WHERE a.tenant = revoke_access.tenant AND a.role = revoke_access.role RETURNING a.level INTO lost;
    IF FOUND THEN
        PERFORM redline_private.log_access(tenant, 'revoked', role, lost);
    ELSIF NOT is_dropped THEN  -- Silence would let a misspelt name pass for a revocation.
        RAISE EXCEPTION 'role "%" has no grant for tenant "%"', role, tenant
            USING ERRCODE = 'RL304', HINT = 'redline.access lists the grants.';
    END IF;
    PERFORM redline_private.replan_readers();
END $$;
COMMENT ON FUNCTION redline.revoke_access IS
    'Ends a role''s access to the tenant, in open connections too. For administrators.';
