CREATE TABLE fights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The plan that it started from. A fight with no plan has no cycle and no size.
    scenario INTEGER NOT NULL REFERENCES scenarios (id),
    scenario_revision INTEGER NOT NULL,
    cycle INTEGER,
    size TEXT,
    title TEXT NOT NULL,
    started REAL NOT NULL,
    -- Rises with every write, undo and redo included.
    revision INTEGER NOT NULL,
    -- The step on screen. Those after it can be redone.
    cursor INTEGER NOT NULL,
    -- Enough of that step to list the fights without parsing anything.
    round INTEGER NOT NULL,
    phase INTEGER NOT NULL,
    outcome INTEGER NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE steps (
    fight INTEGER NOT NULL REFERENCES fights (id),
    number INTEGER NOT NULL,
    -- JSON. Step 0 has no command. The entries hold the dice, and the state is deflated.
    command BLOB,
    entries BLOB NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (fight, number)
);
