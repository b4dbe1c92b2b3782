-- A clause is a passage without its label, and its key is 64 bits of its SHA-256.

CREATE OR REPLACE FUNCTION redline_private.wording(raw text) RETURNS text
LANGUAGE plpython3u IMMUTABLE STRICT AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("portfolio.clauses").wording(raw)
$$;

CREATE OR REPLACE FUNCTION redline_private.clause(raw text, ignored integer[]) RETURNS text
LANGUAGE plpython3u IMMUTABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return raw and engine("portfolio.clauses").clause(raw, ignored)
$$;

CREATE OR REPLACE FUNCTION redline_private.key_of(digest bytea) RETURNS bigint
LANGUAGE sql IMMUTABLE AS $$
    SELECT ('x' || encode(substr(digest, 1, 8), 'hex'))::bit(64)::bigint
$$;

CREATE OR REPLACE FUNCTION redline_private.clause_in_pack(
    raw text, ends bytea, ignored integer[], place integer
) RETURNS text LANGUAGE plpython3u IMMUTABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.packs").clause_at(raw, ends, ignored, place)
$$;

CREATE OR REPLACE FUNCTION redline.clause_key(clause text) RETURNS bigint
LANGUAGE plpgsql IMMUTABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    RETURN redline_private.key_of(sha256(convert_to(redline_private.clause(clause, NULL), 'UTF8')));
END $$;
COMMENT ON FUNCTION redline.clause_key IS
    'The key of a passage with this text, however it is numbered, wrapped or typeset. NULL for NULL.';
