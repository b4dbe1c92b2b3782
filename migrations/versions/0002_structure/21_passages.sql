-- A row of passages becomes a pack of consecutive ones, and each older row a pack of one.
-- passage_id is the first one's, raw joins their texts, and the two hash columns join their hashes.

-- A restore recomputes generated columns, so this function's results never change.
CREATE FUNCTION redline_private.norm_hashes(raw text, ends bytea, ignored integer[]) RETURNS bytea
LANGUAGE plpython3u IMMUTABLE AS $$
engine = SD.get("engine") or SD.setdefault("engine", GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]])
return engine("server.packs").norm_hashes(raw, ends, ignored)
$$;

DROP INDEX redline_private.passage_is_stored_once;
DROP INDEX redline_private.value_has_one_id;
ALTER TABLE redline_private.passages DROP value_id, DROP norm_hash,
    ADD ends bytea;  -- where each passage ends in raw; NULL in an older row
ALTER TABLE redline_private.passages
    ADD norm_hash bytea GENERATED ALWAYS AS (redline_private.norm_hashes(raw, ends, ignored)) STORED;
DROP FUNCTION redline_private.norm_hash;

DROP FUNCTION IF EXISTS redline_private.find_passages;
DROP FUNCTION IF EXISTS redline_private.find_values;
DROP FUNCTION IF EXISTS redline_private.places;
