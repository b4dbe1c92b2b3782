-- A change's edits and figures move onto its own row, which spares an insert and an index entry
-- for each. The fields are in the order in which server/results/packing.py writes them.

CREATE TYPE redline_private.edit AS (
    category text,
    before_start integer, before_end integer, before_page integer, before_line integer,
    after_start integer, after_end integer, after_page integer, after_line integer,
    removed text, inserted text, row_label text, column_label text,
    removed_words text, inserted_words text  -- NULL where collapsing the white space gives them
);

CREATE TYPE redline_private.figure AS (
    edit_ordinal integer,  -- NULL in a passage that is added or removed whole
    kind text, old_text text, new_text text, old_value numeric, new_value numeric,
    old_date date, new_date date, difference numeric, unit text,
    row_label text, column_label text, before_column_label text, table_label text,
    page integer, line integer
);

ALTER TABLE redline_private.changes
    ADD edits redline_private.edit[],
    ADD figures redline_private.figure[],
    ADD pages integer[],
    ADD note_label text,
    ADD fold text,
    ADD before_words text,  -- NULL where collapsing the white space gives them
    ADD after_words text;

-- A row of over half a page would leave the rest of the page empty.
ALTER TABLE redline_private.changes SET (toast_tuple_target = 4064);

ALTER TABLE redline_private.pairs
    ADD markup_change_count integer,
    -- Of the hashes of its changes. The pairs that are done by now have the first.
    ADD hash_format smallint NOT NULL DEFAULT 1,
    ADD is_summarized boolean NOT NULL DEFAULT false;

UPDATE redline_private.changes AS c SET
    edits = ARRAY(
        SELECT ROW(e.category, e.before_start, e.before_end, e.before_page, e.before_line,
                   e.after_start, e.after_end, e.after_page, e.after_line, e.removed, e.inserted,
                   NULL, NULL, NULL, NULL)::redline_private.edit
        FROM redline_private.edits AS e
        WHERE e.tenant = c.tenant AND e.pair_id = c.pair_id AND e.change_ordinal = c.ordinal
        ORDER BY e.ordinal),
    figures = nullif(ARRAY(
        SELECT ROW(f.edit_ordinal, f.kind, f.old_text, f.new_text, f.old_value, f.new_value,
                   f.old_date, f.new_date, f.difference, f.unit, f.row_label, NULL, NULL, NULL,
                   e.after_page, e.after_line)::redline_private.figure
        FROM redline_private.figures AS f
        JOIN redline_private.edits AS e
            ON e.tenant = f.tenant AND e.pair_id = f.pair_id
            AND e.change_ordinal = f.change_ordinal AND e.ordinal = f.edit_ordinal
        WHERE f.tenant = c.tenant AND f.pair_id = c.pair_id AND f.change_ordinal = c.ordinal
        ORDER BY f.ordinal), '{}')
WHERE c.kind IN ('modified', 'moved');

DROP TABLE redline_private.edits, redline_private.figures;

-- An entry that starts with an integer is quicker to place than one that starts with text.
ALTER TABLE redline_private.changes DROP CONSTRAINT changes_pkey;
ALTER TABLE redline_private.changes ADD CONSTRAINT changes_pkey PRIMARY KEY (pair_id, ordinal, tenant);
