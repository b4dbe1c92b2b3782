ALTER TEXT SEARCH DICTIONARY redline_private.english_stems OWNER TO redline_owner;
ALTER TEXT SEARCH CONFIGURATION redline_private.search OWNER TO redline_owner;

-- The views reach it only through other functions.
GRANT EXECUTE ON FUNCTION redline_private.searchable TO redline_user;
