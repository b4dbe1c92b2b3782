-- Finds stored passages by their packed 16-byte hashes. Each result is packed too: the hash's
-- index, the passage id and the value id.
--
-- The statistics know nothing of a new document, so the planner takes it for one row and may walk
-- its primary key once for every hash. Only the right index gives the order that is asked for
-- here, and with sorting off no other plan can compete.

CREATE OR REPLACE FUNCTION redline_private.find_passages(
    in_tenant text, in_document bigint, hashes bytea
) RETURNS bytea LANGUAGE plpgsql SET enable_sort = off AS $$
BEGIN
    RETURN (
        SELECT string_agg(int4send(n) || int4send(passage_id) || int4send(value_id), '')
        FROM generate_series(0, length(hashes) / 16 - 1) AS n,
        LATERAL (
            SELECT passage_id, value_id FROM redline_private.passages
            WHERE tenant = in_tenant AND document_id = in_document AND raw_hash <> ''
                AND raw_hash BETWEEN substr(hashes, n * 16 + 1, 16) AND substr(hashes, n * 16 + 1, 16)
            ORDER BY raw_hash LIMIT 1
        ) AS stored);
END $$;

CREATE OR REPLACE FUNCTION redline_private.find_values(
    in_tenant text, in_document bigint, hashes bytea
) RETURNS bytea LANGUAGE plpgsql SET enable_sort = off AS $$
BEGIN
    RETURN (
        SELECT string_agg(int4send(n) || int4send(passage_id) || int4send(value_id), '')
        FROM generate_series(0, length(hashes) / 16 - 1) AS n,
        LATERAL (
            SELECT passage_id, value_id FROM redline_private.passages
            WHERE tenant = in_tenant AND document_id = in_document AND passage_id = value_id
                AND norm_hash BETWEEN substr(hashes, n * 16 + 1, 16) AND substr(hashes, n * 16 + 1, 16)
            ORDER BY norm_hash LIMIT 1
        ) AS stored);
END $$;
