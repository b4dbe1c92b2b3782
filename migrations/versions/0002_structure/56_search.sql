-- The search index. It is filled after the comparison, which therefore pays nothing for it.

-- English stems with no stop words: in a duty, "not" and "no" are the words that matter.
CREATE TEXT SEARCH DICTIONARY redline_private.english_stems (TEMPLATE = snowball, LANGUAGE = english);
CREATE TEXT SEARCH CONFIGURATION redline_private.search (COPY = pg_catalog.english);
ALTER TEXT SEARCH CONFIGURATION redline_private.search
    ALTER MAPPING REPLACE pg_catalog.english_stem WITH redline_private.english_stems;

-- The tenant ends these two keys. Were it to lead them, a search without statistics would take it
-- for selective, and read the tenant's whole key beside the index of words.

-- A long text has several parts, because a tsvector keeps only so many positions.
CREATE TABLE redline_private.change_index (
    tenant text NOT NULL,
    pair_id bigint NOT NULL,
    ordinal integer NOT NULL,
    side text NOT NULL,
    part integer NOT NULL,
    lexemes tsvector NOT NULL,
    PRIMARY KEY (pair_id, ordinal, side, part, tenant)
);

-- The passages of each document's latest version. Their words are kept here for the snippet,
-- because the stored version can only be read whole.
CREATE TABLE redline_private.passage_index (
    tenant text NOT NULL,
    document_id bigint NOT NULL,
    version_id bigint NOT NULL,
    start_offset integer NOT NULL,
    end_offset integer NOT NULL,
    page integer,
    section text,
    words text NOT NULL,
    part integer NOT NULL,
    lexemes tsvector NOT NULL,
    PRIMARY KEY (document_id, start_offset, part, tenant)
);

-- Every search reads the list of pending entries, so it is kept short.
CREATE INDEX changes_by_lexeme ON redline_private.change_index USING gin (lexemes)
    WITH (gin_pending_list_limit = 1024);
CREATE INDEX passages_by_lexeme ON redline_private.passage_index USING gin (lexemes)
    WITH (gin_pending_list_limit = 1024);

ALTER TABLE redline_private.pairs ADD COLUMN is_indexed boolean NOT NULL DEFAULT false;
CREATE INDEX pairs_to_index ON redline_private.pairs (document_id)
    WHERE change_count > 0 AND NOT is_indexed;

-- Whether the version was withdrawn when its document was last indexed; NULL if it came later.
ALTER TABLE redline_private.placements ADD COLUMN indexed_as_withdrawn boolean;
CREATE INDEX placements_to_index ON redline_private.placements (document_id)
    WHERE indexed_as_withdrawn IS DISTINCT FROM (withdrawn_at IS NOT NULL);

ALTER TABLE redline_private.watches ADD COLUMN is_phrase boolean NOT NULL DEFAULT false;
