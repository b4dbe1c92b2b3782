-- What changed within the changes.

CREATE OR REPLACE VIEW redline_private.edits AS
SELECT c.tenant, c.pair_id, c.ordinal AS change_ordinal, c.change_id, c.section, c.fold,
       e.ordinality::integer AS ordinal, e.category,
       e.before_start, e.before_end, e.before_page, e.before_line,
       e.after_start, e.after_end, e.after_page, e.after_line,
       e.removed, e.inserted, e.row_label, e.column_label, e.removed_words, e.inserted_words
FROM redline_private.changes AS c, unnest(c.edits) WITH ORDINALITY AS e;

CREATE OR REPLACE VIEW redline.edits AS
SELECT e.tenant, p.document, p.proceeding, e.change_id, e.pair_id, e.change_ordinal,
       e.ordinal, e.category, e.section, e.removed, e.inserted,
       e.before_start, e.before_end, e.before_page, e.before_line,
       e.after_start, e.after_end, e.after_page, e.after_line,
       p.version_date, p.is_current, p.consecutive,
       -- The same edit is wrapped differently from place to place.
       coalesce(e.removed_words, redline_private.collapsed(e.removed)) AS removed_words,
       coalesce(e.inserted_words, redline_private.collapsed(e.inserted)) AS inserted_words,
       e.row_label, e.column_label, e.fold
FROM redline_private.edits AS e
JOIN redline.pairs AS p ON p.tenant = e.tenant AND p.pair_id = e.pair_id;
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
       f.edit_ordinal, f.ordinality::integer AS ordinal, f.kind, f.row_label, c.section,
       f.old_text, f.new_text, f.old_value, f.new_value, f.old_date, f.new_date, f.difference,
       f.unit, f.page, f.line, p.version_date, p.is_current, p.consecutive,
       f.column_label, f.before_column_label, f.table_label,
       trim_scale(round(100 * f.difference / nullif(abs(f.old_value), 0), 4)) AS percent, c.fold
FROM redline_private.changes AS c
JOIN redline.pairs AS p ON p.tenant = c.tenant AND p.pair_id = c.pair_id
CROSS JOIN unnest(c.figures) WITH ORDINALITY AS f;
COMMENT ON VIEW redline.figure_changes IS
    'One row per changed amount, percentage, duration, date or number. An ambiguous value is NULL.';
