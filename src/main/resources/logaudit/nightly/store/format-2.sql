-- From format 1 to 2. Stored lines stay as they are, and Formats turns each head into digests.

-- A file's first bytes may hold secrets, so only their length and digests are kept.
DROP INDEX files_by_head;
ALTER TABLE files ADD COLUMN head_length INTEGER NOT NULL DEFAULT 0;
CREATE TABLE starts (
  digest INTEGER NOT NULL,
  longest INTEGER NOT NULL,
  file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  PRIMARY KEY (digest, longest, file)
) WITHOUT ROWID;
CREATE INDEX starts_by_file ON starts (file);
UPDATE files SET reading = '';

ALTER TABLE blocks ADD COLUMN clear INTEGER NOT NULL DEFAULT 1;
CREATE INDEX blocks_in_the_clear ON blocks (id) WHERE clear;

-- A figure without a row was not recorded.
CREATE TABLE figures (
  day TEXT NOT NULL REFERENCES days ON DELETE CASCADE,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  key TEXT NOT NULL,
  value INTEGER NOT NULL,
  PRIMARY KEY (day, kind, name, key)
) WITHOUT ROWID;
CREATE INDEX violations_by_name ON figures (kind, name, day) WHERE key = 'violations' AND value > 0;
INSERT INTO figures (day, kind, name, key, value)
  SELECT day, 'day', '', 'seconds', seconds FROM days
  UNION ALL SELECT day, 'day', '', 'requests', requests FROM days
  UNION ALL SELECT day, 'day', '', 'unreadable', unreadable FROM days
  UNION ALL SELECT day, 'crawler', crawler, 'requests', requests FROM tallies
  UNION ALL SELECT day, 'crawler', crawler, 'violations', violations FROM tallies;
DROP TABLE tallies;
ALTER TABLE days DROP COLUMN seconds;
ALTER TABLE days DROP COLUMN requests;
ALTER TABLE days DROP COLUMN unreadable;

-- What a day's report took from other days. When that changes, the day is audited again.
ALTER TABLE days ADD COLUMN surroundings TEXT NOT NULL DEFAULT '';
DROP TABLE robots_sizes;

CREATE TABLE announced (
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (kind, name)
);
INSERT INTO announced (kind, name, value)
  SELECT 'violator', crawler, coalesce(stopped_after, '') FROM violators;
DROP TABLE violators;

INSERT INTO facts (name, value)
  SELECT 'last_run', CAST(last_seen AS TEXT) FROM robots ORDER BY last_seen DESC LIMIT 1;
