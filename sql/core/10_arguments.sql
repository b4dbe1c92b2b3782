-- Checks that the public functions share.

CREATE OR REPLACE FUNCTION redline_private.require(name text, is_given boolean) RETURNS void
LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF NOT is_given THEN
        RAISE EXCEPTION 'argument "%" is NULL', name
            USING ERRCODE = 'RL001', HINT = format('Pass a value for %s.', name);
    END IF;
END $$;

CREATE OR REPLACE FUNCTION redline_private.check_options(options jsonb, known text[]) RETURNS void
LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    unknown text;
BEGIN
    IF jsonb_typeof(options) <> 'object' THEN
        RAISE EXCEPTION 'options must be a JSON object, not a JSON %', jsonb_typeof(options)
            USING ERRCODE = 'RL002', HINT = 'Pass NULL or an object such as ''{"allow_empty": true}''.';
    END IF;
    SELECT string_agg(format('"%s"', key), ', ') INTO unknown
    FROM jsonb_object_keys(options) AS key WHERE key <> ALL (known);
    IF unknown IS NOT NULL THEN
        RAISE EXCEPTION 'unknown option %', unknown
            USING ERRCODE = 'RL002',
                HINT = coalesce('The options are: ' || nullif(array_to_string(known, ', '), '') || '.',
                                'This function has no options.');
    END IF;
END $$;

CREATE OR REPLACE FUNCTION redline_private.setting(name text) RETURNS bigint
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT s.value FROM redline_private.settings AS s WHERE s.name = setting.name);
END $$;

-- Runs before the text is copied into Python.
CREATE OR REPLACE FUNCTION redline_private.check_text(name text, body text) RETURNS void
LANGUAGE plpgsql STABLE AS $$
DECLARE
    most bigint := redline_private.setting('max_version_characters');
BEGIN
    PERFORM redline_private.require(name, body IS NOT NULL);
    IF octet_length(body) > most AND length(body) > most THEN
        RAISE EXCEPTION 'the text has % characters, over the limit of %', length(body), most
            USING ERRCODE = 'RL004',
                HINT = 'Split the document, or raise max_version_characters in redline.settings.';
    END IF;
END $$;

CREATE OR REPLACE FUNCTION redline_private.check_version(tenant text, version bigint) RETURNS void
LANGUAGE plpgsql STABLE AS $$
BEGIN
    PERFORM redline_private.require('version', version IS NOT NULL);
    PERFORM FROM redline_private.versions AS v
    WHERE v.tenant = check_version.tenant AND v.version_id = version;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'tenant "%" has no version %', tenant, version
            USING ERRCODE = 'RL006',
                HINT = 'redline.versions lists the ids. Name another tenant with tenant => ''...''.';
    END IF;
END $$;

-- For a call that alters a version's place. It locks the document, so no purge can come between.
CREATE OR REPLACE FUNCTION redline_private.lock_version(tenant text, version bigint) RETURNS void
LANGUAGE plpgsql AS $$
DECLARE
    document bigint;
BEGIN
    SELECT v.document_id INTO document FROM redline_private.versions AS v
    WHERE v.tenant = lock_version.tenant AND v.version_id = version;
    PERFORM redline_private.lock_document(tenant, document);
    PERFORM redline_private.check_version(tenant, version);
END $$;

-- A moment as audit rows record it, whatever the session's time zone and date style.
CREATE OR REPLACE FUNCTION redline_private.utc_text(moment timestamptz) RETURNS text
LANGUAGE sql IMMUTABLE
RETURN to_char(moment AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"');

-- An error's message without the class name that PL/Python puts before it.
CREATE OR REPLACE FUNCTION redline_private.reason_of(message text) RETURNS text
LANGUAGE sql IMMUTABLE RETURN regexp_replace(message, '^plpy\.\w+: ', '');
