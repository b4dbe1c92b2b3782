-- What a search looks through: the index, and whatever is not in it yet, worked out on the spot.

-- The parser would take "late-fee", "fee/charge" or "<late fee>" for one token. Soft hyphens and
-- zero-width spaces go. Normalizing costs more than parsing, so it is first asked if it is needed.
CREATE OR REPLACE FUNCTION redline_private.searchable(words text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN regexp_replace(regexp_replace(
    CASE WHEN words IS NFKC NORMALIZED THEN words ELSE normalize(words, NFKC) END,
    '[/<>\u2010]', ' ', 'g'), '[\u00AD\u200B]', '', 'g');

-- A hyphen that starts a word negates it, and is left for the parser.
CREATE OR REPLACE FUNCTION redline_private.search_query(query text) RETURNS tsquery
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN websearch_to_tsquery('redline_private.search', redline_private.searchable(
    regexp_replace(translate(query, '“”', '""'), '(?<=\w)-', U&'\2010', 'g')));

-- Parts of 5,000 characters overlap by 1,000, so any shorter phrase is whole in one of them.
CREATE OR REPLACE FUNCTION redline_private.lexemes(words text) RETURNS TABLE (part integer, lexemes tsvector)
LANGUAGE sql IMMUTABLE PARALLEL SAFE
BEGIN ATOMIC
    SELECT part, to_tsvector('redline_private.search', redline_private.searchable(
        replace(substr(words, part * 4000 + 1, 5000), '-', ' ')))
    FROM generate_series(0, (length(words) - 1001) / 4000) AS part;
END;

CREATE OR REPLACE VIEW redline_private.pairs_to_search AS
SELECT tenant, document_id, pair_id FROM redline_private.pairs WHERE change_count > 0 AND NOT is_indexed;

-- Has a row for each version that has come or gone since its document was indexed.
CREATE OR REPLACE VIEW redline_private.documents_to_search AS
SELECT tenant, document_id, version_id FROM redline_private.placements
WHERE indexed_as_withdrawn IS DISTINCT FROM (withdrawn_at IS NOT NULL);

-- LIMIT ALL keeps a subquery a lookup by key, whatever the statistics say.
CREATE OR REPLACE VIEW redline_private.unindexed_changes AS
SELECT p.tenant, p.document_id, p.pair_id, c.ordinal, sides.side, l.part, l.lexemes
FROM redline_private.pairs_to_search AS p
CROSS JOIN LATERAL (
    SELECT ordinal, before_words, after_words FROM redline.changes
    WHERE tenant = p.tenant AND pair_id = p.pair_id LIMIT ALL
) AS c
CROSS JOIN LATERAL unnest('{before, after}'::text[], ARRAY[c.before_words, c.after_words]) AS sides (side, words)
CROSS JOIN LATERAL redline_private.lexemes(sides.words) AS l;

CREATE OR REPLACE VIEW redline_private.unindexed_passages AS
SELECT d.tenant, d.document_id, latest.version_id, p.start_offset, p.end_offset, p.page, p.section,
       p.words, l.part, l.lexemes
FROM (SELECT DISTINCT tenant, document_id FROM redline_private.documents_to_search) AS d
CROSS JOIN LATERAL (
    SELECT version_id FROM redline_private.placements
    WHERE tenant = d.tenant AND document_id = d.document_id AND withdrawn_at IS NULL
    ORDER BY sort_date DESC, arrival DESC LIMIT 1
) AS latest
CROSS JOIN LATERAL redline_private.read_passages(d.tenant, latest.version_id) AS p
CROSS JOIN LATERAL redline_private.lexemes(p.words) AS l
WHERE p.words <> '';

CREATE OR REPLACE VIEW redline_private.change_lexemes AS
SELECT tenant, pair_id, ordinal, side, lexemes FROM redline_private.change_index
UNION ALL
SELECT tenant, pair_id, ordinal, side, lexemes FROM redline_private.unindexed_changes;

CREATE OR REPLACE VIEW redline_private.passage_lexemes AS
SELECT i.tenant, i.document_id, i.version_id, i.start_offset, i.end_offset, i.page, i.section,
       i.words, i.part, i.lexemes
FROM redline_private.passage_index AS i
WHERE NOT EXISTS (SELECT FROM redline_private.documents_to_search AS d
                  WHERE d.tenant = i.tenant AND d.document_id = i.document_id)
UNION ALL
SELECT * FROM redline_private.unindexed_passages;
