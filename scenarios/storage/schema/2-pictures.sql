-- Each once, by the SHA-256 of its bytes. A restored backup may bring one that is here already.
CREATE TABLE pictures (
    name TEXT PRIMARY KEY ON CONFLICT IGNORE,
    added REAL NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    data BLOB NOT NULL
);

-- Every picture that any revision of a scenario has named, whether or not it is here.
CREATE TABLE picture_uses (
    scenario INTEGER NOT NULL REFERENCES scenarios (id),
    picture TEXT NOT NULL,
    PRIMARY KEY (scenario, picture) ON CONFLICT IGNORE
);
