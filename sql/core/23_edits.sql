-- What changed within the changes.
--
-- The statistics take a new pair for one row, and the planner would then compare each of its
-- changes with each of its edits. A LIMIT keeps a subquery a lookup by key.

CREATE OR REPLACE VIEW redline.edits AS
SELECT c.tenant, p.document, p.proceeding, c.change_id, c.pair_id, c.ordinal AS change_ordinal,
       e.ordinal, e.category, c.section, e.removed, e.inserted,
       e.before_start, e.before_end, e.before_page, e.before_line,
       e.after_start, e.after_end, e.after_page, e.after_line,
       p.version_date, p.is_current, p.consecutive,
       -- The same edit is wrapped differently from place to place.
       regexp_replace(e.removed, '\s+', ' ', 'g') AS removed_words,
       regexp_replace(e.inserted, '\s+', ' ', 'g') AS inserted_words
FROM redline_private.changes AS c
JOIN redline.pairs AS p ON p.tenant = c.tenant AND p.pair_id = c.pair_id
CROSS JOIN LATERAL (
    SELECT * FROM redline_private.edits
    WHERE tenant = c.tenant AND pair_id = c.pair_id AND change_ordinal = c.ordinal LIMIT ALL
) AS e;
COMMENT ON VIEW redline.edits IS 'One row per run of words removed, inserted or replaced in a change.';

CREATE OR REPLACE VIEW redline.recurring_edits AS
SELECT tenant, document, proceeding, pair_id, removed_words AS removed, inserted_words AS inserted,
       count(*)::integer AS occurrences,
       mode() WITHIN GROUP (ORDER BY category) AS category,
       (array_agg(change_id ORDER BY change_ordinal))[1] AS first_change_id,
       is_current, consecutive
FROM redline.edits
GROUP BY tenant, document, proceeding, pair_id, removed_words, inserted_words, is_current, consecutive
HAVING count(*) > 1;
COMMENT ON VIEW redline.recurring_edits IS 'One row per edit that is made more than once in a pair.';

CREATE OR REPLACE VIEW redline.figure_changes AS
SELECT c.tenant, p.document, p.proceeding, c.change_id, c.pair_id, c.ordinal AS change_ordinal,
       f.edit_ordinal, f.ordinal, f.kind, f.row_label, c.section, f.old_text, f.new_text,
       f.old_value, f.new_value, f.old_date, f.new_date, f.difference, f.unit,
       e.after_page AS page, e.after_line AS line,
       p.version_date, p.is_current, p.consecutive
FROM redline_private.changes AS c
JOIN redline.pairs AS p ON p.tenant = c.tenant AND p.pair_id = c.pair_id
CROSS JOIN LATERAL (
    SELECT * FROM redline_private.figures
    WHERE tenant = c.tenant AND pair_id = c.pair_id AND change_ordinal = c.ordinal LIMIT ALL
) AS f
CROSS JOIN LATERAL (
    SELECT after_page, after_line FROM redline_private.edits
    WHERE tenant = c.tenant AND pair_id = c.pair_id AND change_ordinal = c.ordinal
        AND ordinal = f.edit_ordinal
    LIMIT 1
) AS e;
COMMENT ON VIEW redline.figure_changes IS
    'One row per changed amount, percentage, duration, date or number. An ambiguous value is NULL.';
