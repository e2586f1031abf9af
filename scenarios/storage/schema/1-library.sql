CREATE TABLE scenarios (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The newest revision, and enough of it to list the library without parsing anything.
    revision INTEGER NOT NULL,
    title TEXT NOT NULL,
    dolls INTEGER NOT NULL,
    cycles INTEGER NOT NULL,
    saved REAL NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE revisions (
    scenario INTEGER NOT NULL REFERENCES scenarios (id),
    number INTEGER NOT NULL,
    saved REAL NOT NULL,
    -- The scenario's fields that differ from the revision before, separated by spaces.
    changed TEXT NOT NULL,
    -- The revision that undo goes back to from this one.
    undo_to INTEGER,
    -- The JSON is `head` bytes from the start of the revision before, then the deflated
    -- `middle`, then `tail` bytes from the end of the revision before.
    head INTEGER NOT NULL,
    middle BLOB NOT NULL,
    tail INTEGER NOT NULL,
    PRIMARY KEY (scenario, number)
);

CREATE TABLE preferences (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
