ALTER TEXT SEARCH DICTIONARY redline_private.english_stems OWNER TO redline_owner;
ALTER TEXT SEARCH CONFIGURATION redline_private.search OWNER TO redline_owner;
