-- Who is calling, and for which tenant.

CREATE OR REPLACE FUNCTION redline_private.caller() RETURNS name
LANGUAGE sql STABLE AS $$
    -- Inside a definer function current_user is its owner. Only SET ROLE can change this setting.
    SELECT coalesce(nullif(current_setting('role'), 'none')::name, session_user)
$$;

-- For the record, not for access. SET ROLE hides no one but a superuser, who can pose as anybody.
CREATE OR REPLACE FUNCTION redline_private.actor() RETURNS text
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF redline_private.caller() = session_user THEN
        RETURN concat_ws(' as ', CASE WHEN current_setting('is_superuser')::boolean
            THEN nullif(current_setting('redline.os_user', true), '') END, session_user);
    END IF;
    RETURN (SELECT concat_ws(' as ', CASE WHEN NOT rolsuper THEN rolname END, redline_private.caller())
            FROM pg_roles WHERE rolname = session_user);
END $$;

CREATE OR REPLACE FUNCTION redline_private.is_admin() RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT pg_has_role(redline_private.caller(), 'redline_admin', 'USAGE')
$$;

CREATE OR REPLACE FUNCTION redline_private.require_admin() RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF NOT redline_private.is_admin() THEN
        RAISE EXCEPTION 'role "%" is not an administrator of pgredline', redline_private.caller()
            USING ERRCODE = 'RL302', HINT = 'Superusers and members of redline_admin are.';
    END IF;
END $$;

-- The present name of the role that a row of `access` was written for; NULL if it is gone. An oid
-- that came into another table untranslated counts only while it has the name that it had.
-- A policy calls this and the next, so their names are bound now and not by the reader's search path.
CREATE OR REPLACE FUNCTION redline_private.grantee_name(
    role text, grantee regrole, bound_oid oid, bound_table oid
) RETURNS text LANGUAGE sql STABLE PARALLEL SAFE
RETURN (
    SELECT r.rolname::text FROM pg_roles AS r
    WHERE r.oid = grantee::oid AND (r.rolname = role OR r.oid <> bound_oid
                                    OR bound_table = to_regclass('redline_private.access')::oid));

CREATE OR REPLACE FUNCTION redline_private.holds_grant(who name, grantee text) RETURNS boolean
LANGUAGE sql STABLE PARALLEL SAFE
RETURN pg_has_role(who, to_regrole(quote_ident(grantee)), 'USAGE')
    AND pg_has_role(to_regrole(quote_ident(grantee)), 'redline_user', 'USAGE');

-- The tenants granted to the caller at this level or above. An administrator needs no grant.
CREATE OR REPLACE FUNCTION redline_private.granted_tenants(level text) RETURNS text[]
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(
        SELECT DISTINCT a.tenant FROM redline_private.access AS a
        WHERE a.level IN (granted_tenants.level, 'writer')
            AND redline_private.holds_grant(redline_private.caller(), redline_private.grantee_name(
                a.role, a.grantee, a.bound_oid, a.bound_table))
        ORDER BY 1);
END $$;

CREATE OR REPLACE FUNCTION redline_private.tenant_for(tenant text, level text) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    readable text[];
BEGIN
    IF tenant !~ '\S' OR length(tenant) > 100 THEN
        RAISE EXCEPTION 'the tenant''s name is blank or too long'
            USING ERRCODE = 'RL001', HINT = 'Use 1 to 100 characters.';
    END IF;
    IF redline_private.is_admin() THEN
        RETURN coalesce(tenant, 'default');
    END IF;
    IF tenant IS NULL THEN
        readable := redline_private.granted_tenants('reader');
        IF cardinality(readable) > 1 AND 'default' <> ALL (readable) THEN
            RAISE EXCEPTION 'role "%" has several tenants: %',
                    redline_private.caller(), array_to_string(readable, ', ')
                USING ERRCODE = 'RL303', HINT = 'Name one with tenant => ''...'' or --tenant.';
        END IF;
        tenant := CASE cardinality(readable) WHEN 1 THEN readable[1] ELSE 'default' END;
    END IF;
    PERFORM FROM redline_private.access AS a
    WHERE a.tenant = tenant_for.tenant AND a.level IN (tenant_for.level, 'writer')
        AND redline_private.holds_grant(redline_private.caller(), redline_private.grantee_name(
            a.role, a.grantee, a.bound_oid, a.bound_table));
    IF NOT FOUND THEN  -- The same words whether or not the tenant exists.
        RAISE EXCEPTION 'role "%" is not a % of tenant "%"', redline_private.caller(), level, tenant
            USING ERRCODE = 'RL301',
                HINT = format('An administrator can allow it: SELECT redline.grant_access(%L, %L, %L);',
                              redline_private.caller(), level, tenant);
    END IF;
    RETURN tenant;
END $$;

-- For a call that works across tenants: the one named, else all that the caller has at this level.
-- NULL stands for every tenant.
CREATE OR REPLACE FUNCTION redline_private.served_tenants(tenant text, level text) RETURNS text[]
LANGUAGE plpgsql STABLE AS $$
DECLARE
    granted text[];
BEGIN
    IF tenant IS NULL AND redline_private.is_admin() THEN
        RETURN NULL;
    ELSIF tenant IS NULL THEN
        granted := nullif(redline_private.granted_tenants(level), '{}');
    END IF;
    RETURN coalesce(granted, ARRAY[redline_private.tenant_for(tenant, level)]);
END $$;

CREATE OR REPLACE FUNCTION redline.current_tenant(tenant text DEFAULT NULL) RETURNS text
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN redline_private.tenant_for(tenant, 'reader');
END $$;
COMMENT ON FUNCTION redline.current_tenant IS
    'The tenant that a call acts for: the one named, else the caller''s only tenant, else ''default''. An error if the caller may not read it.';
