-- When a row last changed in a way that redline.pairs shows. NULL if it has not since this release.
ALTER TABLE redline_private.documents ADD COLUMN updated_at timestamptz;
ALTER TABLE redline_private.placements ADD COLUMN updated_at timestamptz;
ALTER TABLE redline_private.pairs ADD COLUMN updated_at timestamptz;
ALTER TABLE redline_private.pairs ALTER updated_at SET DEFAULT clock_timestamp();

ALTER TABLE redline_private.pairs ADD COLUMN started_at timestamptz;
