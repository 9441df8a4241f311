CREATE TABLE secrets (
    name TEXT PRIMARY KEY,
    value BLOB NOT NULL
);

-- A match is its rules and its actions. The columns after `rules` repeat what replaying would
-- give, so that a long list needs no replay.
CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    opponent TEXT NOT NULL,  -- computer, local, friend or imported
    rules TEXT NOT NULL,     -- JSON
    variant TEXT NOT NULL,
    length INTEGER NOT NULL,
    name0 TEXT NOT NULL,
    name1 TEXT NOT NULL,
    score0 INTEGER NOT NULL,
    score1 INTEGER NOT NULL,
    finished INTEGER NOT NULL,
    created REAL NOT NULL,
    updated REAL NOT NULL,
    strength TEXT,
    holder0 TEXT,            -- who may act for each seat
    holder1 TEXT,
    fingerprint TEXT,        -- tells an imported match from its duplicates
    details TEXT NOT NULL    -- JSON: dice and clocks if played here, the file's headers if imported
);
CREATE INDEX matches_by_fingerprint ON matches (fingerprint) WHERE fingerprint IS NOT NULL;

CREATE TABLE actions (
    match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    action TEXT NOT NULL,    -- JSON
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;

-- Whose library a match is in: its players', its spectators', its importer's.
CREATE TABLE members (
    library TEXT NOT NULL,
    match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    PRIMARY KEY (library, match_id)
) WITHOUT ROWID;
CREATE INDEX members_by_match ON members (match_id);

CREATE TABLE links (
    token TEXT PRIMARY KEY,
    match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    kind TEXT NOT NULL       -- invitation, spectator, seat0 or seat1
) WITHOUT ROWID;
CREATE INDEX links_by_match ON links (match_id);

CREATE TABLE chat (
    match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (match_id, number)
) WITHOUT ROWID;
