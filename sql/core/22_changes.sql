-- One space for each run of what the engine takes for white space, whatever the locale. Each match
-- costs much, so a single plain space is none.
CREATE OR REPLACE FUNCTION redline_private.collapsed(words text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN regexp_replace(words, replace('[@ ]{2,}|[@]', '@',
    '\t-\r\u001c-\u001f\u0085\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000'), ' ', 'g');

CREATE OR REPLACE VIEW redline.changes AS
SELECT c.tenant, p.document, p.proceeding, c.change_id, c.fingerprint, c.pair_id, c.ordinal,
       c.kind, c.category, c.section, c.confidence,
       coalesce(c.confidence <= 0.5, false) AS low_confidence,
       c.before_start, c.before_end, c.before_page, c.before_line, c.before_text,
       c.after_start, c.after_end, c.after_page, c.after_line, c.after_text,
       p.before_version, p.after_version, p.version_date, p.finished_at, p.is_current, p.consecutive,
       coalesce(r.status, 'unreviewed') AS review_status, r.note AS review_note,
       r.reviewed_by, r.reviewed_at, c.fold,
       coalesce(c.before_words, btrim(redline_private.collapsed(c.before_text))) AS before_words,
       coalesce(c.after_words, btrim(redline_private.collapsed(c.after_text))) AS after_words,
       c.pages, c.note_label, greatest(p.updated_at, r.reviewed_at) AS updated_at
FROM redline_private.changes AS c
JOIN redline.pairs AS p ON p.tenant = c.tenant AND p.pair_id = c.pair_id
LEFT JOIN redline_private.reviews AS r
    ON r.tenant = c.tenant AND r.before_version = p.before_version
    AND r.after_version = p.after_version AND r.fingerprint = c.fingerprint
    AND r.before_start = coalesce(c.before_start, -1) AND r.after_start = coalesce(c.after_start, -1);
COMMENT ON VIEW redline.changes IS
    'One row per added, removed, modified or moved passage, with its citation on both sides.';
COMMENT ON COLUMN redline.changes.review_status IS
    'accepted, flagged or unreviewed, as last set by redline.review.';
COMMENT ON COLUMN redline.changes.review_note IS 'The note of the latest review.';
COMMENT ON COLUMN redline.changes.reviewed_by IS 'The role that made the latest review.';
COMMENT ON COLUMN redline.changes.reviewed_at IS 'When the latest review was made.';
