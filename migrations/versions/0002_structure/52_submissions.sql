-- Files that wait for a worker to read them, or for someone to accept them, and what came of each.
CREATE TABLE redline_private.submissions (
    tenant text NOT NULL,
    submission_id bigserial,
    document_id bigint NOT NULL,
    status text NOT NULL CONSTRAINT submission_status_is_known
        CHECK (status IN ('held', 'queued', 'stored', 'refused')),
    file_name text NOT NULL,
    media_type text,
    content bytea,  -- NULL once it is stored
    label text,
    filed_on date,
    metadata jsonb,
    options jsonb,
    submitted_by text NOT NULL,
    submitted_at timestamptz NOT NULL DEFAULT now(),
    reason text,
    version_id bigint,
    finished_at timestamptz,
    PRIMARY KEY (tenant, submission_id)
);
CREATE INDEX submissions_by_document ON redline_private.submissions (document_id);

-- A row per queued file. Like `jobs`, it is a control table, which a claim searches across tenants.
CREATE TABLE redline_private.file_jobs (
    job_id bigserial PRIMARY KEY,
    tenant_name text NOT NULL,
    document_id bigint NOT NULL,
    submission_id bigint NOT NULL CONSTRAINT file_is_queued_once UNIQUE,
    attempt integer NOT NULL DEFAULT 0,  -- counts claims; only the latest may store its result
    claimed_by integer,
    claimed_until timestamptz
);
CREATE INDEX file_jobs_by_document ON redline_private.file_jobs (document_id, job_id);

-- True of a download that was fetched, and is not stored until someone accepts it.
ALTER TABLE redline_private.problems ADD COLUMN is_held boolean NOT NULL DEFAULT false;

INSERT INTO redline_private.settings VALUES
    ('max_file_bytes', 200000000, 'The largest file that submit_file takes, in bytes.'),
    ('file_lease_seconds', 3600, 'How long a worker that is still connected may take to read a file before another tries.');
