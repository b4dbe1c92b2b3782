-- What a pair has beside its changes. The columns after `ordinal` are the fields of the tuples in
-- model/events.py and model/summary.py. One hash in the pair's audit row covers them all.

CREATE TABLE redline_private.markup_changes (
    tenant text NOT NULL,
    pair_id bigint NOT NULL,
    ordinal integer NOT NULL,
    attribute text NOT NULL,
    old_value text,
    new_value text,
    text text,
    occurrences integer NOT NULL,
    before_start integer,
    before_end integer,
    before_page integer,
    after_start integer,
    after_end integer,
    after_page integer,
    section text,
    PRIMARY KEY (tenant, pair_id, ordinal)
);

CREATE TABLE redline_private.table_changes (
    tenant text NOT NULL,
    pair_id bigint NOT NULL,
    ordinal integer NOT NULL,
    kind text NOT NULL,
    table_label text,
    column_label text,
    before_label text,
    description text NOT NULL,
    before_start integer,
    before_page integer,
    after_start integer,
    after_page integer,
    section text,
    PRIMARY KEY (tenant, pair_id, ordinal)
);

CREATE TABLE redline_private.key_changes (
    tenant text NOT NULL,
    pair_id bigint NOT NULL,
    ordinal integer NOT NULL,
    topic text NOT NULL,
    reason text NOT NULL,
    removed text NOT NULL,
    inserted text NOT NULL,
    lead text NOT NULL,
    trail text NOT NULL,
    occurrences integer NOT NULL,
    section text,
    page integer,
    line integer,
    change_ordinals integer[] NOT NULL,
    PRIMARY KEY (tenant, pair_id, ordinal)
);

CREATE TABLE redline_private.provision_changes (
    tenant text NOT NULL,
    pair_id bigint NOT NULL,
    ordinal integer NOT NULL,
    kind text NOT NULL,
    section text,
    before_section text,
    title text,
    before_title text,
    depth integer NOT NULL,
    before_page integer,
    after_page integer,
    change_ordinals integer[] NOT NULL,
    PRIMARY KEY (tenant, pair_id, ordinal)
);

CREATE TABLE redline_private.definition_changes (
    tenant text NOT NULL,
    pair_id bigint NOT NULL,
    ordinal integer NOT NULL,
    term text NOT NULL,
    kind text NOT NULL,
    change_ordinal integer NOT NULL,
    use_count integer NOT NULL,
    sections text[] NOT NULL,
    PRIMARY KEY (tenant, pair_id, ordinal)
);
