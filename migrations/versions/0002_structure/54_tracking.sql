-- Users' tables whose rows are documents. A row here lets the table's trigger write to the tenant.
CREATE TABLE redline_private.tracked_tables (
    tenant text NOT NULL,
    source regclass NOT NULL,
    prefix text NOT NULL,
    tracked_by text NOT NULL,
    tracked_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (tenant, source)
);
CREATE INDEX tracked_tables_by_source ON redline_private.tracked_tables (source);
