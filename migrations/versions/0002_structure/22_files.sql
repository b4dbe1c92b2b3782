-- Original files, each stored once for a tenant.
CREATE TABLE redline_private.files (
    tenant text NOT NULL,
    sha256 bytea NOT NULL,
    content bytea NOT NULL,
    PRIMARY KEY (tenant, sha256)
);

CREATE TABLE redline_private.kept_files (
    tenant text NOT NULL,
    version_id bigint NOT NULL,
    sha256 bytea NOT NULL,
    PRIMARY KEY (tenant, version_id),
    CONSTRAINT kept_file_is_stored FOREIGN KEY (tenant, sha256) REFERENCES redline_private.files
);
CREATE INDEX kept_files_by_content ON redline_private.kept_files (sha256);

DO $$
BEGIN
    -- It stores large values about four times as fast as the default method.
    IF (SELECT 'lz4' = ANY (enumvals) FROM pg_settings WHERE name = 'default_toast_compression') THEN
        ALTER TABLE redline_private.files ALTER content SET COMPRESSION lz4;
        ALTER TABLE redline_private.cuts
            ALTER passage_ids SET COMPRESSION lz4, ALTER value_ids SET COMPRESSION lz4,
            ALTER starts SET COMPRESSION lz4, ALTER outline SET COMPRESSION lz4,
            ALTER blocks SET COMPRESSION lz4;
    END IF;
END
$$;
