-- What a pair has beside its changes.

-- As identify.py forms them.
CREATE OR REPLACE FUNCTION redline_private.change_ids(
    before_version bigint, after_version bigint, revision integer, ordinals integer[]
) RETURNS text[] LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN ARRAY(
    SELECT concat('CHG-', before_version, '-', after_version, '-',
                  repeat('0', 3 - length(ordinal::text)), ordinal, '-r' || nullif(revision, 1)::text)
    FROM unnest(ordinals) AS ordinal);

CREATE OR REPLACE VIEW redline.markup_changes AS
SELECT f.tenant, p.document, p.proceeding, f.pair_id,
       f.ordinal, f.attribute, f.old_value, f.new_value, f.text, f.occurrences, f.section,
       f.before_start, f.before_end, f.before_page, f.after_start, f.after_end, f.after_page,
       p.version_date, p.is_current, p.consecutive
FROM redline_private.markup_changes AS f
JOIN redline.pairs AS p ON p.tenant = f.tenant AND p.pair_id = f.pair_id;
COMMENT ON VIEW redline.markup_changes IS
    'One row per difference outside the words: a link, bold type, a picture, a comment, a formula.';

CREATE OR REPLACE VIEW redline.table_changes AS
SELECT f.tenant, p.document, p.proceeding, f.pair_id,
       f.ordinal, f.kind, f.table_label, f.column_label, f.before_label, f.description, f.section,
       f.before_start, f.before_page, f.after_start, f.after_page,
       p.version_date, p.is_current, p.consecutive
FROM redline_private.table_changes AS f
JOIN redline.pairs AS p ON p.tenant = f.tenant AND p.pair_id = f.pair_id;
COMMENT ON VIEW redline.table_changes IS
    'One row per event of a table: a column or sheet added, removed, renamed or moved, or a re-sort.';

CREATE OR REPLACE VIEW redline.key_changes AS
SELECT f.tenant, p.document, p.proceeding, f.pair_id,
       f.ordinal AS rank, f.topic, f.reason, f.removed, f.inserted, f.lead, f.trail,
       f.occurrences, f.section, f.page, f.line,
       redline_private.change_ids(p.before_version, p.after_version, p.revision, f.change_ordinals)
           AS change_ids,
       p.version_date, p.is_current, p.consecutive
FROM redline_private.key_changes AS f
JOIN redline.pairs AS p ON p.tenant = f.tenant AND p.pair_id = f.pair_id;
COMMENT ON VIEW redline.key_changes IS
    'A pair''s summary: one row per thing that an analyst should read first, in order of rank.';

CREATE OR REPLACE VIEW redline.provision_changes AS
SELECT f.tenant, p.document, p.proceeding, f.pair_id,
       f.ordinal, f.kind, f.section, f.before_section, f.title, f.before_title, f.depth,
       f.before_page, f.after_page,
       redline_private.change_ids(p.before_version, p.after_version, p.revision, f.change_ordinals)
           AS change_ids,
       p.version_date, p.is_current, p.consecutive
FROM redline_private.provision_changes AS f
JOIN redline.pairs AS p ON p.tenant = f.tenant AND p.pair_id = f.pair_id;
COMMENT ON VIEW redline.provision_changes IS
    'One row per section or provision that is new, dropped, amended, retitled, renumbered or moved.';

CREATE OR REPLACE VIEW redline.definition_changes AS
SELECT f.tenant, p.document, p.proceeding, f.pair_id,
       f.ordinal, f.term, f.kind,
       (redline_private.change_ids(
           p.before_version, p.after_version, p.revision, ARRAY[f.change_ordinal]))[1] AS change_id,
       f.use_count, f.sections,
       p.version_date, p.is_current, p.consecutive
FROM redline_private.definition_changes AS f
JOIN redline.pairs AS p ON p.tenant = f.tenant AND p.pair_id = f.pair_id;
COMMENT ON VIEW redline.definition_changes IS
    'One row per defined term whose definition changed, with the places that use it.';

CREATE OR REPLACE FUNCTION redline_private.summarize_pair(tenant text, actor text, pair_id bigint)
RETURNS void LANGUAGE plpython3u AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
engine("server.results.backfill").summarize_stored(plpy, tenant, actor, pair_id)
$$;
