-- A function's body is parsed, and its dates are printed, under the caller's settings. So whatever
-- can be entered from outside pins those that it relies on, as it pins its search path.

SELECT redline_private.run_all(ARRAY(
    SELECT format('ALTER FUNCTION %s SET standard_conforming_strings = on SET array_nulls = on'
                  ' SET DateStyle = ISO SET row_security = on SET quote_all_identifiers = off', oid::regprocedure)
    FROM pg_proc
    WHERE pronamespace IN ('redline'::regnamespace, 'redline_private'::regnamespace)
        AND 'search_path=pg_catalog, pg_temp' = ANY (proconfig)
));
