CREATE OR REPLACE VIEW redline.settings AS
SELECT name, value, description FROM redline_private.settings;
COMMENT ON VIEW redline.settings IS 'The limits of this database. redline.configure changes one.';
COMMENT ON COLUMN redline.settings.name IS 'The setting''s name, which ends in its unit.';
COMMENT ON COLUMN redline.settings.value IS 'Its present value.';
COMMENT ON COLUMN redline.settings.description IS 'What it limits.';

CREATE OR REPLACE FUNCTION redline.configure(name text, value bigint) RETURNS redline.settings
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    changed redline.settings;
BEGIN
    PERFORM redline_private.require_admin(), redline_private.require('name', name IS NOT NULL),
        redline_private.require('value', value IS NOT NULL);
    -- Through integer, so that no limit overflows the arithmetic that uses it.
    UPDATE redline_private.settings AS s SET value = configure.value::integer
    WHERE s.name = configure.name RETURNING s.name, s.value, s.description INTO changed;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'there is no setting "%"', name
            USING ERRCODE = 'RL006', HINT = 'redline.settings lists them.';
    END IF;
    PERFORM pg_notify('redline_queue', '');
    RETURN changed;
EXCEPTION WHEN check_violation OR numeric_value_out_of_range THEN
    RAISE EXCEPTION '% is out of range for setting "%"', value, name
        USING ERRCODE = 'RL001',
            HINT = 'Settings run from 0 (max_attempts and lease_seconds from 1) to 2147483647.';
END $$;
COMMENT ON FUNCTION redline.configure IS
    'Changes a row of redline.settings, with effect on commit. For administrators.';
