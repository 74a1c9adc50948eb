/**
 * Step N takes a database from version N to N + 1, and a new one goes through them all.
 * Add a step to change the schema; never edit one that has been released. Times are in ms.
 */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE facts (key TEXT PRIMARY KEY, json TEXT NOT NULL) STRICT;

  CREATE TABLE entrants (
    serial INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    foldedName TEXT NOT NULL UNIQUE,
    id TEXT UNIQUE COLLATE NOCASE,
    email TEXT COLLATE NOCASE,
    tokenHash TEXT NOT NULL UNIQUE,
    shares INTEGER NOT NULL DEFAULT 0,
    extension INTEGER,
    disqualified TEXT,
    mark REAL
  ) STRICT;

  CREATE TABLE submissions (
    serial INTEGER PRIMARY KEY,
    receipt TEXT NOT NULL UNIQUE,
    entrant INTEGER NOT NULL REFERENCES entrants,
    receivedAt INTEGER NOT NULL,
    file TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    sha256 TEXT NOT NULL,
    paperSha256 TEXT,
    kind TEXT,
    consent TEXT,
    imported INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'received' CHECK (state IN ('received', 'accepted', 'rejected')),
    charged INTEGER NOT NULL DEFAULT 1,
    messages TEXT,
    practice TEXT,
    fault TEXT,
    attempts INTEGER NOT NULL DEFAULT 0,
    retryAt INTEGER NOT NULL DEFAULT 0
  ) STRICT;
  CREATE INDEX byEntrant ON submissions (entrant, receivedAt);
  CREATE INDEX unchecked ON submissions (serial) WHERE state = 'received';
  CREATE INDEX unpractised ON submissions (serial) WHERE state = 'accepted' AND practice IS NULL;

  -- Each entrant's last valid submission.
  CREATE VIEW counting AS SELECT submissions.* FROM entrants JOIN submissions
    ON submissions.serial = (
      SELECT serial FROM submissions WHERE entrant = entrants.serial AND state = 'accepted'
      ORDER BY receivedAt DESC, serial DESC LIMIT 1);

  CREATE TABLE finals (
    serial INTEGER PRIMARY KEY,
    afresh INTEGER NOT NULL,
    plan TEXT,
    outcome TEXT,
    fault TEXT
  ) STRICT;

  CREATE TABLE audit (
    serial INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    action TEXT NOT NULL,
    detail TEXT NOT NULL
  ) STRICT;
  CREATE TRIGGER auditUpdate BEFORE UPDATE ON audit BEGIN SELECT RAISE(ABORT, 'append only'); END;
  CREATE TRIGGER auditDelete BEFORE DELETE ON audit BEGIN SELECT RAISE(ABORT, 'append only'); END;
  `,
];
