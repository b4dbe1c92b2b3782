CREATE OR REPLACE FUNCTION redline_private.compare_texts(before text, after text, options jsonb)
RETURNS TABLE (
    ordinal integer, fingerprint text, kind text, category text, section text,
    confidence double precision, low_confidence boolean,
    before_start integer, before_end integer, before_page integer, before_line integer,
    after_start integer, after_end integer, after_page integer, after_line integer,
    before_text text, after_text text, edits jsonb, degraded boolean
) LANGUAGE plpython3u STABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.diff_text").diff_text(plpy, before, after, options)
$$;

CREATE OR REPLACE FUNCTION redline.diff_text(before text, after text, options jsonb DEFAULT NULL)
RETURNS TABLE (
    ordinal integer, fingerprint text, kind text, category text, section text,
    confidence double precision, low_confidence boolean,
    before_start integer, before_end integer, before_page integer, before_line integer,
    after_start integer, after_end integer, after_page integer, after_line integer,
    before_text text, after_text text, edits jsonb, degraded boolean
) LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM redline_private.check_options(options, '{allow_empty, report_refusals}');
    IF jsonb_typeof(options -> 'report_refusals') NOT IN ('boolean', 'null') THEN
        RAISE EXCEPTION 'option "report_refusals" has the wrong type'
            USING ERRCODE = 'RL002', HINT = 'Pass true or false.';
    END IF;
    PERFORM redline_private.check_text('before', before), redline_private.check_text('after', after);
    RETURN QUERY SELECT * FROM redline_private.compare_texts(before, after, options - 'report_refusals');
EXCEPTION WHEN SQLSTATE 'RL001' OR SQLSTATE 'RL003' OR SQLSTATE 'RL004' THEN
    IF (options ->> 'report_refusals')::boolean IS NOT TRUE THEN
        RAISE;
    END IF;
    -- A row, because none would read as no changes.
    kind := 'refused';
    section := redline_private.reason_of(SQLERRM);
    RETURN NEXT;
END $$;
COMMENT ON FUNCTION redline.diff_text IS
    'The changes between two strings, each with its edits as JSON. Stores nothing. With the option report_refusals, a NULL, blank or oversized string gives one row of kind refused, with the reason as its section.';
