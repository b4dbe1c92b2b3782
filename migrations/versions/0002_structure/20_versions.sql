-- A version is what was given: its text, and what its reader knew. A cut is what the engine derived.
-- New tables have no foreign key to older ones, because on Citus they are not yet distributed.

-- The bytea arrays are packed little-endian 32-bit integers. A version's first cut holds its text.
CREATE TABLE redline_private.cuts (
    tenant text NOT NULL,
    version_id bigint NOT NULL,
    rules integer NOT NULL,  -- the CUT_RULES that made it
    passage_ids bytea NOT NULL,
    value_ids bytea NOT NULL,  -- for each passage, the document's first one with its norm_hash
    starts bytea NOT NULL,  -- one per passage, then the body's length
    page_starts bytea NOT NULL,  -- of the second page and later
    outline text NOT NULL,  -- JSON
    blocks text NOT NULL,  -- JSON; under rules 1, only the running heads and feet
    margins bytea,  -- the furniture that was taken out of its passages, if any
    PRIMARY KEY (tenant, version_id, rules)
);
INSERT INTO redline_private.cuts
SELECT tenant, version_id, 1, passage_ids, value_ids, starts, page_starts, outline, running_lines
FROM redline_private.versions;

ALTER TABLE redline_private.versions
    DROP passage_ids, DROP value_ids, DROP starts, DROP page_starts, DROP outline, DROP running_lines,
    ADD hash_format integer NOT NULL DEFAULT 1,
    ADD reader_edition integer,
    ADD read_options jsonb,
    ADD reader_blocks text,  -- JSON
    ADD markup text,  -- JSON; NULL where the format has none
    ADD recognized boolean NOT NULL DEFAULT false,
    -- A file that is read again keeps the label, arrival and date of the version that it replaces.
    ADD reading integer NOT NULL DEFAULT 1,
    ADD replaces bigint,
    ADD placed_on date;

DROP INDEX redline_private.versions_arrive_in_turn;
CREATE UNIQUE INDEX versions_arrive_in_turn
    ON redline_private.versions (tenant, document_id, arrival, reading) WHERE document_id IS NOT NULL;
DROP INDEX redline_private.label_names_one_version;
CREATE UNIQUE INDEX label_names_one_version
    ON redline_private.versions (tenant, document_id, label, reading) WHERE label IS NOT NULL;
