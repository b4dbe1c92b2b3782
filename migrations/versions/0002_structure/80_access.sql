-- A grant belongs to the role itself. A regrole follows a rename, means nothing once the role is
-- dropped, and is dumped by name. `role` is now the name that it had when the row was written.
--
-- A dropped role is dumped as its bare oid, which another cluster may have given to someone else.
-- The two plain oids, which a restore does not translate, tell that case apart.
ALTER TABLE redline_private.access ADD COLUMN grantee regrole;
ALTER TABLE redline_private.access ADD COLUMN bound_oid oid;  -- the role's, when the row was written
ALTER TABLE redline_private.access ADD COLUMN bound_table oid;  -- this table's, at that time

CREATE TABLE redline_private.access_log (
    tenant text NOT NULL,
    entry_id bigserial,
    at timestamptz NOT NULL,
    actor text NOT NULL,
    event text NOT NULL CONSTRAINT access_event_is_known
        CHECK (event IN ('granted', 'revoked', 'role_renamed', 'role_dropped')),
    role text NOT NULL,
    level text NOT NULL,
    former_role text,
    PRIMARY KEY (tenant, entry_id)
);

DROP FUNCTION IF EXISTS redline_private.served_tenants(text);
