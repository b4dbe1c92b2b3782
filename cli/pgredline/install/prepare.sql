-- The installation's own transaction settings, its lock, and what it requires of the server.

SET LOCAL search_path = '';
SET LOCAL standard_conforming_strings = on;
SET LOCAL quote_all_identifiers = off;
SET LOCAL array_nulls = on;
SET LOCAL client_min_messages = warning;
-- These two matter only on Citus. Our triggers read and write nothing.
SET LOCAL citus.multi_shard_modify_mode = 'sequential';
SET LOCAL citus.enable_unsafe_triggers = on;

DO $$
BEGIN
    -- One installation at a time. The key is "redline" in ASCII.
    PERFORM pg_advisory_xact_lock(x'7265646c696e65'::bigint);

    IF current_setting('server_version_num')::integer < 150000 THEN
        RAISE feature_not_supported USING
            MESSAGE = format('This server is PostgreSQL %s; pgredline needs 15 or later.',
                             current_setting('server_version')),
            HINT = 'Upgrade the server, or give no DSN to use the embedded one.';
    END IF;
    IF current_setting('server_encoding') <> 'UTF8' THEN
        RAISE feature_not_supported USING
            MESSAGE = format('Database %I is encoded in %s; pgredline needs UTF8.',
                             current_database(), current_setting('server_encoding')),
            HINT = 'Install into another: CREATE DATABASE redline ENCODING ''UTF8'' TEMPLATE template0;';
    END IF;
    IF NOT EXISTS (SELECT FROM pg_available_extensions WHERE name = 'plpython3u') THEN
        RAISE feature_not_supported USING
            MESSAGE = 'This server does not have PL/Python (plpython3u).',
            HINT = format('Install it on the server (Debian and Ubuntu: apt install postgresql-plpython3-%s). '
                          'Most managed services do not offer it; give no DSN to use the embedded server.',
                          current_setting('server_version_num')::integer / 10000);
    END IF;
    IF NOT current_setting('is_superuser')::boolean THEN
        RAISE insufficient_privilege USING
            MESSAGE = format('Role %I may not install pgredline: only a superuser can create PL/Python functions.',
                             current_user),
            HINT = 'Connect as a superuser, or give your administrator the output of `pgredline install --sql`.';
    END IF;
END
$$;

CREATE EXTENSION IF NOT EXISTS plpython3u;

DO LANGUAGE plpython3u $$
import sys
if sys.version_info < (3, 11):
    plpy.error(
        "This server's PL/Python runs Python %d.%d; pgredline needs 3.11 or later." % sys.version_info[:2],
        hint="Use a server built with a newer Python, or give no DSN to use the embedded one.",
        sqlstate="0A000",
    )
$$;

DO $$
BEGIN
    -- The installation changes the owner and grants of what is in these schemas.
    IF to_regprocedure('redline.release()') IS NULL AND EXISTS (
        SELECT FROM pg_depend
        WHERE refclassid = 'pg_namespace'::regclass
          AND refobjid = to_regnamespace('redline')
          AND to_regnamespace('redline_private') IS NULL
    ) THEN
        RAISE duplicate_schema USING
            MESSAGE = 'This database has a schema named redline that is not pgredline''s.',
            HINT = 'Rename that schema, or install into another database.';
    END IF;
END
$$;

CREATE SCHEMA IF NOT EXISTS redline;
COMMENT ON SCHEMA redline IS 'pgredline''s public interface: functions, and views for BI tools.';

CREATE SCHEMA IF NOT EXISTS redline_private;
COMMENT ON SCHEMA redline_private IS 'pgredline''s storage and internals. Use schema redline instead.';
