"""Walks the catalog, so that a new object without protection or a comment fails.

Each rule is a query for the objects that break it, and a slip that it must catch.
"""

from pgredline.install.apply import install
from queries import column, rows

OURS = "('redline'::regnamespace, 'redline_private'::regnamespace)"
RELATIONS = f"pg_class AS c WHERE relnamespace IN {OURS}"
ROUTINES = f"pg_proc AS p WHERE pronamespace IN {OURS}"
PUBLIC = "'redline'::regnamespace"
HAS_TENANT = "EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attname = 'tenant')"
TENANT_FIRST = "(SELECT attname FROM pg_attribute WHERE attrelid = {} AND attnum = {}) = 'tenant'"
PINNED = "coalesce('search_path=pg_catalog, pg_temp' = ANY (proconfig), false)"
NEW_TABLE = "CREATE TABLE redline_private.slip (id integer PRIMARY KEY, tenant text)"
NEW_VIEW = "CREATE VIEW redline.slip AS SELECT 1 AS slip"
NEW_FUNCTION = "CREATE FUNCTION redline.slip() RETURNS int SECURITY DEFINER RETURN 1"

RULES = {
    "a role without powers owns everything": (
        f"""SELECT name FROM (
            SELECT relname, relowner FROM {RELATIONS} UNION SELECT proname, proowner FROM {ROUTINES}
            UNION SELECT typname, typowner FROM pg_type WHERE typnamespace IN {OURS}
            UNION SELECT nspname, nspowner FROM pg_namespace WHERE oid IN {OURS}
        ) AS objects (name, owner) JOIN pg_roles ON oid = owner
        WHERE rolname <> 'redline_owner' OR rolsuper OR rolbypassrls OR rolcreaterole""",
        NEW_VIEW,
    ),
    "PUBLIC can do nothing": (
        f"""SELECT name FROM (
            SELECT relname, relacl FROM {RELATIONS}
            UNION SELECT proname, coalesce(proacl, acldefault('f', proowner)) FROM {ROUTINES}
            UNION SELECT nspname, nspacl FROM pg_namespace WHERE oid IN {OURS}
        ) AS objects (name, acl), aclexplode(acl) WHERE grantee = 0""".replace(
            "UNION", "UNION ALL"
        ),
        NEW_FUNCTION,
    ),
    "only the owner writes": (
        f"""SELECT relname FROM {RELATIONS} AND relkind IN ('r', 'v') AND (
            has_table_privilege('redline_admin', oid, 'DELETE, TRUNCATE, TRIGGER')
            OR has_any_column_privilege('redline_admin', oid, 'INSERT, UPDATE, REFERENCES'))""",
        f"{NEW_TABLE}; GRANT UPDATE (id) ON redline_private.slip TO redline_user",
    ),
    "tenants' tables force row security": (
        f"""SELECT relname FROM {RELATIONS} AND relkind = 'r' AND {HAS_TENANT} AND NOT (
            relrowsecurity AND relforcerowsecurity
            AND (SELECT count(*) FROM pg_policy WHERE polrelid = c.oid) = 2)""",
        f"{NEW_TABLE}; ALTER TABLE redline_private.slip ENABLE ROW LEVEL SECURITY",
    ),
    "no table is readable without row security": (
        f"""SELECT relname FROM {RELATIONS} AND relkind IN ('r', 'm', 'p') AND relname <> 'settings'
        AND NOT relrowsecurity AND has_any_column_privilege('redline_user', oid, 'SELECT')""",
        f"{NEW_TABLE}; GRANT SELECT ON redline_private.slip TO redline_user",
    ),
    "views run as their reader": (
        f"""SELECT relname FROM {RELATIONS} AND relkind = 'v'
        AND NOT coalesce('security_invoker=true' = ANY (reloptions), false)""",
        NEW_VIEW,
    ),
    "definer functions pin their search path": (
        f"SELECT proname FROM {ROUTINES} AND prosecdef AND NOT {PINNED}",
        NEW_FUNCTION,
    ),
    "definer functions check their caller": (
        f"""SELECT proname FROM {ROUTINES} AND prosecdef
        AND prosrc !~ 'redline_private.(tenant_for|require_admin|served_tenants|standing_claim)'
        AND proname NOT IN ('diff_text', 'clause_key')  -- They read nothing of any tenant.
        AND proname <> 'track_row'  -- It acts for the tenant that redline.track checked.
        """,
        NEW_FUNCTION,
    ),
    "the private functions that users may call only read, as the user": (
        f"""SELECT proname FROM {ROUTINES} AND pronamespace <> {PUBLIC}
        AND has_function_privilege('redline_admin', oid, 'EXECUTE')
        AND (prosecdef OR provolatile = 'v' OR NOT {PINNED}
             AND prolang <> (SELECT oid FROM pg_language WHERE lanname = 'sql'))""",
        "CREATE FUNCTION redline_private.slip() RETURNS int VOLATILE RETURN 1",
    ),
    "no search path has a say in a policy": (
        f"""SELECT proname FROM {ROUTINES} AND prosqlbody IS NULL AND NOT {PINNED}
        AND oid IN (SELECT refobjid FROM pg_depend
                    WHERE (classid, refclassid) = ('pg_policy'::regclass, 'pg_proc'::regclass))""",
        "CREATE FUNCTION redline.slip() RETURNS boolean LANGUAGE sql AS 'SELECT true';"
        " CREATE POLICY slip ON redline_private.audit USING (redline.slip())",
    ),
    "public objects have comments": (
        f"""SELECT name FROM (
            SELECT relname, obj_description(oid, 'pg_class') FROM pg_class
            WHERE relnamespace = {PUBLIC} AND relkind <> 'c'
            UNION SELECT typname, obj_description(t.oid, 'pg_type') FROM pg_type AS t
            JOIN pg_class AS c ON c.oid = typrelid WHERE typnamespace = {PUBLIC} AND relkind = 'c'
            UNION SELECT proname, obj_description(oid, 'pg_proc') FROM pg_proc
            WHERE pronamespace = {PUBLIC}
        ) AS objects (name, comment) WHERE comment IS NULL""",
        NEW_FUNCTION,
    ),
    "public columns have comments": (
        f"""SELECT relname || '.' || attname FROM pg_class JOIN pg_attribute ON attrelid = oid
        WHERE relnamespace = {PUBLIC} AND relkind = 'v' AND col_description(oid, attnum) IS NULL""",
        NEW_VIEW,
    ),
    "public functions have no overloads": (
        f"SELECT proname FROM pg_proc WHERE pronamespace = {PUBLIC} GROUP BY 1 HAVING count(*) > 1",
        f"{NEW_FUNCTION}; CREATE FUNCTION redline.slip(int) RETURNS int RETURN 1",
    ),
    "every unique key can be distributed": (
        f"""SELECT indexrelid::regclass::text FROM pg_index, {RELATIONS} AND c.oid = indrelid
        AND {HAS_TENANT} AND (indisunique OR indisexclusion)
        AND NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = indrelid
                        AND attname = 'tenant' AND attnum = ANY (indkey))""",
        NEW_TABLE,
    ),
    "every foreign key can be distributed": (
        f"""SELECT conname FROM pg_constraint WHERE connamespace IN {OURS} AND contype = 'f'
        AND EXISTS (SELECT FROM pg_attribute
                    WHERE attrelid IN (conrelid, confrelid) AND attname = 'tenant')
        AND NOT ({TENANT_FIRST.format("conrelid", "conkey[1]")}
                 AND {TENANT_FIRST.format("confrelid", "confkey[1]")})""",
        f"{NEW_TABLE}; ALTER TABLE redline_private.slip ADD FOREIGN KEY (tenant)"
        " REFERENCES redline_private.settings",
    ),
}


def test_every_object_keeps_the_rules(db):
    breaches = {rule: column(db, query) for rule, (query, _) in RULES.items()}

    assert {rule: names for rule, names in breaches.items() if names} == {}


def test_each_rule_catches_its_slip(db):
    for rule, (query, slip) in RULES.items():
        with db.transaction(force_rollback=True):
            db.execute(slip)
            assert any("slip" in name for name in column(db, query)), rule


def test_installing_protects_a_new_table_and_view(db, dsn, login):
    reader = login(acme="reader")
    db.execute("""
        CREATE TABLE redline_private.later AS VALUES ('acme'), ('zenith');
        ALTER TABLE redline_private.later RENAME column1 TO tenant;
        CREATE VIEW redline.later AS TABLE redline_private.later
    """)
    install(dsn)

    assert rows(reader, "TABLE redline.later") == [{"tenant": "acme"}]
