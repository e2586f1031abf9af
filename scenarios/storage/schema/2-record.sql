-- Which doll, item, cycle and scene is which. A row holds from its revision until the next row.
-- A scenario of version 1 has none until it is first read.
CREATE TABLE identities (
    scenario INTEGER NOT NULL REFERENCES scenarios (id),
    since INTEGER NOT NULL,
    numbers TEXT NOT NULL,
    PRIMARY KEY (scenario, since)
);

-- One for each group that plays a scenario.
CREATE TABLE records (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    scenario INTEGER NOT NULL REFERENCES scenarios (id),
    name TEXT NOT NULL DEFAULT '',
    -- The highest is the group that is playing.
    chosen INTEGER NOT NULL DEFAULT 0,
    -- Another with every change to its entries.
    stamp INTEGER NOT NULL DEFAULT 0,
    deleted INTEGER NOT NULL DEFAULT 0
);

INSERT INTO records (scenario) SELECT id FROM scenarios ORDER BY id;

CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    record INTEGER NOT NULL REFERENCES records (id),
    place INTEGER NOT NULL,
    time REAL NOT NULL,
    -- 'in_force', 'taken_back', or 'aside' for a trial or a replay.
    standing TEXT NOT NULL,
    -- Of two plays of one fight, the higher counts.
    rank INTEGER NOT NULL DEFAULT 0,
    -- JSON. It holds no id of a row, because a restore changes those.
    body TEXT NOT NULL
);

CREATE INDEX entries_in_order ON entries (record, place);

-- The entry that follows each fight. A fight of version 1 has none until its scenario is first read.
CREATE TABLE plays (
    fight INTEGER PRIMARY KEY REFERENCES fights (id),
    entry INTEGER NOT NULL UNIQUE REFERENCES entries (id),
    -- JSON: the id, the sheet and the identity of each fighter that is a doll.
    dolls TEXT NOT NULL DEFAULT '[]',
    -- The fight's `revision` and `deleted` when the entry was written.
    followed INTEGER NOT NULL DEFAULT 0,
    binned INTEGER NOT NULL DEFAULT 0,
    -- It has got to its turns, and is not in the bin.
    begun INTEGER NOT NULL DEFAULT 0,
    -- It has been over once, so its entry keeps its place.
    settled INTEGER NOT NULL DEFAULT 0,
    -- It could not be read, so the entry says too little.
    lost INTEGER NOT NULL DEFAULT 0
);
