-- Worked out from a pair's stored changes when they are read, so they cost a diff nothing.

CREATE OR REPLACE FUNCTION redline_private.read_renumberings(
    tenant text, pair_id bigint, before_version bigint, after_version bigint
) RETURNS TABLE (
    old_label text, new_label text, old_citation text, new_citation text, provision text,
    change_id text, before_start integer, after_start integer, page integer, section text
) LANGUAGE plpython3u STABLE COST 100000 ROWS 10 AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.renumberings").renumberings(plpy, tenant, pair_id, before_version, after_version)
$$;

CREATE OR REPLACE VIEW redline.renumberings AS
SELECT p.tenant, p.document, p.proceeding, p.pair_id, p.before_version, p.after_version,
       r.old_label, r.new_label, r.old_citation, r.new_citation, r.provision, r.change_id,
       r.before_start, r.after_start, r.page, r.section, p.version_date, p.is_current, p.consecutive
FROM (SELECT * FROM redline.pairs WHERE change_count > 0) AS p
CROSS JOIN LATERAL redline_private.read_renumberings(
    p.tenant, p.pair_id, p.before_version, p.after_version) AS r;
COMMENT ON VIEW redline.renumberings IS
    'One row per provision whose own label differs across a done pair. Filter by pair_id or document: it reads both versions.';
COMMENT ON COLUMN redline.renumberings.old_label IS 'The label it had, such as Section 4 or (b).';
COMMENT ON COLUMN redline.renumberings.new_label IS 'The label it has now.';
COMMENT ON COLUMN redline.renumberings.old_citation IS 'The old label after those above it, such as Section 4(b).';
COMMENT ON COLUMN redline.renumberings.new_citation IS 'The new label after those above it.';
COMMENT ON COLUMN redline.renumberings.provision IS 'Its caption or opening words.';
COMMENT ON COLUMN redline.renumberings.change_id IS 'The change to its label; NULL if its text slid under a label that stayed.';
COMMENT ON COLUMN redline.renumberings.before_start IS 'The offset of its first passage in the before version.';
COMMENT ON COLUMN redline.renumberings.after_start IS 'The offset of its first passage in the after version.';

CREATE OR REPLACE FUNCTION redline_private.read_stale_references(
    tenant text, pair_id bigint, before_version bigint, after_version bigint
) RETURNS TABLE (
    reference text, problem text, old_citation text, new_citation text, provision text,
    now_names text, change_id text, start_offset integer, end_offset integer, page integer,
    section text, context text
) LANGUAGE plpython3u STABLE COST 100000 ROWS 10 AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.renumberings").stale_references(plpy, tenant, pair_id, before_version, after_version)
$$;

CREATE OR REPLACE VIEW redline.stale_references AS
SELECT p.tenant, p.document, p.proceeding, p.pair_id, p.before_version, p.after_version,
       r.reference, r.problem, r.old_citation, r.new_citation, r.provision, r.now_names, r.change_id,
       r.start_offset, r.end_offset, r.page, r.section, r.context,
       p.version_date, p.is_current, p.consecutive
FROM (SELECT * FROM redline.pairs WHERE change_count > 0) AS p
CROSS JOIN LATERAL redline_private.read_stale_references(
    p.tenant, p.pair_id, p.before_version, p.after_version) AS r;
COMMENT ON VIEW redline.stale_references IS
    'One row per cross-reference that a done pair left as it was, while renumbering or removing what it named. Filter by pair_id or document: it reads both versions.';
COMMENT ON COLUMN redline.stale_references.reference IS 'The reference, on one line.';
COMMENT ON COLUMN redline.stale_references.problem IS 'renumbered or removed.';
COMMENT ON COLUMN redline.stale_references.old_citation IS 'The provision that it named in the before version.';
COMMENT ON COLUMN redline.stale_references.new_citation IS 'What that provision is called now; NULL if it was removed.';
COMMENT ON COLUMN redline.stale_references.provision IS 'That provision''s caption or opening words.';
COMMENT ON COLUMN redline.stale_references.now_names IS 'The opening words of what has taken over the label, if anything has.';
COMMENT ON COLUMN redline.stale_references.change_id IS 'The change that renumbered or removed the provision.';
COMMENT ON COLUMN redline.stale_references.start_offset IS 'Where the reference starts in the after version.';
COMMENT ON COLUMN redline.stale_references.end_offset IS 'Where it ends, exclusive.';
COMMENT ON COLUMN redline.stale_references.context IS 'The reference with the words around it.';

DO $$
BEGIN
    EXECUTE (
        SELECT string_agg(format('COMMENT ON COLUMN redline.%I.%I IS %L', view, name, comment), ';')
        FROM unnest('{renumberings, stale_references}'::text[]) AS view, (VALUES
            ('tenant', 'The tenant that owns the document.'),
            ('document', 'The document of the pair.'),
            ('proceeding', 'Its proceeding, if it has one.'),
            ('pair_id', 'The pair.'),
            ('before_version', 'The pair''s older side.'),
            ('after_version', 'The pair''s newer side.'),
            ('page', 'The page in the after version, from 1.'),
            ('section', 'The heading path in the after version.'),
            ('version_date', 'The after version''s filing date, else its day of ingest.'),
            ('is_current', 'False once a rediff or a withdrawal has superseded the pair.'),
            ('consecutive', 'Whether the pair''s versions are neighbours now.')
        ) AS shared (name, comment));
END $$;
