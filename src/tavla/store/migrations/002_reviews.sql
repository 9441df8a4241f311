-- A match whose review was asked for. The queue is kept here so that it outlives a restart.
CREATE TABLE reviews (
    match_id TEXT PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    library TEXT NOT NULL,   -- whose share of the engine's time it takes
    level TEXT NOT NULL,
    waiting_since REAL       -- NULL once it is done
) WITHOUT ROWID;
CREATE INDEX reviews_waiting ON reviews (library, waiting_since) WHERE waiting_since IS NOT NULL;

CREATE TABLE game_reviews (
    match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    game INTEGER NOT NULL,   -- counted from 0
    level TEXT NOT NULL,
    review BLOB NOT NULL,    -- JSON with its own version, deflated
    PRIMARY KEY (match_id, game)
);

-- The next three repeat what is in game_reviews, so that lists and charts need not inflate any.
CREATE TABLE tallies (
    match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    game INTEGER NOT NULL,
    player INTEGER NOT NULL,
    kind TEXT NOT NULL,
    plays INTEGER NOT NULL,
    plays_lost REAL NOT NULL,
    cubes INTEGER NOT NULL,
    cubes_lost REAL NOT NULL,
    errors INTEGER NOT NULL,
    blunders INTEGER NOT NULL,
    luck REAL NOT NULL,
    PRIMARY KEY (match_id, game, player, kind)
) WITHOUT ROWID;

CREATE TABLE match_losses (
    match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    player INTEGER NOT NULL,
    decisions INTEGER NOT NULL,
    lost REAL NOT NULL,
    PRIMARY KEY (match_id, player)
) WITHOUT ROWID;

CREATE TABLE mistakes (
    match_id TEXT NOT NULL REFERENCES matches ON DELETE CASCADE,
    game INTEGER NOT NULL,
    action INTEGER NOT NULL,
    type TEXT NOT NULL,
    player INTEGER NOT NULL,
    loss REAL NOT NULL,
    problem TEXT NOT NULL,   -- the same wherever this decision comes up again
    PRIMARY KEY (match_id, game, action, type)
) WITHOUT ROWID;

-- What a library's keeper is called in imported files.
CREATE TABLE own_names (
    library TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (library, name)
) WITHOUT ROWID;

-- When a problem that has been practised comes back.
CREATE TABLE cards (
    library TEXT NOT NULL,
    problem TEXT NOT NULL,
    due REAL NOT NULL,
    card TEXT NOT NULL,      -- JSON: its FSRS memory state
    PRIMARY KEY (library, problem)
) WITHOUT ROWID;
