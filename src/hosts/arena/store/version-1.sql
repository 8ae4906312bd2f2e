-- The first version of an arena's store, on which version-2.sql builds. Keys and tokens are only ever stored as hashes.

CREATE TABLE bots (
    name TEXT PRIMARY KEY,
    -- NULL once it is revoked.
    token_hash TEXT UNIQUE
);

CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    state TEXT NOT NULL
);

-- Apart from the state, which changes with every move.
CREATE TABLE room_use (
    room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    -- That of its last change, from 1970.
    day INTEGER NOT NULL,
    games INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX room_use_by_day ON room_use (day);

CREATE TABLE room_keys (
    hash TEXT PRIMARY KEY,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    -- NULL for an invitation.
    side INTEGER
) WITHOUT ROWID;
CREATE INDEX room_keys_by_room ON room_keys (room);

CREATE TABLE finished_games (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (room, number)
);

-- The ladder's file of records.
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    -- NULL for a line that enters an engine.
    game INTEGER UNIQUE,
    line TEXT NOT NULL
);

CREATE TABLE ladder_players (
    name TEXT NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (name, game)
) WITHOUT ROWID;

PRAGMA user_version = 1;
