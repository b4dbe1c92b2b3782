-- Keeps `updated_at` on the rows that redline.pairs is made of, whichever function alters them.

CREATE OR REPLACE FUNCTION redline_private.stamp_update() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.updated_at := clock_timestamp();
    RETURN NEW;
END $$;

SELECT count(redline_private.define_on(tab, 'TRIGGER', 'stamp_update', format(
    'BEFORE UPDATE OF %s ON %s FOR EACH ROW WHEN (ROW(%s) IS DISTINCT FROM ROW(%s))'
    ' EXECUTE FUNCTION redline_private.stamp_update()', array_to_string(shown, ', '), tab,
    'OLD.' || array_to_string(shown, ', OLD.'), 'NEW.' || array_to_string(shown, ', NEW.'))))
FROM (VALUES
    ('redline_private.documents'::regclass, '{proceeding}'::text[]),
    ('redline_private.placements', '{sort_date, previous_version, withdrawn_at}'),
    ('redline_private.pairs', '{status, reason, superseded, started_at, finished_at, markup_change_count}')
) AS stamped (tab, shown);
