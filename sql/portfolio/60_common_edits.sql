-- What is amended, and where. Only current pairs of consecutive versions count.

CREATE OR REPLACE VIEW redline.common_edits AS
SELECT made.tenant, d.name AS document, d.proceeding, made.key_hash AS edit_key,
       coalesce(redline_private.wording(e.removed), redline_private.clause(c.before_text, NULL), '')
           AS removed,
       coalesce(redline_private.wording(e.inserted), redline_private.clause(c.after_text, NULL), '')
           AS inserted,
       coalesce(e.category, c.category) AS category, c.change_id, c.pair_id, c.section,
       made.filed_on AS version_date, made.document_count,
       (SELECT name FROM redline_private.documents
        WHERE tenant = made.tenant AND document_id = made.first_document) AS first_document,
       made.first_version, made.first_filed_on
FROM (
    SELECT *, first_value(document_id) OVER by_date AS first_document,
           first_value(version_id) OVER by_date AS first_version,
           first_value(filed_on) OVER by_date AS first_filed_on
    FROM (
        SELECT *, (count(*) OVER (PARTITION BY key_hash, tenant))::integer AS document_count
        FROM (
            SELECT DISTINCT ON (edit.key_hash, g.tenant, g.document_id)
                   edit.key_hash, g.tenant, g.document_id, g.pair_id, p.version_id, edit.place,
                   p.sort_date AS filed_on
            FROM redline_private.digests AS g
            JOIN redline_private.placements AS p ON p.tenant = g.tenant AND p.version_id = g.after_version
            -- The place is the change's ordinal << 32 | the edit's.
            CROSS JOIN LATERAL (SELECT unnest(g.edit_keys), unnest(g.edit_values)) AS edit (key_hash, place)
            WHERE g.counted
            ORDER BY edit.key_hash, g.tenant, g.document_id, p.sort_date, p.version_id
        ) AS earliest
    ) AS counted
    WHERE document_count > 1
    WINDOW by_date AS (PARTITION BY key_hash, tenant ORDER BY filed_on, version_id)
) AS made
-- The limits keep these lookups by key: the planner cannot guess how many edits are shared.
CROSS JOIN LATERAL (
    SELECT name, proceeding FROM redline_private.documents
    WHERE tenant = made.tenant AND document_id = made.document_id LIMIT 1
) AS d
CROSS JOIN LATERAL (
    SELECT * FROM redline_private.changes
    WHERE tenant = made.tenant AND pair_id = made.pair_id AND ordinal = (made.place >> 32)::integer
    LIMIT 1
) AS c
LEFT JOIN LATERAL (
    SELECT removed, inserted, category FROM redline_private.edits
    WHERE tenant = made.tenant AND pair_id = c.pair_id AND change_ordinal = c.ordinal
        AND ordinal = made.place & 2147483647
    LIMIT 1
) AS e ON true;
COMMENT ON VIEW redline.common_edits IS
    'One row per edit that several documents have made, and document that made it. A passage added or removed is one edit.';
COMMENT ON COLUMN redline.common_edits.tenant IS 'The tenant that owns the document.';
COMMENT ON COLUMN redline.common_edits.document IS 'A document that made the edit.';
COMMENT ON COLUMN redline.common_edits.proceeding IS 'That document''s proceeding, if it has one.';
COMMENT ON COLUMN redline.common_edits.edit_key IS 'A hash of removed and inserted, the same in any database.';
COMMENT ON COLUMN redline.common_edits.removed IS 'The old words on one line; empty for an insertion.';
COMMENT ON COLUMN redline.common_edits.inserted IS 'The new words on one line; empty for a removal.';
COMMENT ON COLUMN redline.common_edits.category IS 'The edit''s category in this document.';
COMMENT ON COLUMN redline.common_edits.change_id IS 'The change in which this document first made it.';
COMMENT ON COLUMN redline.common_edits.pair_id IS 'That change''s pair.';
COMMENT ON COLUMN redline.common_edits.section IS 'That change''s heading path.';
COMMENT ON COLUMN redline.common_edits.version_date IS 'When this document first made it.';
COMMENT ON COLUMN redline.common_edits.document_count IS 'How many of the tenant''s documents have made it.';
COMMENT ON COLUMN redline.common_edits.first_document IS 'The document that made it first.';
COMMENT ON COLUMN redline.common_edits.first_version IS 'The version in which it did.';
COMMENT ON COLUMN redline.common_edits.first_filed_on IS 'That version''s filing date, else its day of ingest.';

CREATE OR REPLACE VIEW redline.section_activity AS
SELECT active.tenant, active.document, active.proceeding,
       (SELECT c.section FROM redline_private.changes AS c
        WHERE c.tenant = active.tenant AND c.pair_id = active.example[1]
            AND c.ordinal = active.example[2]::integer) AS section,
       active.change_count, active.pair_count, active.first_changed_on, active.last_changed_on
FROM (
    SELECT g.tenant, d.name AS document, d.proceeding, max(ARRAY[g.pair_id, s.ordinal]) AS example,
           sum(s.changes)::integer AS change_count, count(*)::integer AS pair_count,
           min(p.sort_date) AS first_changed_on, max(p.sort_date) AS last_changed_on
    FROM redline_private.digests AS g
    JOIN redline_private.documents AS d ON d.tenant = g.tenant AND d.document_id = g.document_id
    JOIN redline_private.placements AS p ON p.tenant = g.tenant AND p.version_id = g.after_version
    CROSS JOIN LATERAL (
        SELECT unnest(g.section_keys), unnest(g.section_ordinals), unnest(g.section_counts)
    ) AS s (key_hash, ordinal, changes)
    WHERE g.counted
    GROUP BY g.tenant, d.name, d.proceeding, s.key_hash
) AS active;
COMMENT ON VIEW redline.section_activity IS
    'One row per section of a document that has changed, over its current consecutive pairs.';
COMMENT ON COLUMN redline.section_activity.tenant IS 'The tenant that owns the document.';
COMMENT ON COLUMN redline.section_activity.document IS 'The document''s name.';
COMMENT ON COLUMN redline.section_activity.proceeding IS 'Its proceeding, if it has one.';
COMMENT ON COLUMN redline.section_activity.section IS 'The heading path; NULL before the first heading.';
COMMENT ON COLUMN redline.section_activity.change_count IS 'How many changes it has had.';
COMMENT ON COLUMN redline.section_activity.pair_count IS 'How many versions changed it.';
COMMENT ON COLUMN redline.section_activity.first_changed_on IS 'The date of the first of them.';
COMMENT ON COLUMN redline.section_activity.last_changed_on IS 'The date of the last.';
