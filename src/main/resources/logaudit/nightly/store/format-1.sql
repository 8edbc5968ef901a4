-- Format 1. A new state starts here too, and goes through each later script. Never edit this one.
CREATE TABLE facts (name TEXT PRIMARY KEY, value NOT NULL);
CREATE TABLE files (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  name TEXT NOT NULL,
  host TEXT NOT NULL,
  head BLOB NOT NULL,
  length INTEGER NOT NULL DEFAULT 0,
  ending BLOB NOT NULL DEFAULT x'',
  lines INTEGER NOT NULL DEFAULT 0,
  last_time INTEGER,
  reading TEXT NOT NULL DEFAULT '',
  format TEXT NOT NULL DEFAULT '',
  tier TEXT NOT NULL DEFAULT 'SERVER',
  notes TEXT NOT NULL DEFAULT ''
);
CREATE INDEX files_by_head ON files (head);
CREATE INDEX files_by_name ON files (name);
CREATE TABLE stamps (stamp TEXT PRIMARY KEY, file INTEGER REFERENCES files ON DELETE CASCADE);
CREATE INDEX stamps_by_file ON stamps (file);
CREATE TABLE blocks (
  id INTEGER PRIMARY KEY,
  file INTEGER NOT NULL REFERENCES files,
  first_line INTEGER NOT NULL,
  time_before INTEGER,
  robots_lines BLOB,
  lines BLOB
);
CREATE INDEX blocks_by_file ON blocks (file, first_line);
CREATE TABLE quarters (
  start INTEGER NOT NULL,
  block INTEGER NOT NULL REFERENCES blocks ON DELETE CASCADE,
  PRIMARY KEY (start, block)
) WITHOUT ROWID;
CREATE INDEX quarters_by_block ON quarters (block);
CREATE TABLE robots (
  site TEXT NOT NULL,
  source TEXT NOT NULL,
  live_from INTEGER NOT NULL,
  earliest INTEGER NOT NULL,
  last_seen INTEGER NOT NULL,
  sha256 TEXT NOT NULL,
  notes TEXT NOT NULL,
  body BLOB NOT NULL,
  PRIMARY KEY (site, live_from)
);
CREATE TABLE robots_sizes (
  crawler TEXT NOT NULL,
  size INTEGER NOT NULL,
  fetches INTEGER NOT NULL,
  PRIMARY KEY (crawler, size)
);
CREATE TABLE outages (
  site TEXT NOT NULL,
  first INTEGER NOT NULL,
  last INTEGER NOT NULL,
  over INTEGER NOT NULL DEFAULT 0,
  cause TEXT NOT NULL
);
CREATE TABLE dirty (day TEXT PRIMARY KEY);
CREATE TABLE days (
  day TEXT PRIMARY KEY,
  seconds INTEGER NOT NULL,
  requests INTEGER NOT NULL,
  unreadable INTEGER NOT NULL,
  comparisons INTEGER NOT NULL,
  verdicts TEXT NOT NULL,
  weighed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE tallies (
  day TEXT NOT NULL REFERENCES days ON DELETE CASCADE,
  crawler TEXT NOT NULL,
  requests INTEGER NOT NULL,
  violations INTEGER NOT NULL,
  PRIMARY KEY (day, crawler)
);
CREATE INDEX violations_by_crawler ON tallies (crawler, day) WHERE violations > 0;
CREATE TABLE violators (crawler TEXT PRIMARY KEY, stopped_after TEXT);
CREATE TABLE alerts (topic TEXT PRIMARY KEY, text TEXT NOT NULL, printed INTEGER NOT NULL DEFAULT 0);
CREATE INDEX alerts_to_print ON alerts (printed);
