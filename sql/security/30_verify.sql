CREATE OR REPLACE FUNCTION redline_private.document_named(tenant text, document text) RETURNS bigint
LANGUAGE plpgsql STABLE AS $$
DECLARE
    found_id bigint;
BEGIN
    PERFORM redline_private.require('document', document IS NOT NULL);
    SELECT d.document_id INTO found_id FROM redline_private.documents AS d
    WHERE d.tenant = document_named.tenant AND d.name = document;
    IF NOT FOUND THEN
        RAISE EXCEPTION 'tenant "%" has no document "%"', tenant, document
            USING ERRCODE = 'RL006', HINT = 'redline.documents lists the names and their tenants.';
    END IF;
    RETURN found_id;
END $$;

-- STABLE, so that it sees one snapshot however much is written meanwhile.
CREATE OR REPLACE FUNCTION redline_private.verify_document(
    tenant text, document_id bigint, kept_head bytea
) RETURNS jsonb LANGUAGE plpython3u STABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.verify").verify_document(plpy, tenant, document_id, kept_head)
$$;

-- A type, because a function cannot have both an argument and a result column named document.
DO $$
BEGIN
    IF to_regtype('redline.problem') IS NULL THEN
        CREATE TYPE redline.problem AS (
            tenant text, document text, problem text, message text,
            version_id bigint, pair_id bigint, change_id text, sequence bigint);
    END IF;
END
$$;
COMMENT ON TYPE redline.problem IS 'Something that redline.verify found wrong, and where.';

CREATE OR REPLACE FUNCTION redline.verify(
    document text DEFAULT NULL, chain_head text DEFAULT NULL,
    tenant text DEFAULT NULL, options jsonb DEFAULT NULL
) RETURNS SETOF redline.problem
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    wanted bigint;
    examined record;
    problems jsonb;
BEGIN
    tenant := redline_private.tenant_for(tenant, 'reader');
    PERFORM redline_private.check_options(options, '{}');
    IF document IS NOT NULL OR chain_head IS NOT NULL THEN
        wanted := redline_private.document_named(tenant, document);
    END IF;
    IF chain_head !~* '^[0-9a-f]{64}$' THEN
        RAISE EXCEPTION 'a chain head is 64 hexadecimal digits'
            USING ERRCODE = 'RL001', HINT = 'Pass a value kept from redline.documents.chain_head.';
    END IF;

    FOR examined IN
        SELECT d.document_id, d.name FROM redline_private.documents AS d
        WHERE d.tenant = verify.tenant AND (d.document_id = wanted OR wanted IS NULL) ORDER BY d.name
    LOOP
        SELECT * INTO problems
        FROM redline_private.verify_document(tenant, examined.document_id, decode(chain_head, 'hex'));
        RETURN QUERY
            SELECT verify.tenant, examined.name, p.problem, p.message,
                   p.version_id, p.pair_id, p.change_id, p.sequence
            FROM jsonb_populate_recordset(NULL::redline.problem, problems) AS p;
    END LOOP;

    IF wanted IS NULL THEN
        RETURN QUERY
            SELECT verify.tenant, min(a.detail ->> 'document'), 'document_missing',
                   format('document %s is missing, though its audit rows are not', a.document_id),
                   NULL::bigint, NULL::bigint, NULL::text, NULL::bigint
            FROM redline_private.audit AS a
            WHERE a.tenant = verify.tenant AND NOT EXISTS (
                SELECT FROM redline_private.documents AS d
                WHERE d.tenant = a.tenant AND d.document_id = a.document_id)
            GROUP BY a.document_id;
    END IF;
END $$;
COMMENT ON FUNCTION redline.verify IS
    'One row per problem in the citations, hashes or audit chain of a document, or of all the tenant''s; none when sound. With a chain_head kept earlier, also checks that the chain still passes through it.';
