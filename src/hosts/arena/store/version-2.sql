-- From version 1 to version 2, which adds versions of bots, seasons and finals.

ALTER TABLE bots ADD COLUMN is_hidden INTEGER NOT NULL DEFAULT 0;
-- The number of the version that has played last.
ALTER TABLE bots ADD COLUMN version INTEGER NOT NULL DEFAULT 1;

CREATE TABLE versions (
    bot TEXT NOT NULL REFERENCES bots ON UPDATE CASCADE ON DELETE CASCADE,
    number INTEGER NOT NULL,
    -- What the version says in `info name`.
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (bot, fingerprint)
) WITHOUT ROWID;

ALTER TABLE entries ADD COLUMN season INTEGER NOT NULL DEFAULT 1;
CREATE INDEX entries_by_season ON entries (season, id);

-- The engines that a line of `entries` is about.
CREATE TABLE players (
    bot TEXT NOT NULL,
    version INTEGER NOT NULL,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    PRIMARY KEY (bot, entry)
) WITHOUT ROWID;
CREATE INDEX players_by_entry ON players (entry);

CREATE VIEW shown_entries AS
SELECT * FROM entries WHERE NOT EXISTS (
    SELECT 1 FROM players JOIN bots ON name = bot WHERE entry = id AND is_hidden
);

-- One row.
CREATE TABLE ladder (
    season INTEGER NOT NULL,
    -- No number is given twice, even if its game has been removed.
    last_game INTEGER NOT NULL,
    -- It goes up when the host changes what has been stored, so that a running arena reads it again.
    generation INTEGER NOT NULL
);

CREATE TABLE finals (
    number INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    -- The games of each two entrants.
    games INTEGER NOT NULL,
    -- As JSON, the name under which each entrant's version is on the ladder.
    versions TEXT NOT NULL DEFAULT '{}',
    -- Both are NULL until the final is over.
    page TEXT,
    csv TEXT
);

-- Each final's file of records.
CREATE TABLE final_entries (
    id INTEGER PRIMARY KEY,
    final INTEGER NOT NULL REFERENCES finals,
    line TEXT NOT NULL
);
CREATE INDEX final_entries_by_final ON final_entries (final, id);

INSERT INTO ladder SELECT 1, coalesce(max(game), 0), 0 FROM entries;
INSERT INTO players SELECT name, 1, id FROM ladder_players JOIN entries USING (game);
INSERT OR IGNORE INTO players
SELECT line ->> 'entrant', 1, id FROM entries WHERE game IS NULL AND json_valid(line);
INSERT INTO versions SELECT name, 1, '' FROM bots WHERE name IN (SELECT bot FROM players);
DROP TABLE ladder_players;

PRAGMA user_version = 2;
